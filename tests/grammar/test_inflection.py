import pytest

from dial2msa.arrays.vocabulary import from_letters
from dial2msa.grammar import tags as t
from dial2msa.grammar.generate import spellings
from dial2msa.grammar.lexicon import msa_lexicon

MY, HIS = (t.SUFFIXED | person << t.SUFFIX_SHIFT for person in (t.P1S, t.P3MS))


@pytest.mark.parametrize(
    ("lemma", "kind", "form", "wanted"),
    [
        ("شيء", t.NOUN, t.SINGULAR | t.ACCUSATIVE | t.INDEFINITE, "شيئا"),
        ("مدرسة", t.NOUN, t.PLURAL | t.ACCUSATIVE | t.INDEFINITE, "مدارس"),
        ("معلم", t.NOUN | t.HUMAN, t.PLURAL | t.NOMINATIVE | t.CONSTRUCT, "معلمو"),
        ("صديق", t.NOUN, t.PLURAL | t.NOMINATIVE | HIS, "أصدقاؤه"),
        ("أخ", t.NOUN, t.SINGULAR | t.ACCUSATIVE | HIS, "أخاه"),
        ("أخ", t.NOUN, t.SINGULAR | t.NOMINATIVE | MY, "أخي"),
        ("لغة", t.NOUN, t.SINGULAR | t.ARTICLE | t.LI, "للغة"),
        ("غالي", t.ADJECTIVE, t.P3MS | t.NOMINATIVE | t.INDEFINITE, "غال"),
        ("غالي", t.ADJECTIVE, t.P3MP | t.NOMINATIVE | t.INDEFINITE, "غالون"),
        ("أحمر", t.ADJECTIVE, t.P3FD | t.NOMINATIVE | t.INDEFINITE, "حمراوان"),
        ("قال", t.VERB, t.P3FP | t.PERFECT | t.INDEFINITE, "قلن"),
        ("نسي", t.VERB, t.P3MD | t.INDICATIVE | t.INDEFINITE, "ينسيان"),
        ("دعا", t.VERB, t.P3MD | t.PERFECT | t.INDEFINITE, "دعوا"),
        ("أحب", t.VERB, t.P3FP | t.INDICATIVE | t.INDEFINITE, "يحببن"),
        ("قرأ", t.VERB, t.P3MD | t.INDICATIVE | t.INDEFINITE, "يقرآن"),
        ("مشى", t.VERB, t.P3MS | t.JUSSIVE | t.INDEFINITE, "يمش"),
        ("سأل", t.VERB, t.P2P | t.PERFECT | MY, "سألتموني"),
    ],
)
def test_a_form_is_spelled(lemma, kind, form, wanted):
    lexicon = msa_lexicon()
    rows = enumerate(zip(from_letters(lexicon.words), lexicon.kinds, strict=True))
    number = next(at for at, (word, each) in rows if word == lemma and each & kind == kind)
    assert spellings(number, form)[0] == wanted
