from itertools import product
from math import prod

import numpy as np
import pytest

from dial2msa.arabizi.stems import stem_shares
from dial2msa.arabizi.tables import rows_of
from dial2msa.arrays.vocabulary import Vocabulary, to_letters


def test_a_word_gets_the_share_of_every_way_to_inflect_a_stem_into_it():
    stems = {"يخرب": 0.1, "خرب": 0.2, "خاله": 0.3, "خال": 0.4}
    words = ["بتخرب", "وخالتي", "مخربوهاش", "خال", "قلم", "و"]
    slots = {}
    for slot, affixes, base, share in rows_of("affixes"):
        own = slots.setdefault(slot, [("", "", 1)])
        own += [(affix, base, float(share)) for affix in affixes.split("|")]
    expected = dict.fromkeys(words, 0)
    for word in words:
        fitting = ([x for x in slot if x[0] in word] for slot in slots.values())
        for parts, stem in product(product(*fitting), stems):
            affixes, bases, shares = zip(*parts, strict=True)
            head, tail = "".join(bases[:3]), "".join(bases[3:])
            if any(affixes) and stem.startswith(head) and stem.endswith(tail):
                core = stem.removeprefix(head).removesuffix(tail)
                is_it = "".join([*affixes[:3], core, *affixes[3:]]) == word
                expected[word] += is_it * prod(shares) * stems[stem]
    shares = np.array([*stems.values(), 0])
    found = stem_shares(Vocabulary.from_words(list(stems)), shares, to_letters(words))
    assert found == pytest.approx(list(expected.values()))
    assert (found > 0).tolist() == [True] * 3 + [False] * 3
