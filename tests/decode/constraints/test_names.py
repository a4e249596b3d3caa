import pytest

from dial2msa.decode.constraints.wording import NAME
from dial2msa.text.passage import slices


def names(translator, line):
    source = translator._decoder.read([line], None)[0]
    is_name = source.tokens.kinds == NAME
    return slices(line, source.tokens.starts[is_name], source.tokens.stops[is_name])


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("ياسر كلمني البارح", ["ياسر"]),
        ("اسمي زين", ["زين"]),
        ("الدكتورة هلا", ["هلا"]),
        ("ابو زيد", ["ابو زيد"]),
        ("ابو زين", ["ابو", "زين"]),
        ("منى وهدى", ["منى", "هدى"]),
        ("عم محمد جاي دلوقتي", ["عم", "محمد"]),
        ("توم مات.", ["توم"]),
        ("الاستاذ قظقوظ مش هنا", ["قظقوظ"]),
        ("رحت للقاهرة وبعدين عبني سويف", ["للقاهرة", "بني سويف"]),
    ],
)
def test_a_list_or_a_cue_tells_a_name(translator, line, found):
    assert names(translator, line) == found


@pytest.mark.parametrize(
    "line",
    ["بنين ياسر", "الاكل زين", "يا هلا فيك", "هلا بدي نام", "اخد مني الكتاب", "عم نجيب خبز"],
)
def test_the_same_word_without_a_cue_is_no_name(translator, line):
    assert names(translator, line) == []


def test_a_name_is_spelled_as_listed_and_its_dialect_clitic_is_translated(translator):
    done = translator.translate(["فين احمد ومصطفي", "يامحمّد", "رايح عدمشق"])
    assert done[:2] == ["أين أحمد ومصطفى", "يا محمد"]
    assert done[2].endswith(("إلى دمشق", "على دمشق"))


def test_a_name_does_not_make_a_line_dialect(translator):
    assert translator.identify(["قال الدكتور ياسر إن الوضع مستقر"])[0].dialect == "msa"


def test_a_long_line_of_names_and_cues_does_not_stall(translator):
    assert translator.translate("يا أبو زين و" * 5000 + "زين").count("زين") == 5001
