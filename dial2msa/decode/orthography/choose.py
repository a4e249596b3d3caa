"""Choosing each word's spelling by how its writer types, and by the words and tags beside it."""

import numpy as np

from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.decode.orthography.tags import BOUNDARY, affinities
from dial2msa.text.spelling import context_lifts
from dial2msa.text.writers import writer_chances

_TAG_WEIGHT = 0.9
_CONTEXT_WEIGHTS = np.array([0.8, 0.6, 0.4, 1.1])  # Three of the neighbours, and the cue.


def _best(scores: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return top_in_rows(Ragged(scores, offsets), 1).values


def spell_output(
    spelling: KnownSpellings,
    lines: Ragged,
    letters: Ragged,
    trust: np.ndarray,
    cues: np.ndarray,
    pauses: np.ndarray,
    leanings: np.ndarray,
) -> Ragged:
    """The letters of each token in standard spelling, for lines of rows of `letters`.

    `trust` has a number for each row: NaN if nobody typed it, else a bonus for leaving it as typed.
    The rest have a row for each token: its cue as in training, whether it starts a clause, and
    what is `expected` of it.
    """
    tokens, is_typed = lines.values, ~np.isnan(trust)
    choices = spelling.find(letters, is_typed)
    (variants, listed, priors, traits, tags, is_own, typing), words = (
        choices.values,
        choices.owners(),
    )
    chances = typing * np.exp(priors + np.nan_to_num(trust)[words] * is_own)[:, None]
    likelihoods = reduce_rows(np.add, choices._replace(values=chances))
    chances /= likelihoods.take(words, axis=0)  # Only the rest of a line tells who typed a word.

    at = np.flatnonzero((choices.lengths() > 1)[tokens])
    rivals = row_ranges(choices.offsets, tokens[at])
    rows, places = rivals.values, at[rivals.owners()]
    writers = writer_chances(likelihoods, lines).take(lines.owners()[places], axis=0)
    scores = np.log(np.vecdot(chances.take(rows, axis=0), writers))
    of_list = rivals._replace(values=listed[rows])
    lifts = context_lifts(spelling.learned, lines, letters, cues, at, of_list)
    scores += np.vecdot(lifts, _CONTEXT_WEIGHTS)
    scores += np.vecdot(traits.take(rows, axis=0), leanings.take(places, axis=0))
    chosen = choices.offsets[tokens]
    chosen[at] = rows[_best(scores, rivals.offsets)]

    # Each neighbour stands as it would be spelled without the tags.
    opens, around = np.append(pauses, True), np.append(tags[chosen], BOUNDARY)
    opens[lines.offsets] = True
    before = np.where(opens[places], BOUNDARY, around[places - 1])
    after = np.where(opens[places + 1], BOUNDARY, around[places + 1])
    scores += _TAG_WEIGHT * (affinities(before, tags[rows]) + affinities(tags[rows], after))
    chosen[at] = rows[_best(scores, rivals.offsets)]
    return variants.take(chosen)
