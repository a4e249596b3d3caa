import pytest

from dial2msa.lexicon.entries import Entry
from dial2msa.lexicon.lookup import Lexicon


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(
        [
            Entry("عربية/عربيات", "سيارة/سيارات", "egy", "noun", "car"),
            Entry("طوموبيل", "سيارة", "mgr", "noun", "car"),
            Entry("شاف/يشوف", "شاهد/يشاهد", "egy", "verb", "see"),
            Entry("دلوقتي", "الآن", "egy", "adv", "now"),
            Entry("هلق", "الآن", "lev", "adv", "now"),
            Entry("بس", "لكن", "egy", "conj", "but"),
            Entry("بس", "فقط", "egy", "conj", "only"),
            Entry("عشان كده", "لذلك", "egy", "phrase"),
            Entry("كده", "هكذا", "egy", "adv"),
            Entry("شو", "ماذا", "lev"),
            Entry("جزمة", "حذاء", "egy"),
        ]
    )
