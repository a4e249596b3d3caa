import numpy as np
import pytest

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.varieties import SAMPLE_WORDS
from dial2msa.text.varieties import GROUPS
from dial2msa.training.identifiers import _with_iraqi, count_groups

GULF, IRAQI = GROUPS.index("glf"), GROUPS.index("irq")


def test_a_large_corpus_cannot_drown_the_shipped_sentences():
    sentences, is_shipped = Ragged.from_rows([[0] * 30, [1] * 900]), np.array([True, False])
    model = count_groups(sentences, np.full(2, GULF), is_shipped, to_letters(["وش", "هلال"]))
    assert model.counts[:, GULF] / SAMPLE_WORDS == pytest.approx([0.75, 0.25, 0])
    assert np.delete(model.priors, GULF).max() < model.priors[GULF] - 5


def test_iraqi_is_taken_out_of_gulf_only_if_the_corpus_never_labels_it():
    votes = 5 * np.eye(len(GROUPS))[[GULF, IRAQI]]
    sentences, groups = Ragged.from_rows([[0], [1], [1]]), np.array([GULF, GULF, IRAQI])
    mended = _with_iraqi(sentences, groups, np.array([False, False, True]), votes)
    assert mended.tolist() == [GULF, IRAQI, IRAQI]
    assert _with_iraqi(sentences, groups, np.zeros(3, bool), votes).tolist() == groups.tolist()
