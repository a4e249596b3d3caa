"""Code-switching: the odds that each word belongs to a stretch of MSA, and not of dialect.

A classifier gives each spelling its own odds, and a two-state HMM adds those of its neighbours.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, find_all, hash_rows
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, offsets_of
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.source import PAUSE, STOP
from dial2msa.decode.words import IN_DIALECT, IN_MSA, Words
from dial2msa.dialects.identify import Identifier, affix_slots, hashed_slots, word_votes
from dial2msa.grammar.tagger import tag_words
from dial2msa.grammar.tags import NAME

# The chance that the variety changes at each kind of break, from ATTACHED to STOP.
SWITCH_CHANCES = np.array([0.001, 0.004, 0.02, 0.1])
# Writers of dialect borrow any MSA word, so none says much by itself.
_LEAST_ODDS, _MOST_ODDS = -14.0, 3.0
# For each word: it is worse to spoil MSA than to leave dialect.
_BENEFIT_OF_DOUBT = 0.6
_LEAST_ODDS_OF_MSA, _LEAST_ODDS_IN_NAME, _SHORT_LETTERS = -4.4, -3.0, 3
_WINDOW, _USUAL_FORMALITY, _FORMAL_GAIN, _MOST_GAIN = 6, 0.55, 6.0, 5.0
_MARKER_LEVEL = 9
_COST_STEPS = 3, 6, 8, 10


class SwitchModel(NamedTuple):
    """A level is a count on a log scale. Its two columns count dialect text and MSA text."""

    classifier: Identifier  # of two classes: dialect and MSA
    word_levels: np.ndarray  # (words, 2) uint8
    lookup: np.ndarray  # index from the hash of a word as it is spelled to its row
    spelling_levels: np.ndarray  # (spellings + 1, 2) uint8; the last is for MISSING


class SpelledWords(NamedTuple):
    """What the classifier knows of some spellings, but for their counts."""

    ids: np.ndarray
    affixes: np.ndarray  # slots
    kinds: np.ndarray  # what the lexicons say, hashed
    as_msa: np.ndarray  # 0 if it is no MSA word, -1 if it is a misspelled one, else how rare
    zipf: np.ndarray
    is_foreign: np.ndarray  # neither MSA nor dialect, as far as is known; so often a name
    reading: np.ndarray  # how cheap the best dialect reading is, and how much commoner its MSA


def levels_of(counts: np.ndarray) -> np.ndarray:
    return np.ceil(1.5 * np.log2(1 + counts)).astype(np.uint8)


def describe_spellings(
    words: Words, spelled: Ragged, normalized: Ragged, proposals: Ragged
) -> SpelledWords:
    ids, found = words.ids(normalized), proposals.values
    at = np.flatnonzero(proposals.lengths())
    best, zipf = proposals.offsets[at], words.zipf[ids]
    targets = found.targets.take(best)
    rarest = reduce_rows(np.minimum, targets._replace(values=words.zipf[targets.values]), 8)
    cost, gap, listed = np.full((3, len(ids)), MISSING)
    cost[at], gap[at] = (2 * found.cost[best]).clip(0, 6), (rarest - zipf[at] + 1).clip(0, 4)
    listed[at] = found.from_lexicon[best]
    is_marked = hash_rows(*spelled) != hash_rows(*normalized)
    tags = tag_words(spelled)
    as_msa = np.where(
        tags.is_exact(), 1 + np.digitize(tags.costs(), _COST_STEPS), -1 * tags.is_known()
    )
    kinds = combine(words.flags[ids] & (IN_DIALECT | IN_MSA), is_marked, np.sign(as_msa))
    is_foreign = ~tags.is_known() & (words.flags[ids] & IN_DIALECT == 0) | (tags.kinds() == NAME)
    reading = combine(cost, gap, listed)
    return SpelledWords(
        ids, affix_slots(spelled), kinds, as_msa, zipf.astype(np.int64), is_foreign, reading
    )


def switch_slots(words: SpelledWords, of_word: np.ndarray, of_spelling: np.ndarray) -> np.ndarray:
    """The classifier's features, given the levels of each word and of its spelling."""
    _, affixes, kinds, as_msa, zipf, _, reading = words
    in_dialect, in_msa = of_word.T.astype(np.int64)
    lean = np.clip(in_dialect - in_msa, -6, 6)
    hints = (
        (in_dialect, in_msa),
        (*of_spelling.T,),
        (lean, np.minimum(in_msa, 2), kinds),
        (lean, zipf, np.minimum(in_dialect, 4)),
        (kinds, zipf),
        (as_msa, np.minimum(in_dialect, 2), np.minimum(in_msa, 2)),
        (kinds, reading),
        (reading, np.minimum(in_dialect, 2), np.minimum(in_msa, 2)),
    )
    keys = [combine(number, *columns) for number, columns in enumerate(hints)]
    return np.hstack([affixes, hashed_slots(np.stack(keys, axis=1))])


