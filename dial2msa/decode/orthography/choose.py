"""Choosing each word's spelling by how its writer types, and by the words and tags beside it."""

import numpy as np

from dial2msa.arrays.hashing import hash_rows
from dial2msa.arrays.ragged import Ragged, row_ranges
from dial2msa.arrays.ranking import reduce_rows, top_in_rows
from dial2msa.decode.orthography.spellings import KnownSpellings
from dial2msa.decode.orthography.tags import BOUNDARY, affinities
from dial2msa.text.spelling import context_lifts
from dial2msa.text.writers import typing_chances, writer_chances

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
    (variants, listed, priors, traits, tags), words = choices.values, choices.owners()
    typed = letters.take(words)
    priors = priors + np.nan_to_num(trust)[words] * (hash_rows(*typed) == hash_rows(*variants))
    chances = np.exp(typing_chances(typed, variants) * is_typed[words, None] + priors[:, None])
    evidence = np.log(reduce_rows(np.add, choices._replace(values=chances)))

    at = np.flatnonzero(choices.lengths()[tokens] > 1)
    writers = writer_chances(lines._replace(values=evidence[tokens]), at)
    rivals = row_ranges(choices.offsets, tokens[at])
    rows, owners = rivals.values, rivals.owners()
    scores = np.log((chances[rows] * writers[owners]).sum(axis=1))
    of_list = rivals._replace(values=listed[rows])
    scores += context_lifts(spelling.learned, lines, letters, cues, at, of_list) @ _CONTEXT_WEIGHTS
    scores += (traits[rows] * leanings[at[owners]]).sum(axis=1)
    chosen = choices.offsets[tokens]
    chosen[at] = rows[_best(scores, rivals.offsets)]

    # Each neighbour stands as it would be spelled without the tags.
    opens, around, places = np.append(pauses, True), np.append(tags[chosen], BOUNDARY), at[owners]
    opens[lines.offsets] = True
    before = np.where(opens[places], BOUNDARY, around[places - 1])
    after = np.where(opens[places + 1], BOUNDARY, around[places + 1])
    scores += _TAG_WEIGHT * (affinities(before, tags[rows]) + affinities(tags[rows], after))
    chosen[at] = rows[_best(scores, rivals.offsets)]
    return variants.take(chosen)
