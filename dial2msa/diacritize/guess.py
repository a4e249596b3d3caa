"""Vowellings for rare and unseen words, by a beam search through their letters.

Half of a text's words may need it. So unlike `search.beam` it builds no lattice and no graph: it
reads the classifier's scores as they are, and finds the best paths while a word is at hand.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import extend_hash
from dial2msa.arrays.intrinsics import trailing_zeros
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import keep_best
from dial2msa.diacritize.classifier import STEP
from dial2msa.diacritize.text import Words
from dial2msa.diacritize.units import LABELS
from dial2msa.lm.automaton import END, Automaton, advance

_GUESSES, _BEAM = 10, 8
_LETTER_MARGIN, _WORD_MARGIN = 6.0, 6.0
_REACH = 4.2  # A step that is expected farther behind is not scored.
_LONGEST_WORD = 20  # A longer run of letters gets one guess.
_REMEMBERED_STEPS = 1 << 14
_NONE = -1
_END_SCORES = np.zeros(1, np.int16)

_STEP = np.dtype([("key", "i8"), ("score", "f4"), ("state", "i4")])
# The best way to a history: from `tail`, a node of the letter before. `rival` starts a list of the
# other ways, which are kept apart.
_WAY = np.dtype([("score", "f8"), ("state", "i4"), ("unit", "i4"), ("tail", "i4"), ("rival", "i4")])
# A guess that takes another way to letter `at`, and from there on is like guess `parent`.
_DETOUR = np.dtype([("score", "f8"), ("parent", "i8"), ("at", "i4"), ("tail", "i4")])


class _Work(NamedTuple):
    steps: np.ndarray
    nodes: np.ndarray  # (letters + 2, beam) ways
    fresh: np.ndarray  # The ways to the current letter,
    scores: np.ndarray  # and their scores.
    best: np.ndarray  # (beam,)
    rivals: np.ndarray
    detours: np.ndarray  # (guesses + 1,) best first


class Guesses(NamedTuple):
    forms: Ragged  # uint16
    scores: np.ndarray  # of the classifier and the letter model together
    counts: np.ndarray  # (tokens,)


@tight_kernel
def _advance(model: Automaton, steps: np.ndarray, state: int, unit: int) -> tuple[float, int]:
    """Words that start alike take the same steps, and each step backs off several times."""
    key = extend_hash(int64(state) << 16, unit)
    step = steps[key & (_REMEMBERED_STEPS - 1)]
    if step.key != key:
        step.key = key
        step.score, step.state = advance(model, state, unit)
    return step.score, step.state


@tight_kernel
def _extend(
    model: Automaton, work: _Work, at: int, bare: int, scores: np.ndarray, counts: tuple
) -> tuple[int, int]:
    """Find the nodes after a letter. Takes and returns the numbers of nodes and of rivals."""
    (count, rivals), fresh, size, top = counts, work.fresh, int64(0), -np.inf
    best, labels = scores[0], 0
    for score in scores:
        best = max(best, score)
    for label in range(len(scores)):
        labels |= (scores[label] >= best - int(_LETTER_MARGIN / STEP)) << label
    while labels:
        label, labels, first, hope = trailing_zeros(labels), labels & (labels - 1), size, -np.inf
        for tail in range(count):
            node = work.nodes[at, tail]
            if tail and node.score + hope < top - _REACH:
                break
            fit, state = _advance(model, work.steps, node.state, bare + label)
            gain, way = STEP * scores[label] + fit, fresh[size]
            way.score, way.tail, way.rival = node.score + gain, tail, _NONE
            way.state, way.unit = state * (bare != END), bare + label
            hope, top, same = max(hope, gain), max(top, way.score), first
            while fresh[same].state != way.state:
                same += 1
            if same == size:
                size += 1
            else:
                other = fresh[same]
                if way.score > other.score:
                    way.score, other.score = other.score, way.score
                    way.tail, other.tail = other.tail, way.tail
                if at <= _LONGEST_WORD:
                    way.rival, other.rival = other.rival, rivals
                    work.rivals[rivals], rivals = way, rivals + 1
            work.scores[same] = fresh[same].score
    count = keep_best(work.scores, int64(0), size, _WORD_MARGIN, work.best)
    for rank in range(count):
        work.nodes[at + 1, rank] = fresh[work.best[rank]]
    return count, rivals


@tight_kernel
def _trace(work: _Work, size: int, found: Guesses, first: int) -> int:
    """Write the best paths as the forms from `first` on, and return their number.

    Each is traced back from its detour, and the rivals that it passes are further detours.
    """
    (units, offsets), detours, count, done = found.forms, work.detours, 1, 0
    detours[0].score, detours[0].at, detours[0].tail = work.nodes[size + 1, 0].score, size + 1, 0
    floor = detours[0].score - _WORD_MARGIN if size <= _LONGEST_WORD else np.inf
    while done < count:
        own, start, tail = detours[done], offsets[first + done], detours[done].tail
        found.scores[first + done], offsets[first + done + 1] = own.score, start + size
        for at in range(own.at, size):
            units[start + at] = units[offsets[own.parent] + at]
        for at in range(own.at, 0, -1):
            node = work.nodes[at, tail]
            rival, tail = node.rival, node.tail
            if at <= size:
                units[start + at - 1] = node.unit
            while rival != _NONE:
                way, rank = work.rivals[rival], count
                score, rival = own.score - (node.score - way.score), way.rival
                if score >= floor:
                    while detours[rank - 1].score < score:
                        detours[rank], rank = detours[rank - 1], rank - 1
                    new, count = detours[rank], min(count + 1, _GUESSES)
                    new.score, new.parent, new.at, new.tail = score, first + done, at - 1, way.tail
        done += 1
    return count


@tight_kernel
def _guess(
    model: Automaton, words: Words, scores: Ragged, tokens: np.ndarray, work: _Work, found: Guesses
) -> None:
    work.nodes[0, 0].score, work.nodes[0, 0].state, form = 0.0, model.starts[0], int64(0)
    for token in tokens:
        first, start = words.units.offsets[words.rows[token]], scores.offsets[token]
        size, counts = scores.offsets[token + 1] - start, (int64(1), int64(0))
        for at in range(size + 1):
            bare, own = int64(END), _END_SCORES
            if at < size:
                bare = int64(words.units.values[first + at]) // LABELS * LABELS
                own = scores.values[start + at]
            counts = _extend(model, work, at, bare, own, counts)
        found.counts[token] = _trace(work, size, found, form)
        form += found.counts[token]


def guess(letter_model: Automaton, words: Words, scores: Ragged, tokens: np.ndarray) -> Guesses:
    """The likeliest forms of these tokens, in their order. `scores` is the classifier's."""
    lengths = scores.lengths()[tokens]
    work = _Work(
        np.zeros(_REMEMBERED_STEPS, _STEP),
        np.empty((lengths.max(initial=0) + 2, _BEAM), _WAY),
        np.empty(LABELS * _BEAM, _WAY),
        np.empty(LABELS * _BEAM),
        np.empty(_BEAM, np.int64),
        np.empty(LABELS * _BEAM * (_LONGEST_WORD + 1), _WAY),
        np.empty(_GUESSES + 1, _DETOUR),
    )
    units, room = np.empty(_GUESSES * lengths.sum(), np.uint16), _GUESSES * len(tokens)
    offsets, counts = np.zeros(room + 1, np.int64), np.zeros(len(words.rows), np.int64)
    found = Guesses(Ragged(units, offsets), np.empty(room), counts)
    _guess(letter_model, words, scores, tokens, work, found)
    count = counts.sum()
    forms = Ragged(units[: offsets[count]], offsets[: count + 1])
    return Guesses(forms, found.scores[:count], counts)
