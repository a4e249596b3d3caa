"""Morphology's proposals, judged by the MSA lexicon, which knows more than a word list does."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.decode.words import ENDING, IN_MSA, JUSSIVE, MAY_NEGATE, TAGGED, Words
from dial2msa.grammar import tags as t
from dial2msa.grammar.tagger import tag_words
from dial2msa.morphology.propose import MAX_PROPOSALS, Proposals, Readings, has_suffix, propose
from dial2msa.morphology.tables import Morphology
from dial2msa.text.letters import YA

Reader = Callable[[Ragged], Readings]

# What a guessed stem gains if it turns a word that is not MSA into MSA, and loses if it gives none.
_KNOWN_GAIN, _UNKNOWN_COST = 0.3, 0.7
_INTRANSITIVE_COST, _MOOD_COST, _SAYING_GAIN = 1.0, 1.5, 1.1
_RARE_ZIPF, _RARE_JOINED_ZIPF = 3.5, 4.5
_SURE_COST, _UNSURE_COST = 1.1, 1.8


class BestReadings(NamedTuple):
    """Of each word. One that has no reading costs infinity, has no targets, and is else MISSING."""

    ids: np.ndarray  # of the word itself
    targets: Ragged
    cost: np.ndarray
    rule: np.ndarray
    groups: np.ndarray
    from_lexicon: np.ndarray


def best_readings(words: Words, letters: Ragged, proposals: Ragged) -> BestReadings:
    found, at = proposals.values, np.flatnonzero(proposals.lengths())
    rows, *columns = np.full((4, letters.row_count()), MISSING)
    rows[at] = best = proposals.offsets[at]
    for column, own in zip(columns, (found.rule, found.groups, found.from_lexicon), strict=True):
        column[at] = own[best]
    costs = np.append(found.cost, np.float32(np.inf))[rows]
    return BestReadings(words.ids(letters), found.targets.take(rows), costs, *columns)


def best_costs(proposals: Ragged) -> np.ndarray:
    """Of each word's cheapest reading; infinite if it has none."""
    return reduce_rows(np.minimum, proposals._replace(values=proposals.values.cost), np.inf)


def is_msa(words: Words, letters: Ragged) -> np.ndarray:
    """Whether the MSA tagger can read each normalised word."""
    ids = words.ids(letters)
    found, unlisted = words.flags[ids] & TAGGED > 0, np.flatnonzero(ids == words.unknown())
    if len(unlisted):
        found[unlisted] = tag_words(letters.take(unlisted)).is_known()
    return found


def _with_unfit_ending(words: Words, targets: Ragged, of_msa: np.ndarray) -> np.ndarray:
    """A form that no list has may not replace an MSA word, and its host must take a pronoun."""
    at = np.flatnonzero(words.flags[targets.values] & ENDING)
    if not len(at):
        return at
    kinds = tag_words(words.vocabulary.letters.take(targets.values[at - 1])).kinds()
    rows = targets.owners()[at]
    return rows[of_msa[rows] | (kinds & (t.TRANSITIVE | t.NOUN) == 0)]


def _syntax_costs(morphology: Morphology, words: Words, found: Proposals) -> np.ndarray:
    """For a pronoun on a verb that takes none, as غضبني, and a long stem after لم, as لم يقول.

    Only verbs of saying often merge their ل with a dative's: يقولها, but not يعملها.
    """

    def has(values: np.ndarray) -> np.ndarray:
        return reduce_rows(np.maximum, found.targets._replace(values=values))

    ids, (codes, offsets) = found.targets.values, words.vocabulary.letters
    flags = words.flags[ids]
    is_odd = has_suffix(morphology, found.rule, "object suffix") & has(
        flags & (TAGGED | IN_MSA) == 0
    )
    follows_lam = np.append(False, words.among(ids, "lam"))
    follows_lam[found.targets.offsets] = False  # That one would end another reading.
    is_long = follows_lam[:-1] & (flags & (TAGGED | JUSSIVE) == TAGGED)
    is_long[is_long] = codes[offsets[ids[is_long] + 1] - 1] != ord(YA)  # A feminine may end so.
    is_said = has_suffix(morphology, found.rule, "dative suffix after l")
    is_said &= has(words.among(ids, "saying"))
    costs = np.where(found.from_lexicon, _INTRANSITIVE_COST * is_odd, _MOOD_COST * has(is_long))
    return costs - _SAYING_GAIN * is_said


def read_vetted(morphology: Morphology, words: Words, letters: Ragged) -> Readings:
    proposals, marks = propose(morphology, words.vocabulary, words.zipf, letters)
    found, owners = proposals.values, proposals.owners()
    of_msa, targets = is_msa(words, letters)[owners], found.targets
    is_known = targets._replace(values=words.flags[targets.values] & (TAGGED | IN_MSA) > 0)
    change = np.where(
        reduce_rows(np.minimum, is_known, True), -_KNOWN_GAIN * ~of_msa, _UNKNOWN_COST
    )
    change = change * ~found.from_lexicon + _syntax_costs(morphology, words, found)
    costs = np.maximum(found.cost + change, 0).astype(np.float32)
    kept = np.delete(np.arange(len(costs)), _with_unfit_ending(words, targets, of_msa))
    offsets = np.searchsorted(kept, proposals.offsets)
    order = kept[top_in_rows(Ragged(-costs[kept], offsets), MAX_PROPOSALS).values]
    return Readings(Ragged(take(found._replace(cost=costs), order), offsets), marks)


def dialect_chances(words: Words, letters: Ragged, best: BestReadings) -> np.ndarray:
    """Up to 1 for a rare word that is not MSA and has a good reading; 0 for any other."""
    ids, firsts, costs = best.ids, best.targets, best.cost
    chances = np.clip((_UNSURE_COST - costs) / (_UNSURE_COST - _SURE_COST), 0, 1)
    # A particle is so often joined to the next word, as in لايوجد, that the pair may be common.
    is_joined = (firsts.lengths() > 1) & (words.flags_of(firsts) & MAY_NEGATE > 0)
    limits = np.where(is_joined, _RARE_JOINED_ZIPF, _RARE_ZIPF)
    chances *= (words.zipf[ids] < limits) & (words.flags[ids] & IN_MSA == 0)
    at = np.flatnonzero(chances)
    chances[at] *= ~is_msa(words, letters.take(at))
    return chances
