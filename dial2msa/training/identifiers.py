"""Learning to tell a line's dialect and its domain. The lexicon speaks for words never seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import build_index, hash_rows
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.arrays.vocabulary import to_letters
from dial2msa.decode.labels import MSA_CLASS, Identifiers, type_slots
from dial2msa.decode.settings import Settings
from dial2msa.decode.switching import SwitchModel
from dial2msa.decode.tables import MAIN, SHIPPED
from dial2msa.decode.varieties import (
    PRIORS,
    SAMPLE_WORDS,
    GroupCounts,
    lexicon_support,
    log_likelihoods,
    no_adaptation,
)
from dial2msa.decode.vetting import Reader, best_readings
from dial2msa.decode.words import Words
from dial2msa.dialects.identify import Identifier, class_probabilities, learn_identifier, word_votes
from dial2msa.io.storage import freeze
from dial2msa.text.varieties import GROUPS
from dial2msa.training.bitext import DEV, NO_GROUP, Bitext, distinct_rows, in_one_text
from dial2msa.training.language_models import Monolingual

_MONOLINGUAL_LINES = 10_000
# Of the package's words of a group. A corpus has topics and marker words that other text lacks.
_MOST_OTHER_WORDS = 1 / 3
_GULF, _IRAQI, _IRAQI_MARGIN = GROUPS.index("glf"), GROUPS.index("irq"), 3.0
_UNHEARD_PRIOR = -10.0


def count_groups(
    sentences: Ragged, groups: np.ndarray, is_shipped: np.ndarray, letters: Ragged
) -> GroupCounts:
    """From sentences of rows of `letters`, each with its position in GROUPS."""
    owners, shape = sentences.owners(), (2, letters.row_count() + 1, len(GROUPS))
    cells = np.ravel_multi_index((is_shipped[owners], sentences.values, groups[owners]), shape)
    other, shipped = np.bincount(cells, minlength=np.prod(shape)).reshape(shape)
    room = np.where(shipped.any(axis=0), _MOST_OTHER_WORDS * shipped.sum(axis=0), np.inf)
    counts = shipped + other * np.minimum(1, room / np.maximum(other.sum(axis=0), 1))
    counts *= SAMPLE_WORDS / np.maximum(counts.sum(axis=0), 1)
    priors = np.where(counts.any(axis=0), PRIORS, np.float32(_UNHEARD_PRIOR))
    return freeze(GroupCounts(build_index(hash_rows(*letters)), counts.astype(np.float32), priors))


def _with_iraqi(
    sentences: Ragged, groups: np.ndarray, is_shipped: np.ndarray, votes: np.ndarray
) -> np.ndarray:
    """The groups, mended: corpora with no Iraqi label, as Dial2MSA, count Iraq as Gulf."""
    is_iraqi = groups == _IRAQI
    if is_iraqi[~is_shipped].any() or not is_iraqi.any():
        return groups
    leanings = (votes[:, _IRAQI] - votes[:, _GULF])[sentences.values]
    seems_iraqi = reduce_rows(np.add, sentences._replace(values=leanings)) > _IRAQI_MARGIN
    return np.where((groups == _GULF) & ~is_shipped & seems_iraqi, _IRAQI, groups)


class LineModels(NamedTuple):
    dialect: Identifier
    domain: Identifier
    counts: GroupCounts
    groups: np.ndarray  # of each pair, even if it is unlabelled

    def identifiers(self, switching: SwitchModel) -> Identifiers:
        return Identifiers(self.dialect, self.domain, switching, self.counts, no_adaptation())


def train_line_models(
    bitext: Bitext,
    monolingual: Sequence[Monolingual],
    words: Words,
    read: Reader,
    settings: Settings,
) -> LineModels:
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
    proposals = read(letters).proposals
    slots = type_slots(words, letters, best_readings(words, letters, proposals))

    labels = np.append(bitext.groups, np.full(sentences.row_count() - pairs, MSA_CLASS))
    # The package's sentences count twice: their topics give no dialect away.
    shipped = sources[bitext.roles[sources] == SHIPPED]
    examples = np.concatenate([sources, shipped, np.arange(pairs, len(labels))])

    is_shipped = bitext.roles == SHIPPED

    def count(rows: np.ndarray) -> GroupCounts:
        return count_groups(sentences.take(rows), labels[rows], is_shipped[rows], letters)

    def learn() -> Identifier:
        rows = examples[labels[examples] != NO_GROUP]
        return learn_identifier(sentences.take(rows), labels[rows], slots)

    zipf, support = words.zipf[words.ids(letters)], lexicon_support(proposals)
    votes = log_likelihoods(count(shipped).counts[:-1], zipf, support)
    labels[sources] = _with_iraqi(
        sentences.take(sources), labels[sources], is_shipped[sources], votes
    )
    if len(unlabelled := np.flatnonzero(labels == NO_GROUP)):
        first = learn()
        chances = class_probabilities(first, sentences.take(unlabelled), word_votes(first, slots))
        labels[unlabelled] = chances[:, :MSA_CLASS].argmax(axis=1)
    is_other = (bitext.roles[sources] != MAIN).astype(np.int64)
    domain = learn_identifier(sentences.take(sources), is_other, slots, 2)
    groups = np.where(bitext.groups == NO_GROUP, labels[:pairs], bitext.groups)
    return LineModels(learn(), domain, count(sources), groups)


def with_new_counts(old: Identifiers, new: Identifiers) -> Identifiers:
    """The old classifiers, with the words of the new. Labelled lines are learned afresh."""
    kept = old.switching
    switching = new.switching._replace(classifier=kept.classifier, network=kept.network)
    return old._replace(switching=switching, adaptation=new.adaptation)
