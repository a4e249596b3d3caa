"""Handing spelled output to the grammar pass, and fitting its changes to the pieces."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import number_keys
from dial2msa.arrays.memo import span_keys
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import reduce_rows
from dial2msa.decode.constraints.wording import FREE, NAME, QUANTITY, TERM
from dial2msa.decode.labels import CAREFUL, Labels
from dial2msa.decode.source import MAX_SEGMENT_WORDS, PAUSE, Source
from dial2msa.grammar import words as w
from dial2msa.grammar.gaps import REACH, closing_hints, opening_hints
from dial2msa.grammar.parse import Draft
from dial2msa.grammar.revise import revise
from dial2msa.grammar.source import read_source_words
from dial2msa.morphology.features import MARKS
from dial2msa.text.passage import Passage, slices
from dial2msa.text.varieties import GROUPS

MSA_ODDS = 5.5  # A copied word that is surer to be MSA stays as it is.
_LINE_ODDS = 7.0
_MAGHREBI = GROUPS.index("mgr")
_MARK_HINTS = {
    MARKS["participle"]: w.PARTICIPLE,
    MARKS["perfect"]: w.PAST,
    MARKS["imperfect"] | MARKS["present"] | MARKS["future"] | MARKS["modal"]: w.PRESENT,
    MARKS["present"] | MARKS["future"]: w.INDICATED,
    MARKS["nominal"]: w.NOT_VERBAL,
}


class Slots(NamedTuple):
    """The words of some pieces. A piece that writes nothing has an empty one."""

    letters: Ragged
    pieces: np.ndarray
    origins: np.ndarray  # the source token that each translates
    is_copy: np.ndarray
    is_fixed: np.ndarray
    firsts: np.ndarray  # the first source token of its piece
    lasts: np.ndarray
    places: np.ndarray  # the source token whose gap comes before its piece
    is_first: np.ndarray  # of its piece


class Revised(NamedTuple):
    order: np.ndarray  # of the slots
    pieces: np.ndarray  # the piece of each slot, in that order
    changed: np.ndarray  # slots
    texts: list[str]
    reasons: np.ndarray  # of each slot, before ordering


def _gap_hints(
    passage: Passage, starts: np.ndarray, stops: np.ndarray, read: Callable[[str], int]
) -> np.ndarray:
    numbers, firsts = number_keys(span_keys(passage.codes, starts, stops))
    gaps = slices(passage.text, starts[firsts], stops[firsts])
    return np.fromiter(map(read, gaps), np.int64)[numbers]


def _boundaries(source: Source, firsts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The hints of the gaps around the clauses that start at these tokens."""
    tokens, passage = source.tokens, source.passage
    pauses = np.append(np.flatnonzero(tokens.breaks >= PAUSE), len(tokens.breaks))
    stops = tokens.starts[firsts]
    starts = np.maximum(tokens.gap_starts[firsts], stops - REACH)
    openings = _gap_hints(passage, starts, stops, opening_hints)
    nexts = pauses[np.searchsorted(pauses, firsts, "right")]
    starts = tokens.stops[nexts - 1]
    stops = passage.lines[np.searchsorted(passage.lines, starts, "right")] - 1
    # The next token may be of another version of the line, which starts earlier.
    following = np.append(tokens.starts, stops.max())[nexts]
    stops = np.minimum(
        np.where(following >= starts, following, stops), stops.clip(None, starts + REACH)
    )
    closings = _gap_hints(passage, starts, stops, closing_hints)
    # A very long clause is cut, and the rules must not take a cut for its start or its end.
    openings[tokens.breaks[firsts] < PAUSE] = w.OPAQUE
    closings[nexts - firsts > MAX_SEGMENT_WORDS] = w.OPAQUE
    return openings, closings


