"""Learning to tell a line's dialect and its domain. The lexicon speaks for words never seen."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from dial2msa.arrays.hashing import hash_rows
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.labels import MSA_CLASS, Identifiers, type_slots
from dial2msa.decode.settings import Settings
from dial2msa.decode.tables import MAIN, SHIPPED
from dial2msa.decode.vetting import Reader
from dial2msa.decode.words import Words
from dial2msa.dialects.identify import Identifier, class_probabilities, learn_identifier, word_votes
from dial2msa.training.bitext import DEV, NO_GROUP, Bitext, distinct_rows, in_one_text
from dial2msa.training.language_models import Monolingual
from dial2msa.training.switching import train_switching

_MONOLINGUAL_LINES = 10_000


def train_identifiers(
    bitext: Bitext,
    monolingual: Sequence[Monolingual],
    words: Words,
    read: Reader,
    settings: Settings,
) -> tuple[list[Identifiers], np.ndarray]:
    """Identifiers for each fold and last for all; and each pair's group, even if unlabelled."""
    reverse, is_counted = settings.reverse, bitext.roles != DEV
    dialect, msa = (side.text for side in (bitext.source, bitext.target)[:: -1 if reverse else 1])
    pairs, sources, targets = (
        len(bitext.roles),
        *(distinct_rows(each, is_counted) for each in (dialect, msa)),
    )
    # A reference that repeats its source is no evidence of MSA.
    is_changed = hash_rows(*bitext.source.ids) != hash_rows(*bitext.target.ids)
    parts = [(dialect, np.arange(pairs)), (msa, targets[is_changed[targets]])]
    for text, _ in () if reverse else monolingual:
        rows = np.flatnonzero(text.sentences.lengths())
        parts.append((text, rows[:: 1 + len(rows) // _MONOLINGUAL_LINES]))
    sentences, types = in_one_text(parts)
    letters = to_letters(types)
    slots = type_slots(words, letters, read(letters).proposals)

    labels = np.append(bitext.groups, np.full(sentences.row_count() - pairs, MSA_CLASS))
    # The package's sentences count twice: their topics give no dialect away.
    shipped = sources[bitext.roles[sources] == SHIPPED]
    examples = np.concatenate([sources, shipped, np.arange(pairs, len(labels))])

    def learn() -> Identifier:
        rows = examples[labels[examples] != NO_GROUP]
        return learn_identifier(sentences.take(rows), labels[rows], slots)

    if len(unlabelled := np.flatnonzero(labels == NO_GROUP)):
        first = learn()
        chances = class_probabilities(first, sentences.take(unlabelled), word_votes(first, slots))
        labels[unlabelled] = chances[:, :MSA_CLASS].argmax(axis=1)
    is_other = (bitext.roles[sources] != MAIN).astype(np.int64)
    domain = learn_identifier(sentences.take(sources), is_other, slots, 2)
    switching = train_switching(
        bitext, [each.spelled for each in monolingual], words, read, settings
    )
    return list(map(partial(Identifiers, learn(), domain), switching)), labels[:pairs]


def with_new_counts(old: Identifiers, new: Identifiers) -> Identifiers:
    """The old classifiers, with the words of the new."""
    return old._replace(switching=new.switching._replace(classifier=old.switching.classifier))
