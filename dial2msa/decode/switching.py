"""Code-switching: what each spelling says by itself, of its variety and of its need to change."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING, combine, combine_each, find_all, hash_rows
from dial2msa.arrays.network import Network
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.vetting import BestReadings
from dial2msa.decode.words import IN_DIALECT, IN_MSA, NO_OBJECT, TAGGED, Words
from dial2msa.dialects.identify import Identifier, affix_slots, hashed_slots, word_votes
from dial2msa.grammar.tagger import tag_words
from dial2msa.grammar.tags import NAME
from dial2msa.text.variants import has_hamza

# Where a word can stand: in dialect, whose translator changed it or kept it; or in MSA.
USES = CHANGED, KEPT, IN_MSA_TEXT = range(3)
# Writers of dialect borrow any MSA word, so none says much by itself.
_LEAST_ODDS, _MOST_ODDS = -14.0, 3.0
_BENEFIT_OF_DOUBT = 0.6
_COST_STEPS = 3, 6, 8, 10
_NO_READING_COST = 4.0
_PLAIN_HINTS = "kinds", "reading", "zipf", "as_msa", "rule", "is_foreign", "cost"
# The classifier's features beside the affixes. Each joins some columns of `switch_slots`.
_HINTS = (
    *("changed in_msa", "kept in_msa", "spelled_changed spelled_msa", "spelled_kept spelled_msa"),
    *("lean ever_msa", "lean kinds", "kinds zipf", "as_msa ever_changed ever_kept ever_msa"),
    *("kinds reading", "reading ever_changed ever_msa", "rule is_read", "is_foreign cost size"),
)


class SwitchModel(NamedTuple):
    """A level is a count on a log scale, with a column for each of USES."""

    classifier: Identifier  # of a spelling's USES
    word_levels: np.ndarray  # (words, USES) uint8
    lookup: np.ndarray  # index from the hash of a word as it is spelled to its row
    spelling_levels: np.ndarray  # (spellings + 1, USES) uint8; the last is for MISSING
    network: Network  # of `edits`


class SpelledWords(NamedTuple):
    """What is known of some spellings, but for their counts."""

    ids: np.ndarray
    affixes: np.ndarray  # slots
    sizes: np.ndarray
    kinds: np.ndarray  # what the lexicons say, hashed
    as_msa: np.ndarray  # 0 if it is no MSA word, -1 if it is a misspelled one, else how rare
    zipf: np.ndarray
    is_foreign: np.ndarray  # neither MSA nor dialect, as far as is known; so often a name
    has_hamza: np.ndarray
    is_no_object: np.ndarray  # as MSA, or else by the first word of its best reading
    may_be_relative: np.ndarray  # الي without its hamza
    cost: np.ndarray  # of its best reading as dialect
    rule: np.ndarray
    reading: np.ndarray  # how cheap that is, and how much commoner its MSA


class WordFeatures(NamedTuple):
    """What a spelling brings to its own token and to those around it."""

    msa_odds: np.ndarray  # the log of how much likelier it is in MSA than in dialect
    edit_odds: np.ndarray  # and among the words that are changed than among the rest
    is_msa: np.ndarray
    is_misspelled: np.ndarray
    has_hamza: np.ndarray
    is_foreign: np.ndarray
    is_no_object: np.ndarray
    may_be_relative: np.ndarray
    shortness: np.ndarray
    rarity: np.ndarray
    reading_chance: np.ndarray
    was_changed: np.ndarray  # how often, in the training text
    was_msa: np.ndarray


def levels_of(counts: np.ndarray) -> np.ndarray:
    return np.ceil(1.5 * np.log2(1 + counts)).astype(np.uint8)


def describe_spellings(
    words: Words, spelled: Ragged, normalized: Ragged, best: BestReadings
) -> SpelledWords:
    ids, targets, cost, rule, _, listed = best
    zipf, flags, is_read = words.zipf[ids], words.flags[ids], cost < np.inf
    rarest = reduce_rows(np.minimum, targets._replace(values=words.zipf[targets.values]), 8)
    cost = np.where(is_read, cost, np.float64(_NO_READING_COST))
    gap = np.where(is_read, (rarest - zipf + 1).clip(0, 4), MISSING).astype(np.int64)
    heads = np.where(is_read, np.append(targets.values, MISSING)[targets.offsets[:-1]], MISSING)
    is_marked = hash_rows(*spelled) != hash_rows(*normalized)
    tags, with_hamza = tag_words(spelled), has_hamza(spelled)
    as_msa = np.where(
        tags.is_exact(), 1 + np.digitize(tags.costs(), _COST_STEPS), -1 * tags.is_known()
    )
    return SpelledWords(
        ids,
        affix_slots(spelled),
        spelled.lengths(),
        combine(flags & (IN_DIALECT | IN_MSA), is_marked, np.sign(as_msa)),
        as_msa,
        zipf,
        ~tags.is_known() & (flags & IN_DIALECT == 0) | (tags.kinds() == NAME),
        with_hamza,
        np.where(flags & TAGGED, flags, words.flags[heads]) & NO_OBJECT > 0,
        words.among(ids, "to") & ~with_hamza,
        cost,
        rule,
        combine((2 * cost).astype(np.int64), gap, listed),
    )


def switch_slots(words: SpelledWords, of_word: np.ndarray, of_spelling: np.ndarray) -> np.ndarray:
    """The classifier's features, given the levels of each word and of its spelling."""
    (changed, kept, in_msa), seen = of_word.T.astype(np.int64), np.minimum(of_word, 2).T
    columns = {
        **{name: getattr(words, name) for name in _PLAIN_HINTS},
        **dict(zip(("changed", "kept", "in_msa"), of_word.T, strict=True)),
        **dict(zip(("spelled_changed", "spelled_kept", "spelled_msa"), of_spelling.T, strict=True)),
        **dict(zip(("ever_changed", "ever_kept", "ever_msa"), seen, strict=True)),
        "lean": np.clip(changed - np.maximum(kept, in_msa), -9, 9),
        "is_read": words.as_msa != 0,
        "size": np.minimum(words.sizes, 7),
    }
    return np.hstack([words.affixes, hashed_slots(combine_each(columns, _HINTS))])


def levels_for(
    model: SwitchModel, spelled: Ragged, ids: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    rows = find_all(model.lookup, hash_rows(*spelled))
    return model.word_levels.take(ids, axis=0), model.spelling_levels.take(rows, axis=0)


def word_features(
    classifier: Identifier, words: SpelledWords, of_word: np.ndarray, of_spelling: np.ndarray
) -> np.ndarray:
    """(spellings, WordFeatures) float32."""
    scores = word_votes(classifier, switch_slots(words, of_word, of_spelling)) + classifier.biases
    changed, kept, in_msa = scores.T
    features = WordFeatures(
        np.clip(in_msa - np.logaddexp(changed, kept) + _BENEFIT_OF_DOUBT, _LEAST_ODDS, _MOST_ODDS),
        changed - np.logaddexp(kept, in_msa),
        words.as_msa > 0,
        words.as_msa < 0,
        words.has_hamza,
        words.is_foreign,
        words.is_no_object,
        words.may_be_relative,
        np.maximum(5 - words.sizes, 0),
        np.maximum(5 - words.zipf, 0),
        np.exp(-words.cost),
        of_word[:, CHANGED],
        of_word[:, IN_MSA_TEXT],
    )
    return np.stack(features, axis=1, dtype=np.float32, casting="unsafe")
