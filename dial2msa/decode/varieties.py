"""The chance that a line is in each dialect group, or in MSA.

Two models vote for a word's group: naive Bayes over counts and the lexicon, which is good on rare
words, and a classifier of its letters, which reaches unseen ones. A word that is likely MSA tells
of the topic more than of the dialect, so its vote counts less. The constants were chosen on
text of other kinds than the training pairs; docs/quality.md says which.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import find_all, hash_rows
from dial2msa.arrays.loglinear import softmax
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.constraints.wording import FREE
from dial2msa.decode.source import Source
from dial2msa.dialects.identify import CLASSES, SLOTS, Identifier
from dial2msa.io.storage import freeze
from dial2msa.text.varieties import GROUPS

SAMPLE_WORDS = 25_000  # Counts are scaled to a text of this size.
_UNSEEN_COUNT, _ZIPF_OF_CERTAINTY = 0.1, 9
_COUNTS_WEIGHT, _COUNTS_DIALECT_WEIGHT, _LETTERS_DIALECT_WEIGHT = 0.5, 0.55, 0.85
# By group. Gulf and Levantine writers often use no word that is theirs alone, and Egyptians do.
PRIORS = np.array([-0.5, 0.55, -0.15, 0.5, -0.3], np.float32)
# By class. Words hide these letters: چان is read as the MSA كان, though it is most often Iraqi.
_REGIONAL_LETTERS = {
    "\N{ARABIC LETTER TCHEH}": (0.0, 1.5, 4.0, 0.0, 0.0, -5.0),
    "\N{ARABIC LETTER GAF}": (0.0, 1.5, 3.5, 0.0, 2.0, -5.0),
}
# The words of a line are not independent, so their sum is divided by this power of their number.
_GROUP_DAMPING = 0.3
# The log odds of MSA weigh those of the line's least MSA word, and the sum of all over the root
# of their number. That is capped, so that no length of MSA hides a word that is surely dialect.
_LEAST_WEIGHT, _SUM_WEIGHT, _MOST_SUM = 0.5, 0.47, 4.5
_LEAST_CHANCE = 1e-4


class GroupCounts(NamedTuple):
    lookup: np.ndarray  # index from the hash of a normalised word to its row
    counts: np.ndarray  # (words + 1, GROUPS) float32, in SAMPLE_WORDS; the last is for MISSING
    priors: np.ndarray  # (GROUPS,) float32


class Adaptation(NamedTuple):
    """What a user's labelled lines add to the scores of CLASSES. Without any, it has no column."""

    words: Identifier
    mixing: np.ndarray  # (CLASSES, CLASSES) float32, on the `evidence` of the chances so far


def no_adaptation() -> Adaptation:
    words = Identifier(np.zeros((SLOTS, 0), np.float32), np.zeros(0, np.float32))
    return freeze(Adaptation(words, np.zeros((0, 0), np.float32)))


def lexicon_support(proposals: Ragged) -> np.ndarray:
    """(words, GROUPS) from 0 to 1: how sure a reading each word has in each group."""
    found = proposals.values
    sureness = np.exp(-found.cost) * np.where(found.from_lexicon, np.float32(1), np.float32(0.5))
    bits = found.groups[:, None] >> np.arange(len(GROUPS), dtype=np.uint8) & 1
    return reduce_rows(np.maximum, proposals._replace(values=bits * sureness[:, None]))


def log_likelihoods(counts: np.ndarray, zipf: np.ndarray, support: np.ndarray) -> np.ndarray:
    """(words, GROUPS). Any group may use a word as often as Arabic at large does."""
    anywhere = SAMPLE_WORDS * 10 ** (zipf - _ZIPF_OF_CERTAINTY)
    return np.log(counts + support + anywhere[:, None] + _UNSEEN_COUNT)


def counted_votes(
    model: GroupCounts, letters: Ragged, zipf: np.ndarray, proposals: Ragged
) -> np.ndarray:
    counts = model.counts.take(find_all(model.lookup, hash_rows(*letters)), axis=0)
    return log_likelihoods(counts, zipf, lexicon_support(proposals))


def group_votes(by_counts: np.ndarray, by_letters: np.ndarray, msa_odds: np.ndarray) -> np.ndarray:
    """(words, GROUPS), what each word adds to the scores of its line."""
    if_dialect = (
        _COUNTS_DIALECT_WEIGHT * by_counts + _LETTERS_DIALECT_WEIGHT * by_letters[:, : len(GROUPS)]
    )
    votes = _COUNTS_WEIGHT * by_counts + if_dialect / (1 + np.exp(msa_odds))[:, None]
    return votes - votes[:, :1]


def letter_scores(source: Source, is_foreign: np.ndarray) -> np.ndarray:
    """(lines, CLASSES). MSA too has such letters in a word that `is_foreign`, given by spelling."""
    passage, tokens = source.passage, source.tokens
    scores = np.zeros((source.lines.row_count(), len(CLASSES)))
    for letter, weights in _REGIONAL_LETTERS.items():
        if letter in passage.text:
            places = np.flatnonzero(passage.codes == ord(letter))
            at = np.searchsorted(tokens.stops, places, "right")
            at = at[np.append(tokens.starts, len(passage.codes))[at] <= places]
            at = at[~is_foreign[tokens.spelled[at]] & (tokens.kinds[at] == FREE)]
            scores[np.searchsorted(source.lines.offsets, at, "right") - 1] += weights
    return scores


def line_chances(
    odds: Ragged, votes: np.ndarray, letters: np.ndarray, priors: np.ndarray
) -> np.ndarray:
    """(lines, CLASSES), from each token's own log odds of MSA and each line's sum of votes."""
    sizes = np.maximum(odds.lengths(), 1)
    groups = softmax(priors + votes / sizes[:, None] ** _GROUP_DAMPING + letters[:, :-1])
    total = np.minimum(reduce_rows(np.add, odds) / np.sqrt(sizes), _MOST_SUM)
    score = _LEAST_WEIGHT * reduce_rows(np.minimum, odds) + _SUM_WEIGHT * total
    msa = softmax(np.stack([score + letters[:, -1], np.zeros(len(score))], axis=1))
    return np.hstack([groups * msa[:, 1:], msa[:, :1]])


def evidence(chances: np.ndarray) -> np.ndarray:
    """Log chances, with a floor that labelled lines can overcome."""
    return np.log(chances + _LEAST_CHANCE)


def word_shares(lines: Ragged) -> np.ndarray:
    """(lines, 1), what the vote of each word counts for in an adaptation."""
    return 1 / np.sqrt(np.maximum(lines.lengths(), 1))[:, None]


def adapted(model: Adaptation, chances: np.ndarray, lines: Ragged, votes: np.ndarray) -> np.ndarray:
    """`votes` are each line's sum of those of `model.words`."""
    if not model.mixing.size:
        return chances
    # Not a matrix product, whose rounding would depend on the size of the batch.
    mixed = (evidence(chances)[:, :, None] * model.mixing).sum(axis=1)
    return softmax(mixed + model.words.biases + votes * word_shares(lines))
