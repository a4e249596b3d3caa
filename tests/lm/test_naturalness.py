import kenlm
import pytest

from dial2msa.io.errors import InputError
from dial2msa.lm.naturalness import Naturalness, held_out_scores

CLEAN = [
    f"{verb} {who} إلى {place}"
    for verb in ("ذهب", "عاد", "وصل")
    for who in ("الولد", "الرجل", "المعلم")
    for place in ("المدرسة", "البيت", "السوق")
]


@pytest.fixture
def judge(tmp_path):
    (tmp_path / "clean.txt").write_text("\n".join(CLEAN[1:]), "utf-8")
    return Naturalness.from_texts([tmp_path / "clean.txt"])


def test_msa_beats_shuffled_words_and_dialect(judge):
    natural, *others = judge.scores([CLEAN[0], "المدرسة إلى ذهب الولد", "راح الواد ع المدرسة", ""])
    assert 0 > natural > max(others)
    assert len(judge.scores([])) == 0


def test_spelling_links_and_emoji_do_not_count(judge):
    typed = "@user ذَهب الولـــد الى المدرسه 😀 https://example.org"
    assert judge.scores([typed]) == judge.scores(CLEAN[:1])


def test_is_kenlms_mean_score_under_a_model_that_was_not_normalised(train):
    path, line = train(CLEAN), "عاد الولد إلى المدرسة مبكرا"
    expected = kenlm.Model(str(path)).score(line) / 6
    assert Naturalness.from_arpa(path).scores([line]) == pytest.approx([expected], abs=1e-5)


def test_copies_of_an_odd_line_cannot_vouch_for_each_other():
    scores = held_out_scores([*CLEAN, *["مش عارف اعمل ايه"] * 20])
    assert scores[: len(CLEAN)].min() > scores[len(CLEAN) :].max()


def test_nor_can_the_lines_of_a_group():
    odd = [f"مش عارف اعمل {word}" for word in ("ايه", "كده", "حاجة", "ده")]
    grouped = held_out_scores([*CLEAN, *odd], [*CLEAN, *["tweet 1"] * 4])
    assert grouped[-4:].max() < held_out_scores([*CLEAN, *odd])[-4:].min()
    by_number = held_out_scores(CLEAN, [str(number) for number in range(len(CLEAN))])
    assert by_number.tolist() == held_out_scores(CLEAN).tolist()


@pytest.mark.parametrize("arguments", [([],), (CLEAN[:1] * 3,), (CLEAN, ["a"]), (CLEAN, None, 1)])
def test_held_out_scores_need_something_to_hold_out(arguments):
    with pytest.raises(InputError):
        held_out_scores(*arguments)
