from random import Random

import numpy as np

from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.analyses import word_reader
from dial2msa.io.storage import _flatten


def test_stored_readings_are_those_that_would_be_found(translator):
    model, random = translator.model, Random(0)
    morphology, words = model.tables.morphology, model.tables.words
    met = words.vocabulary.words(np.flatnonzero(model.known.rows >= 0))
    assert len(met) > 10_000
    for sample in ([], met[:50], ["زرمبيح"], [*random.sample(met, 500), "زرمبيح", "مابيكتبوهاش"]):
        letters = to_letters(random.sample(sample, len(sample)))
        stored, found = (word_reader(morphology, words, x)(letters) for x in (model.known, None))
        for (name, one), (_, other) in zip(_flatten(stored, ""), _flatten(found, ""), strict=True):
            assert one.dtype == other.dtype and np.array_equal(one, other), name
