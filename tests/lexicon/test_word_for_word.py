import pytest

from dial2msa.corpus.pairs import Pair
from dial2msa.io.errors import InputError
from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.into_dialect import into_dialect
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.word_for_word import word_for_word

PROTECTED = "https://a.org/دلوقتي?b=1&c=2 @user_1 #دلوقتي_الآن ٢٠٢٤ 10:30 👨‍👩‍👧 <s> ||| ﷺ\t"


@pytest.mark.parametrize(
    ("line", "msa"),
    [
        ("", ""),
        ("بس  شو؟", "لكن  ماذا؟"),
        ("دِلوقـــتى، ودلوقتي", "الآن، والآن"),
        ("عشان كده مبنشوفهاش", "لذلك لا نشاهدها"),
        ("عشان، كده", "عشان، هكذا"),
        ("ذهبَ الولد إلى المدرسة", "ذهبَ الولد إلى المدرسة"),
        (f"{PROTECTED}دلوقتي {PROTECTED}", f"{PROTECTED}الآن {PROTECTED}"),
        ("دلوقتي\nكده\u2028هلق", "الآن\nهكذا\u2028الآن"),
    ],
)
def test_into_msa(lexicon, line, msa):
    assert word_for_word(lexicon)(line) == msa


def test_only_the_entries_of_the_dialect_are_used(lexicon):
    assert word_for_word(lexicon, "LEV")("دلوقتي هلق") == "دلوقتي الآن"


def test_msa_that_is_spelt_like_a_dialect_word_stays():
    rows = [("لم/يلم", "جمع/يجمع", "verb"), ("بان/يبان", "ظهر/يظهر", "verb"), ("الي", "الذي", "")]
    lexicon = Lexicon(Entry(dialect, msa, "egy", pos) for dialect, msa, pos in rows)
    assert word_for_word(lexicon)("لم يعلم بأن عليه الذهاب إلى") == "لم يعلم بأن عليه الذهاب إلى"


def test_a_very_long_line(lexicon):
    assert word_for_word(lexicon)("عشان كده " * 12_000) == "لذلك " * 12_000


def test_into_a_dialect(lexicon):
    pairs = [Pair("شاف العربية دلوقتي", "شاهد السيارة الآن", "egy"), Pair("لكن", "لكن", "egy")]
    egyptian = into_dialect(lexicon, "egy", pairs)
    assert egyptian(f"الآن سيشاهد سيارتك، {PROTECTED}") == f"دلوقتي هيشوف عربيتك، {PROTECTED}"
    assert egyptian("لكن الكتاب") == "لكن الكتاب"  # The sentences keep لكن.


def test_the_usual_word_of_a_built_lexicon_is_chosen():
    rows = [("هسا", "الآن", 0.35), ("هلق", "الآن", 0.6), ("زلمة", "رجل", 0.05)]
    lexicon = Lexicon(Entry(a, b, "lev", reverse_probability=share) for a, b, share in rows)
    assert into_dialect(lexicon, "lev", [])("والآن رجل") == "وهلق رجل"


def test_a_dialect_with_no_entries_is_refused(lexicon):
    with pytest.raises(InputError, match="no entry of irq"):
        into_dialect(lexicon, "irq", [])
