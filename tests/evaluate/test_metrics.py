import json
import math
import unicodedata

import pytest

from dial2msa.evaluate.metrics import MAX_TER_WORDS, evaluate, evaluate_files
from dial2msa.io.errors import InputError

FIRST = ["لا أعرف ماذا أفعل الآن", "أريد أن أذهب إلى السوق"]
SECOND = ["لا أدري ماذا أفعل الآن", "أود أن أذهب إلى السوق"]


def write(path, lines):
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path


def test_scores_equal_a_calculation_on_paper():
    scores = evaluate(["a b c d x"], [["a b c d e"]])
    assert scores.bleu == pytest.approx(100 * math.prod([4 / 5, 3 / 4, 2 / 3, 1 / 2]) ** 0.25)
    assert scores.ter == pytest.approx(20)


def test_any_reference_may_match_and_punctuation_may_be_detached():
    scores = evaluate([FIRST[0] + " .", SECOND[1]], [[FIRST[0] + ".", FIRST[1]], SECOND])
    assert (scores.bleu, scores.chrf, scores.ter) == pytest.approx((100, 100, 0))
    assert "nrefs:2" in scores.signature and "nw:2" in scores.signature


@pytest.mark.parametrize(
    ("hypotheses", "references"),
    [
        (FIRST, FIRST),
        (FIRST, [[FIRST[0]], [FIRST[1]]]),
        (FIRST, list(zip(FIRST, SECOND, strict=True))),
        (FIRST[0], [FIRST]),
        (FIRST, []),
        ([], [[]]),
    ],
)
def test_references_in_another_shape_are_refused(hypotheses, references):
    with pytest.raises(InputError):
        evaluate(hypotheses, references)


def test_ter_refuses_a_line_that_would_stall_it():
    line = "كلمة " * (MAX_TER_WORDS + 1)
    with pytest.raises(InputError, match="--no-ter"):
        evaluate([line], [[line]])
    assert evaluate([line], [[line]], ter=False).ter is None


def test_blank_lines_keep_their_place(tmp_path):
    hypotheses = write(tmp_path / "hyp", ["", FIRST[1], SECOND[0]])
    references = write(tmp_path / "ref", [FIRST[0], FIRST[1], ""])
    assert evaluate_files(hypotheses, [references]).ter == pytest.approx(100)


def test_unequal_files_are_refused_with_both_counts_and_paths(tmp_path):
    paths = write(tmp_path / "hyp", FIRST), write(tmp_path / "ref", [*FIRST, "", "و"])
    with pytest.raises(InputError, match=r"hyp: has 2 lines, but .*ref has 4"):
        evaluate_files(paths[0], paths[1:])


def test_empty_references_are_refused(tmp_path):
    with pytest.raises(InputError, match="nothing to score"):
        evaluate_files(write(tmp_path / "hyp", FIRST), [write(tmp_path / "ref", ["", " "])])


def test_the_command_prints_json(cli, tmp_path):
    result = cli("evaluate", "-", write(tmp_path / "ref", FIRST), "--json", stdin="\n".join(FIRST))
    scores = json.loads(result.stdout)
    assert list(scores) == ["bleu", "chrf", "ter", "signature"]
    assert scores["bleu"] == pytest.approx(100)


def test_many_lines_score_as_sacrebleu_scores_them_at_once():
    from sacrebleu.metrics import BLEU, CHRF, TER

    system, *golds = (
        [" ".join(f"w{at * step % 7}" for at in range(3 + line % size)) for line in range(50)]
        for step, size in ((1, 9), (1, 5), (3, 11))
    )
    scores = evaluate(system, golds)
    expected = [
        each.corpus_score(system, golds).score for each in (BLEU(), CHRF(word_order=2), TER())
    ]
    assert [scores.bleu, scores.chrf, scores.ter] == expected


def test_a_blank_is_no_reference():
    # Every n-gram is right, so BLEU is the brevity penalty of 4 words for 7.
    scores = evaluate(["a b c d"], [["a b c d e f g"], [" "]])
    assert scores == evaluate(["a b c d"], [["a b c d e f g"]])
    assert scores.bleu == pytest.approx(100 * math.exp(1 - 7 / 4))
    assert "nrefs:var" in evaluate(FIRST * 20, [FIRST * 20, ["", *(SECOND * 20)[1:]]]).signature


@pytest.mark.parametrize(
    "change",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text + "\n \n",
        lambda text: text.replace("\n", "\r"),
    ],
)
@pytest.mark.parametrize("side", range(3))
def test_files_score_alike_however_they_were_saved(tmp_path, change, side):
    system = [FIRST[0], "أريد أن أذهب إلى البيت", "إلى أين"]
    sides = system, [*FIRST, "أين"], [*SECOND, "إلى أين أنت"]
    paths = [write(tmp_path / str(at), lines) for at, lines in enumerate(sides)]
    paths[side].write_bytes(change(paths[side].read_text("utf-8")).encode())
    assert evaluate_files(paths[0], paths[1:]) == evaluate(system, sides[1:])


def test_a_space_before_arabic_marks_is_named_and_intl_ignores_it(caplog):
    spaced, attached = ["نعم ، ماذا تريد الآن ؟"], [["نعم، ماذا تريد الآن؟"]]
    scores = evaluate(spaced, attached, tokenize="intl")
    assert scores.bleu == pytest.approx(100) and "tok:intl" in scores.signature and not caplog.text
    assert evaluate(spaced, attached).bleu < 30 and "--tokenize intl" in caplog.text


def test_a_bleu_of_0_on_short_lines_is_explained(caplog):
    assert evaluate(["ماذا تريد"], [["ماذا تريد"]]).bleu == 0
    assert "no translation has four words" in caplog.text


def test_processes_give_the_same_scores(cli, tmp_path):
    system = [f"w{at % 7} a b c w{at % 3}" for at in range(2100)]
    gold = [f"w{at % 5} a b c w{at % 2} d" for at in range(2100)]
    paths = write(tmp_path / "hyp", system), write(tmp_path / "ref", gold)
    result = cli("evaluate", *paths, "--json", "--jobs", 2)
    assert json.loads(result.stdout) == vars(evaluate(system, [gold]))
