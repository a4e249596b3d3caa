import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dial2msa.arrays.vocabulary import encode, from_letters, to_letters
from dial2msa.text.normalize import fold
from dial2msa.text.spelling import learn_spelling, restore, spell_tokens
from dial2msa.text.variants import folded_keys, slip_scores

WORDS = st.text("اأإآبهةيىلن", min_size=1, max_size=4)


@pytest.fixture(scope="module")
def spelling():
    careful = ["أعتقد أن الأمر سهل", "قال إن الأمر سهل", "أخي علي مهندس", "أضعه على الطاولة"]
    return learn_spelling(careful * 30 + ["انا ذاهب الي المدرسه الان"] * 500)


@pytest.mark.parametrize(
    "standard",
    ["أنا في المدرسة", "ذهب أحمد إلى الجامعة", "الآن أريد إجازة", "هذه مشكلة كبيرة", "متى انتهى"],
)
def test_folded_letters_are_restored_though_most_training_lines_are_careless(spelling, standard):
    assert restore(spelling, [fold(standard), standard], trust=0) == [standard] * 2


def test_a_wrong_mark_is_taken_off(spelling):
    assert restore(spelling, ["فى الإجتماع الذى"], trust=0) == ["في الاجتماع الذي"]


def test_the_neighbours_choose_between_two_real_words(spelling):
    lines = ["أعتقد أن الأمر", "قال إن الأمر", "أخي علي مهندس", "أضعه على الطاولة"]
    text = encode(fold(line).split() for line in lines)
    trust = np.full(len(text.words), np.nan)
    spelled = spell_tokens(spelling, text.sentences, to_letters(text.words), trust)
    assert from_letters(spelled) == " ".join(lines).split()


def test_a_correct_rarer_word_is_left_alone(spelling):
    lines = ["قرأت كتابه", "هذا رأي جيد", "آمن بالفكرة", "إعلام الدولة"]
    assert restore(spelling, lines) == lines


def test_a_correct_rare_word_is_left_alone(spelling):
    lines = ["كأن شيئا لم يكن", "صلى خلف إمام المسجد", "مآل الأمر"]
    assert restore(spelling, lines) == lines


def test_links_tags_and_vowelled_words_stay_as_typed(spelling):
    line = "#الى_المدرسه @الى https://example.org/الى اِلى ققغغظه"
    assert restore(spelling, [line, "", "abc"], trust=0) == [line, "", "abc"]


@given(st.lists(st.lists(WORDS | st.text(max_size=3)).map(" ".join), max_size=4))
@example([])
def test_only_the_merged_letters_ever_change(spelling, lines):
    assert list(map(fold, restore(spelling, lines, trust=0))) == list(map(fold, lines))


@given(WORDS, WORDS)
@example("إلى", "الي")
def test_variants_share_a_key_and_other_words_do_not(one, other):
    keys = folded_keys(to_letters([one, other, fold(one)]))
    assert keys[0] == keys[2] and (keys[0] == keys[1]) == (fold(one) == fold(other))


def test_leaving_a_hamza_out_is_likelier_than_adding_one():
    typed, meant = to_letters(["أنا", "انا", "أنا"]), to_letters(["أنا", "أنا", "انا"])
    same, left_out, added = slip_scores(typed, meant)
    assert 0 == same > left_out > added
