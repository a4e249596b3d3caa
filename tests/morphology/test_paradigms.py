import pytest

from dial2msa.io.errors import InputError
from dial2msa.morphology import clitics
from dial2msa.morphology.features import CELLS
from dial2msa.morphology.inflect import inflect, is_free
from dial2msa.morphology.lemmas import Lemma, lemmas_of
from dial2msa.morphology.paradigms import alone, conjugate, decline
from dial2msa.morphology.rows import read_rows
from dial2msa.morphology.stems import parse_verb
from dial2msa.morphology.written import write_msa


@pytest.mark.parametrize(
    ("verb", "person", "forms"),
    [
        ("كتب/يكتب", "2p", "كتبتم تكتبون تكتبوا تكتبوا اكتبوا"),
        ("قال/يقول", "2ms", "قلت تقول تقول تقل قل"),
        ("نام/ينام", "2fs", "نمت تنامين تنامي تنامي نامي"),
        ("مشى/يمشي", "3p", "مشوا يمشون يمشوا يمشوا"),
        ("دعا/يدعو", "2ms", "دعوت تدعو تدعو تدع ادع"),
        ("نسي/ينسى", "3fs", "نسيت تنسى تنسى تنس"),
        ("رد/يرد", "1s", "رددت أرد أرد أرد"),
        ("أخذ/يأخذ", "1s", "أخذت آخذ آخذ آخذ"),
        ("أرسل/يرسل", "2ms", "أرسلت ترسل ترسل ترسل أرسل"),
        ("سكن/يسكن", "1p", "سكنا نسكن نسكن نسكن"),
        ("استطاع/يستطيع", "1s", "استطعت أستطيع أستطيع أستطع"),
    ],
)
def test_msa_verbs_follow_the_grammar_books(verb, person, forms):
    cells = alone(conjugate(parse_verb(verb))[person].cells).split("\n")
    assert " ".join(cells[: CELLS["witness"]]).strip() == forms


@pytest.mark.parametrize(
    ("citation", "is_adjective", "person", "forms"),
    [
        ("أحمر", True, "3fs", "حمراء الحمراء"),
        ("أسود", True, "3fs", "سوداء السوداء"),
        ("أفضل", True, "3fs", "أفضل الأفضل"),
        ("معلم/معلمون", False, "3p", "معلمين المعلمين معلمون المعلمون"),
        ("فن/فنون", False, "3ms", "فن الفن فنا"),
        ("عين/عيون", False, "3p", "عيون العيون"),
        ("سيارة", False, "3d", "سيارتين السيارتين سيارتان السيارتان"),
    ],
)
def test_msa_nouns_decline(citation, is_adjective, person, forms):
    cells = alone(decline(citation, is_adjective)[person].cells).split()
    assert cells[: len(forms.split())] == forms.split()


def test_a_suffix_changes_the_end_of_its_word():
    def written(paradigm, cell, pronoun):
        prefix = next(each for each in clitics.prefixes() if each.cell == cell and not each.msa)
        return write_msa(prefix, paradigm, clitics.Suffix(attached=(pronoun, pronoun)))

    assert written(conjugate(parse_verb("كتب/يكتب"))["2p"], "perfect", "ه") == "كتبتموه"
    assert written(conjugate(parse_verb("رمى/يرمي"))["3ms"], "perfect", "ها") == "رماها"
    assert written(decline("معلم/معلمون", False)["3p"], "plain", "ك") == "معلميك"
    assert written(decline("غرفة", False)["3ms"], "plain", "ي") == "غرفتي"


def test_a_construct_stem_is_not_a_word():
    forms = inflect([Lemma("شنطة", "حقيبة/حقائب", "noun", "bag", 1, 0)])
    bound = {form.dialect for form in forms if not is_free(form)}
    assert bound == {"شنطت"}
    assert ("شنطات", "حقائب") in {form[:2] for form in forms}


def test_an_unknown_category_is_reported_with_its_line(tmp_path):
    path = tmp_path / "lexicon.tsv"
    path.write_text("dialect\tmsa\tpos\n\nشنطة\tحقيبة\tnuon\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"lexicon\.tsv, line 3: unknown category 'nuon'"):
        [lemmas_of(row, 1) for row in read_rows(path)]


@pytest.mark.parametrize(
    ("cited", "is_adjective", "person", "definite"),
    [
        ("سيارة أجرة", False, "3ms", "سيارة الأجرة"),
        ("أمين صندوق", False, "3ms", "أمين الصندوق"),
        ("ملف شخصي", False, "3p", "الملفات الشخصية"),
        ("مصاب بالزكام", True, "3p", "المصابين بالزكام"),
        ("غال", True, "3ms", "الغالي"),
        ("غال", True, "3fs", "الغالية"),
        ("امرأة", False, "3ms", "المرأة"),
    ],
)
def test_the_article_goes_where_msa_puts_it(cited, is_adjective, person, definite):
    assert alone(decline(cited, is_adjective)[person].cells).split("\n")[1] == definite