def _clause_starts(source: Source, slots: Slots) -> np.ndarray:
    opens = slots.is_first & (source.tokens.breaks[slots.places] >= PAUSE)
    parts = slots.places - slots.places[opens][np.cumsum(opens) - 1]
    return opens | (np.diff(parts // MAX_SEGMENT_WORDS, prepend=0) != 0)


def _is_msa(source: Source, labels: Labels) -> np.ndarray:
    """The tokens that are surely MSA, and all of a careful line with such and no doubtful one."""
    is_careful = labels.spelling & CAREFUL == CAREFUL
    is_sure = labels.msa_odds > MSA_ODDS
    has_sure, is_settled = (
        reduce_rows(operation, source.lines._replace(values=flags))
        for operation, flags in (
            (np.maximum, labels.msa_odds > _LINE_ODDS),
            (np.minimum, labels.is_settled),
        )
    )
    return is_sure | (has_sure & is_settled)[source.lines.owners()] & is_careful


def _hints(
    source: Source, labels: Labels, marks: np.ndarray, slots: Slots
) -> tuple[np.ndarray, np.ndarray]:
    hints, persons = read_source_words(source.types)
    for mark, hint in _MARK_HINTS.items():
        hints |= hint * (marks & mark > 0)
    types = source.lines.values[slots.origins]
    kinds = source.tokens.kinds[slots.origins] * slots.is_fixed
    is_msa = (slots.is_copy | (kinds == QUANTITY)) & _is_msa(source, labels)[slots.origins]
    own = w.FROZEN * (is_msa | (kinds == TERM) | (kinds == NAME)) | w.NAMED * (kinds == NAME)
    is_changed = ~slots.is_copy & ((kinds == FREE) | (kinds == TERM))
    own |= w.CHANGED * is_changed | w.ALONE * ((slots.firsts == slots.lasts) & ~slots.is_fixed)
    own |= w.WESTERN * (labels.groups[slots.origins] == _MAGHREBI)
    # A phrase may have moved the pronoun that shows a person; an owner stays with its particle.
    shown = (persons * (hints & w.POSSESSIVE == 0))[source.lines.values]
    persons = np.where(
        hints[types] & w.POSSESSIVE, persons[types], shown[slots.firsts] | shown[slots.lasts]
    )
    return hints[types] | own, persons


def _new_order(clauses: np.ndarray, live: np.ndarray) -> np.ndarray:
    """`live` are in their new order. Any other slot follows the live one that it followed."""
    at, ranks = np.arange(len(clauses)), np.full(len(clauses), -1)
    ranks[live] = np.sort(live)
    leaders = np.maximum.accumulate(np.where(ranks >= 0, at, 0))
    is_led = (ranks[leaders] >= 0) & (clauses[leaders] == clauses)
    return np.argsort(np.where(is_led, ranks[leaders], at), kind="stable")


def _regroup(pieces: np.ndarray, clauses: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A piece that a move has parted keeps its largest part. The others join a neighbour."""
    starts = np.flatnonzero(np.diff(pieces, prepend=-1))
    owners, sizes, at = pieces[starts], np.add.reduceat(weights, starts), np.arange(len(starts))
    ranked = np.lexsort((-sizes, owners))
    is_main = np.zeros(len(starts), bool)
    is_main[ranked[np.diff(owners[ranked], prepend=-1) > 0]] = True
    before = np.maximum.accumulate(np.where(is_main, at, 0))
    after = np.minimum.accumulate(np.where(is_main, at, at[-1])[::-1])[::-1]
    is_led = is_main[before] & (clauses[starts[before]] == clauses[starts])
    return np.repeat(owners[np.where(is_led, before, after)], np.diff(starts, append=len(pieces)))


def unrevised(slots: Slots) -> Revised:
    at = np.arange(len(slots.pieces))
    return Revised(at, slots.pieces, at[:0], [], np.zeros_like(at))


def revise_slots(source: Source, labels: Labels, marks: np.ndarray, slots: Slots) -> Revised:
    """`marks` are morphology's, of the source's types. Clauses of plain MSA are passed over."""
    hints, persons = _hints(source, labels, marks, slots)
    opens = _clause_starts(source, slots)
    clauses, has_letters = np.cumsum(opens) - 1, slots.letters.lengths() > 0
    is_read = has_letters | (hints & w.POSSESSIVE > 0)
    is_open = np.bincount(clauses, is_read & (hints & w.FROZEN == 0)) > 0
    at = np.flatnonzero(is_read & is_open[clauses])
    if not len(at):
        return unrevised(slots)
    numbers = (np.cumsum(is_open) - 1)[clauses[at]]
    gaps = _boundaries(source, slots.places[opens][is_open])
    columns = slots.letters.take(at), hints[at], persons[at], slots.pieces[at], numbers
    revision = revise(Draft(*columns, *gaps))
    revised = unrevised(slots)._replace(changed=at[revision.changed], texts=revision.texts)
    revised.reasons[at] = revision.reasons
    if (np.diff(revision.order) > 0).all():
        return revised
    order = _new_order(clauses, at[revision.order])
    pieces = _regroup(slots.pieces[order], clauses, has_letters[order].astype(np.int64))
    return revised._replace(order=order, pieces=pieces)
