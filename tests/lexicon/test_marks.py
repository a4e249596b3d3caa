from dial2msa.decode.glossary import glossary_terms
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import read_entries, read_lexicon, write_lexicon
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.marks import carry_marks, without_rejected
from dial2msa.lexicon.merge import merge_lexicons

BUT, ONLY = Entry("بس", "لكن", "egy", origin="a"), Entry("بس", "فقط", "egy", origin="b")


def checked(entry):
    return entry._replace(status="checked")


def rejected(entry):
    return entry._replace(status="rejected")


def test_a_rejection_reaches_the_same_sense_only():
    spelled, other = BUT._replace(dialect="بَس"), BUT._replace(variety="lev")
    assert without_rejected([spelled, rejected(BUT), other, ONLY]) == [other, ONLY]
    assert without_rejected([rejected(other), BUT._replace(variety="syr")]) == []
    assert without_rejected([checked(BUT), rejected(BUT)]) == [checked(BUT)]
    slip, mended = Entry("بهزر", "امزح"), Entry("بهزر", "أمزح")
    assert without_rejected([rejected(slip), mended]) == [mended]


def test_a_rebuild_keeps_edits_and_renews_figures():
    edited = checked(BUT)._replace(gloss="but", count=1)
    noted = Entry("اوي", "جدا", notes=(("comment", "ask"),))
    earlier = [edited, checked(ONLY), noted, Entry("ده", "هذا")]
    carried = carry_marks([BUT._replace(count=7)], earlier)
    assert carried == [checked(ONLY), edited._replace(count=7), noted]
    assert carry_marks([BUT._replace(count=7)], carried) == carried


def merged(*lexicons):
    entries, conflicts = merge_lexicons(lexicons)
    return [(each.msa, each.status) for each in entries], [each.rejected for each in conflicts]


def test_marks_in_a_merge():
    assert merged([BUT], [ONLY]) == ([("لكن", "")], ["فقط"])
    assert merged([BUT], [checked(ONLY)]) == ([("لكن", ""), ("فقط", "checked")], [])
    assert merged([BUT], [checked(BUT)]) == ([("لكن", "checked")], [])
    for lexicons in ([rejected(BUT)], [BUT, ONLY]), ([BUT], [rejected(BUT), ONLY]):
        assert merged(*lexicons) == ([("فقط", ""), ("لكن", "rejected")], [])
    assert merged([checked(BUT)], [rejected(BUT)]) == ([("لكن", "checked")], ["لكن: rejected"])
    draft, done = (BUT._replace(status=status) for status in ("draft", "done"))
    assert merged([draft], [done]) == ([("لكن", "draft")], ["status: done"])


def test_an_older_table_with_columns_of_these_names_opens_whole(tmp_path, caplog):
    path = tmp_path / "words.csv"
    path.write_text("dialect,msa,pos,Lemma,Status\nشاف/يشوف,رأى/يرى,verb,شوف,Draft\n", "utf-8")
    (entry,) = read_lexicon(path)
    assert (entry.lemma, entry.status, "has no effect" in caplog.text) == ("شوف", "Draft", True)
    assert Lexicon([entry], lazy=True).lookup("بنشوف")[0].translation == "نرى"
    write_lexicon(path, [entry])
    assert read_entries(path) == [entry]


def test_a_form_is_not_inflected_again():
    bare = Entry("عربيتك", "سيارتك")
    form = bare._replace(pos="noun", lemma="عربية", msa_lemma="سيارة")
    assert glossary_terms([form]) == glossary_terms([bare])
    assert Lexicon([form], lazy=True).forms.readings("عربيتكها") == []
