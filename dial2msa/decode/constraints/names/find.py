"""Deciding which words are names.

A listed name that is no word stays anywhere. Any other word stays if the weights of its cues, in
data/names/cues.tsv, sum to more than 0 for some kind of name that it may be.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import MISSING
from dial2msa.arrays.ragged import ranges, take
from dial2msa.decode.analyses import Analysis
from dial2msa.decode.constraints import gazetteer
from dial2msa.decode.constraints.gazetteer import HAS_ARTICLE, PROCLITICS, Matches, Stems
from dial2msa.decode.constraints.names import context
from dial2msa.decode.constraints.names import tables as t
from dial2msa.decode.constraints.names.words import IS_PLAIN, is_also_word, word_features
from dial2msa.decode.constraints.spelling import write_listed
from dial2msa.decode.constraints.wording import NAME, Constraints, Wording
from dial2msa.decode.tables import Tables

_LIKELY_SCORE = -2.3 * t.TENTHS  # Above it, a word is half a cue for its neighbours.
_IS_FA = np.array([each.kept == "ف" for each in PROCLITICS])


class _Cues(NamedTuple):
    """For each word, the cue that ends with it, starts with it, and holds it; or MISSING."""

    ends: np.ndarray
    starts: np.ndarray
    holds: np.ndarray
    found: Matches


class Weighed(NamedTuple):
    found: Matches  # the candidates
    scores: np.ndarray  # (candidates, KINDS); infinite where the lists leave no doubt
    features: t.Features
    beside: np.ndarray  # (candidates, SIDES): the cue on each side, or MISSING
    cues: Matches


def _on_side(found: Matches, side: int) -> Matches:
    is_used = np.count_nonzero(t.shipped_cues().weights[:, side], axis=1) > 0
    return take(found, np.flatnonzero(is_used[found.entries]))


def _find_cues(wording: Wording, stems: Stems) -> _Cues:
    found = gazetteer.find_entries(t.shipped_cues().gazetteer, wording, stems)
    sizes = wording.spellings().lengths()[wording.rows[found.starts]]
    found = take(found, np.flatnonzero(IS_PLAIN[found.proclitics] | (sizes > 3)))  # عام is no ع أم.
    ends, starts, holds = np.full((3, len(wording.rows)), MISSING)
    ends[found.stops[::-1] - 1] = found.entries[::-1]  # The longest wins.
    is_plain = IS_PLAIN[found.proclitics] | HAS_ARTICLE[found.proclitics]
    starts[found.starts[is_plain]] = found.entries[is_plain]
    around = _on_side(found, t.AROUND)
    held = ranges(around.starts, around.stops)
    holds[held.values] = around.entries[held.owners()]
    return _Cues(ends, starts, holds, found)


def _candidates(wording: Wording, stems: Stems, cues: _Cues) -> Matches:
    """The listed names, and the other words after a cue or a person's name."""
    names, weights = t.shipped_names(), t.shipped_cues().weights
    listed = gazetteer.outermost(gazetteer.find_entries(names.gazetteer, wording, stems))
    is_person = names.kinds[listed.entries, : t.PLACE].any(axis=1)
    is_cue = (weights[:, [t.BEFORE, t.PART], t.UNLISTED].max(axis=1) > 0)[cues.ends]
    is_cue[listed.stops[is_person & ~names.is_ambiguous[listed.entries]] - 1] = True
    is_cued = np.roll(is_cue, 1) & wording.is_joined & ~wording.typed.has_conjunction[wording.rows]
    is_cued[ranges(listed.starts, listed.stops).values] = False
    at = np.flatnonzero(is_cued)
    every = Matches(*map(np.append, listed, (at, at + 1, np.full_like(at, MISSING), 0 * at)))
    return take(every, np.argsort(every.starts, kind="stable"))


def _kinds(found: Matches) -> np.ndarray:
    """(candidates, KINDS). Only a brand takes the article, and ف before a place may be "in"."""
    kinds = t.shipped_names().kinds[found.entries] & (found.entries != MISSING)[:, None]
    kinds[:, t.UNLISTED] = found.entries == MISSING
    kinds[HAS_ARTICLE[found.proclitics], : t.BRAND] = False
    kinds[_IS_FA[found.proclitics], t.PLACE :] = False
    return kinds


def _cues_by_side(wording: Wording, found: Matches, cues: _Cues) -> np.ndarray:
    before = wording.beside(cues.ends + 1, found.starts, -1) * (found.proclitics == 0) - 1
    after = wording.beside(cues.starts + 1, found.stops - 1, 1) - 1
    return np.stack([before, before, after, cues.holds[found.starts]], axis=1)


def weigh_candidates(
    wording: Wording, stems: Stems, tables: Tables, analysis: Analysis
) -> Weighed | None:
    """`analysis` is of the distinct words."""
    cues = _find_cues(wording, stems)
    found = _candidates(wording, stems, cues)
    if not len(found.starts):
        return None
    kinds, own = _kinds(found), word_features(wording, found, tables, analysis)
    beside = _cues_by_side(wording, found, cues)
    weights = t.shipped_cues().weights
    scores = t.score(own) + sum(weights[:, x].take(beside[:, x], axis=0) for x in t.SIDES)
    scores[~is_also_word(found, own)] = np.inf
    scores[~kinds] = -np.inf

    best, as_person = scores.max(axis=1), scores[:, : t.PLACE].max(axis=1)
    standing = np.select(
        [np.maximum(as_person, scores[:, t.UNLISTED]) > 0, best > 0, as_person > _LIKELY_SCORE],
        [context.PERSON, context.OTHER_NAME, context.LIKELY_PERSON],
    )
    flags = tables.words.flags[analysis.shapes.ids]
    around = context.context_features(wording, found, analysis, flags, standing)
    return Weighed(found, scores + t.score(around), own | around, beside, cues.found)


def find_names(
    wording: Wording, stems: Stems, tables: Tables, analysis: Analysis
) -> Iterator[Constraints]:
    if not (weighed := weigh_candidates(wording, stems, tables, analysis)):
        return
    names = take(weighed.found, np.flatnonzero(weighed.scores.max(axis=1) > 0))
    if not len(names.starts):
        return
    yield write_listed(wording, names, NAME, t.shipped_names().spellings, names.entries)

    # Some cues belong to the name, as عم does in عم محمد.
    parts, is_named = _on_side(weighed.cues, t.PART), np.zeros(len(wording.rows) + 1, bool)
    is_named[names.starts] = wording.is_joined[names.starts] & (names.proclitics == 0)
    parts = take(parts, np.flatnonzero(is_named[parts.stops]))
    yield write_listed(wording, parts, NAME, t.shipped_cues().spellings, parts.entries)
