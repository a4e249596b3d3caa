import numpy as np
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


def test_every_noun_has_the_forms_for_which_a_word_is_dropped():
    """A particle or a numeral is dropped for a suffix or a dual, so those must never be lacking."""
    lexicon = msa_lexicon()
    for lemma in np.flatnonzero(lexicon.kinds & t.NOUN).tolist():
        forms = lexicon.forms.row(lemma)
        numbers = np.bitwise_or.reduce(forms) & t.NUMBER
        for state in (t.SUFFIXED, t.CONSTRUCT):
            assert np.bitwise_or.reduce(forms[forms & state > 0]) & t.NUMBER == numbers
        assert numbers & t.DUAL or not numbers & t.PLURAL or lexicon.kinds[lemma] & t.COLLECTIVE
