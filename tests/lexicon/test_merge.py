import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError
from dial2msa.io.tables import write_table
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.files import read_lexicon, write_lexicon
from dial2msa.lexicon.induce import induce_probabilities
from dial2msa.lexicon.merge import merge_lexicons
from dial2msa.lexicon.pivot import pivot, pivot_lexicon


def test_the_first_lexicon_wins_and_the_second_completes_it():
    checked = [Entry("هلأ", "الآن", "lev", origin="checked")]
    other = [
        Entry("هلا", "الان", "lev", "adv", "now", origin="other"),
        Entry("هلا", "مرحبا", "lev", origin="other"),
        Entry("كتير", "كثير", "lev", origin="other"),
    ]
    entries, conflicts = merge_lexicons([checked, other])
    assert entries == [
        Entry("هلأ", "الآن", "lev", "adv", "now", change="translation", origin="checked"),
        Entry("كتير", "كثير", "lev", change="word form", origin="other"),
    ]
    assert conflicts == [("هلا", "lev", "", "الآن", "checked", "مرحبا", "other")]


def test_homographs_and_other_varieties_do_not_conflict():
    first = [Entry("دار", "منزل", "mar", "noun")]
    second = [Entry("دار", "فعل", "mar", "verb"), Entry("دار", "غرفة", "tun", "noun")]
    entries, conflicts = merge_lexicons([first, second])
    assert ([entry.msa for entry in entries], conflicts) == (["منزل", "فعل", "غرفة"], [])


def test_given_msa_beats_a_cognate_which_beats_the_bridge():
    words = {"كتير": "much", "تلاجة": "fridge", "زلمة": "man", "طابون": "clay oven"}
    glossed = [Entry(word, "", "lev", gloss=gloss) for word, gloss in words.items()]
    given = [Entry("كتير", "كثيرا", "lev")]
    egyptian = [Entry("كتير", "كثير", gloss="much"), Entry("تلاجه", "ثلاجة", gloss="fridge")]
    egyptian.append(Entry("زلمة", "ظلام", gloss="darkness"))
    glossary = [Entry("براد", "مبرد", gloss="fridge"), Entry("راجل", "رجل", gloss="A man")]
    entries, conflicts = merge_lexicons([glossed, given], egyptian, glossary)
    found = [(entry.msa, entry.origin) for entry in entries]
    assert found == [("كثيرا", ""), ("ثلاجة", "cognate تلاجه"), ("رجل", "bridge man"), ("", "")]
    assert [conflict.rejected for conflict in conflicts] == ["كثير"]


def test_probabilities_are_induced_from_inflected_uses():
    entries = [Entry("شاف/يشوف", msa, "egy", "verb") for msa in ("لاحظ/يلاحظ", "شاهد/يشاهد")]
    pairs = [
        Pair("بنشوف الفيلم", "نشاهد الفيلم", "egy"),
        Pair("شافوها", "شاهدوها", "egy"),
        Pair("اتفرج", "شاهد", "egy"),
        Pair("شاف", "لاحظ", "lev"),
    ]
    first, second = induce_probabilities(entries, pairs)
    assert (first.msa, first.count, first.example) == ("شاهد/يشاهد", 2, "شافوها")
    # The order of the senses is one more sentence, shared 2/3 to 1/3.
    assert first.probability == pytest.approx((2 + 1 / 3) / 3, abs=1e-3)
    assert second.probability == pytest.approx((2 / 3) / 3, abs=1e-3)
    assert (first.reverse_probability, second.reverse_probability) == (0.667, None)


def test_pivot_sums_over_senses():
    sources = [Entry("بس", "لكن", probability=0.6), Entry("بس", "فقط", probability=0.4)]
    rows = [("بصح", "لكن", 0.5), ("غير", "لكن", 0.25), ("غير", "فقط", 1.0), ("دابا", "الآن", 1.0)]
    targets = [Entry(word, msa, reverse_probability=share) for word, msa, share in rows]
    found = [(each.target, each.msa, each.probability) for each in pivot(sources, targets)]
    assert found == [("غير", "فقط", 0.55), ("بصح", "لكن", 0.3)]


def test_pivot_of_a_word(lexicon):
    assert [each.target for each in pivot_lexicon(lexicon, "egy", "mgr", "بالعربية")] == ["طوموبيل"]
    with pytest.raises(InputError, match="near it are دلوقتي"):
        pivot_lexicon(lexicon, "egy", "lev", "دلوئتي")
    with pytest.raises(InputError, match="no lev entry for حذاء"):
        pivot_lexicon(lexicon, "egy", "lev", "جزمة")


def test_varieties_of_one_group_do_not_overwrite_each_other():
    built = [Entry("بزاف", "كثيرا", code, count=n) for n, code in enumerate(["mgr", "alg", "tun"])]
    for lexicons in ([built], [built[:1], built[1:]], [built[1:], built[:1]]):
        entries, conflicts = merge_lexicons(lexicons)
        assert {(e.variety, e.count) for e in entries} == {("mgr", 0), ("alg", 1), ("tun", 2)}
        assert not conflicts


def test_a_regional_letter_makes_another_word():
    entries, _ = merge_lexicons([[Entry("فال", "فأل")], [Entry("ڤال", "قال")]])
    assert [entry[:2] for entry in entries] == [("فال", "فأل"), ("ڤال", "قال")]


ROWS = st.tuples(
    st.sampled_from(["دار", "برشا", "شاف", "شاف/يشوف"]),
    st.sampled_from(["منزل", "فعل", "رأى", "رأى/يرى"]),
    st.sampled_from(["", "mgr", "tun", "alg", "egy"]),
    st.sampled_from(["", "noun", "verb"]),
    st.sampled_from(["", "ok", "=draft"]),
)


@settings(max_examples=150)
@given(st.lists(st.lists(ROWS, min_size=1, max_size=8), min_size=1, max_size=3))
def test_every_sense_and_note_is_kept_or_listed(tmp_path_factory, lexicons):
    path = tmp_path_factory.getbasetemp() / "a.csv"

    def saved(rows):
        write_table(path, ["dialect", "msa", "variety", "pos", "Remark"], rows)
        return read_lexicon(path)

    entries, conflicts = merge_lexicons(list(map(saved, lexicons)))
    write_lexicon(path, entries)
    written = [
        (*e[:2], e.variety or "", e.pos, dict(e.notes)["Remark"]) for e in read_lexicon(path)
    ]
    listed = {(each.dialect, each.variety or "", each.pos, each.rejected) for each in conflicts}
    if len(lexicons) == 1:
        assert sorted(written) == sorted(set(lexicons[0]))
    for word, msa, code, pos, status in (row for rows in lexicons for row in rows):
        like = [
            row[4]
            for row in written
            if word in row[0] and msa in row[1] and code == row[2] and pos in ("", row[3])
        ]
        has_status = (
            not status or status in like or (word, code, pos, f"Remark: {status}") in listed
        )
        assert (like and has_status) or (word, code, pos, msa) in listed