def own_odds(model: SwitchModel, spelled: Ragged, words: SpelledWords) -> np.ndarray:
    """The log of how much likelier each spelling is in MSA than in dialect."""
    of_spelling = model.spelling_levels[find_all(model.lookup, hash_rows(*spelled))]
    slots = switch_slots(words, model.word_levels[words.ids], of_spelling)
    scores = word_votes(model.classifier, slots) + model.classifier.biases
    # The tagger can read عشان, but nobody means that by a word that is so common in dialect alone.
    in_dialect, in_msa = model.word_levels[words.ids].T.astype(np.int64)
    may_be_msa = (words.as_msa > 0) & (in_dialect < _MARKER_LEVEL + 2 * in_msa)
    least = np.where(may_be_msa, _LEAST_ODDS_OF_MSA, _LEAST_ODDS)
    return np.clip(scores[:, 1] - scores[:, 0] + _BENEFIT_OF_DOUBT, least, _MOST_ODDS).astype(
        np.float32
    )


def beside_names(
    own: np.ndarray, is_foreign: np.ndarray, sizes: np.ndarray, breaks: np.ndarray
) -> np.ndarray:
    """The odds of each token, raised for a short one beside a foreign word: دا in دا فينشي."""
    is_name, is_joined = is_foreign & (own > _LEAST_ODDS_IN_NAME), breaks[1:] < PAUSE
    is_beside = np.append(is_name[1:] & is_joined, False) | np.append(
        False, is_name[:-1] & is_joined
    )
    return np.where(
        is_beside[: len(own)] & (sizes <= _SHORT_LETTERS), np.maximum(own, _LEAST_ODDS_IN_NAME), own
    )


def amid_formal_words(own: np.ndarray, breaks: np.ndarray) -> np.ndarray:
    """The odds of each token, raised for one that looks like dialect in formal prose.

    A comment slips into dialect for a word; a news report has a rare name there.
    """
    at, bounds = np.flatnonzero(own < 0), np.flatnonzero(np.append(breaks, STOP) == STOP)
    rows = np.searchsorted(bounds, at, "right")
    starts, stops = (
        np.maximum(at - _WINDOW, bounds[rows - 1]),
        np.minimum(at + _WINDOW + 1, bounds[rows]),
    )
    steps = np.round(16 * own.clip(-2, None)).astype(
        np.int64
    )  # Whole numbers add alike in any batch.
    sums = offsets_of(steps)
    formality = (sums[stops] - sums[starts] - steps[at]) / 16 / (stops - starts + 1)
    raised = own.copy()
    gains = np.clip(_FORMAL_GAIN * (formality - _USUAL_FORMALITY), 0, _MOST_GAIN)
    raised[at] = np.minimum(own[at] + gains, 0)
    return raised


@tight_kernel
def _carry(odds: float, switch: float) -> float:
    return ((1 - switch) * odds + switch) / (switch * odds + 1 - switch)


@tight_kernel
def _forward_backward(own: np.ndarray, switches: np.ndarray, odds: np.ndarray) -> None:
    carried = 1.0
    for at in range(len(own)):
        odds[at] = carried = _carry(carried, switches[at]) * own[at]
    carried = 1.0
    for at in range(len(own) - 1, -1, -1):
        odds[at] *= carried
        carried = _carry(carried * own[at], switches[at])


def odds_in_context(own: np.ndarray, breaks: np.ndarray, firsts: np.ndarray) -> np.ndarray:
    """Log odds for each token. The tokens at `firsts` owe nothing to those before them."""
    switches, odds = np.append(SWITCH_CHANCES[breaks], 0), np.empty(len(own))
    switches[firsts] = 0.5
    _forward_backward(np.exp(own, dtype=np.float64), switches, odds)
    return np.log(odds).astype(np.float32)
