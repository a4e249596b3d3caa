"""Language models as one table that the decoder walks, word by word.

A state is the longest end of the history that can still change a score, as in KenLM. Its number
is the row of its header, and its arcs follow in a small hash table of their own, so that most
states lie in one or two cache lines. A model's first state is the empty history, whose arcs are
indexed by word.

              KEY               SCORE                TARGET
    header    number of slots   log10 back-off       the state of the next shorter history
    arc       word              log10 probability    the state after the word
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.io.errors import InputError
from dial2msa.io.storage import freeze
from dial2msa.lm.ngrams import MARKERS, NgramModel, Ngrams

UNKNOWN, END, _START = -1, -2, -3
_FREE = -4
_KEY, _SCORE, _TARGET = range(3)
_WORD_ZERO = 1 - _START  # The arc of word w from the empty history is this far past it, plus w.
_MAX_FULL_SLOTS = 4  # So few arcs are scanned in full, and need no free slot between them.
_MULTIPLIER, _LOW_HALF = 0x61C88647, 0xFFFFFFFF


class Automaton(NamedTuple):
    table: np.ndarray  # (rows, 3) int32; a score is the bits of a float32
    roots: np.ndarray  # (models + 1,) int32, each model's empty history, then the table's end
    starts: np.ndarray  # (models,) int32, the state after <s>


@tight_kernel
def _score_at(table: np.ndarray, row: int) -> float:
    return np.int32(table[np.uint32(row), _SCORE]).view(np.float32)  # type: ignore[return-value]


@tight_kernel
def _find_arc(table: np.ndarray, state: int, word: int) -> int:
    """The row of the word's arc, else a free row where it belongs, else 0."""
    slots = table[np.uint32(state), _KEY]
    slot = (((word * _MULTIPLIER) & _LOW_HALF) * slots) >> 32
    for _ in range(slots):
        key = table[np.uint32(state + 1 + slot), _KEY]
        if key == word or key == _FREE:  # noqa: SIM109
            return state + 1 + slot
        slot = slot + 1 if slot + 1 < slots else 0
    return 0


@tight_kernel
def _follow(table: np.ndarray, root: int, state: int, word: int) -> tuple[float, int]:
    """Back off until a state has an arc for the word, which the model must know."""
    score, arc = np.float32(0), root + _WORD_ZERO + word
    while state != root:
        row = _find_arc(table, state, word)
        if row and table[np.uint32(row), _KEY] == word:
            arc = row
            break
        score += _score_at(table, state)
        state = table[np.uint32(state), _TARGET]
    return score + _score_at(table, arc), table[np.uint32(arc), _TARGET]  # type: ignore[return-value]


@tight_kernel
def knows(automaton: Automaton, model: int, word: int) -> bool:
    table, root = automaton.table, automaton.roots[model]
    if word < 0:
        return word == END
    return word - _START < table[root, _KEY] and table[root + _WORD_ZERO + word, _KEY] == word


@tight_kernel
def advance(automaton: Automaton, state: int, word: int) -> tuple[float, int]:
    """The log10 probability of a word or END, and the next state. Other ids score as <unk>."""
    model = 0
    while state >= automaton.roots[model + 1]:
        model += 1
    known = np.int64(word if knows(automaton, model, word) else UNKNOWN)
    return _follow(automaton.table, automaton.roots[model], np.int32(state), known)  # type: ignore[arg-type]


@tight_kernel
def _score_each(automaton: Automaton, model: int, sentences: Ragged, scores: np.ndarray) -> None:
    for row in range(len(scores)):
        state, stop = automaton.starts[model], sentences.offsets[row + 1]
        for at in range(sentences.offsets[row], stop + 1):
            score, state = advance(automaton, state, sentences.values[at] if at < stop else END)
            scores[row] += score


def score_sentences(automaton: Automaton, model: int, sentences: Ragged) -> np.ndarray:
    """The log10 probability of each sentence of shared ids, with its end."""
    scores = np.zeros(sentences.row_count())
    _score_each(automaton, model, sentences, scores)
    return scores


@tight_kernel
def _add_arcs(
    table: np.ndarray, root: int, sources: np.ndarray, arcs: Ngrams, states: np.ndarray
) -> None:
    """Add the n-grams of one order, given those below. `states` is 0 for one that is no state."""
    for row in range(len(states)):
        source, word = sources[arcs.contexts[row]], np.int64(arcs.words[row])
        if source == root:
            arc, target = root + _WORD_ZERO + word, root
        else:
            arc = _find_arc(table, source, word)  # type: ignore[arg-type,assignment]
            target = _follow(table, root, table[source, _TARGET], word)[1]  # type: ignore[arg-type]
        if states[row]:
            table[states[row], _SCORE] = np.float32(arcs.backoffs[row]).view(np.int32)
            table[states[row], _TARGET] = target
            target = states[row]
        table[arc, _KEY], table[arc, _TARGET] = word, target
        table[arc, _SCORE] = np.float32(arcs.scores[row]).view(np.int32)


def _with_shared_ids(model: NgramModel, word_ids: np.ndarray) -> list[Ngrams]:
    """The n-grams whose words all have ids. Of words that share an id, the likeliest has it."""
    ids = np.array(word_ids, np.int32)
    ids[: len(MARKERS)] = UNKNOWN
    ranked = np.argsort(-model.ngrams[0].scores, kind="stable")
    wanted = np.zeros(len(ids), bool)
    wanted[ranked[np.unique(ids[ranked], return_index=True)[1]]] = True
    wanted &= ids >= 0
    ids[: len(MARKERS)], wanted[: len(MARKERS)] = (UNKNOWN, _START, END), True
    if not wanted.all():
        longer = [np.ones(len(ngrams.words), bool) for ngrams in model.ngrams[1:]]
        model, ids = model.select([wanted, *longer]), ids[wanted]
    return [ngrams._replace(words=ids[ngrams.words]) for ngrams in model.ngrams]


def _state_sizes(levels: list[Ngrams]) -> list[np.ndarray]:
    """The rows taken by the empty history, then by the state of each n-gram: 0 if it needs none."""
    sizes = [np.array([_WORD_ZERO + int(levels[0].words.max()) + 1])]
    for ngrams, longer in pairwise(levels):
        arcs = np.bincount(longer.contexts, minlength=len(ngrams.words))
        slots = np.where(arcs > _MAX_FULL_SLOTS, 2 * arcs, arcs)
        sizes.append(slots + ((arcs > 0) | (ngrams.backoffs != 0)))
    return [*sizes, np.zeros(len(levels[-1].words), np.int8)]


def _check_size(rows: int) -> None:
    if rows > np.iinfo(np.int32).max:
        raise InputError("the language models hold too many n-grams; prune them")


def build_automaton(models: Sequence[NgramModel], word_ids: Sequence[np.ndarray]) -> Automaton:
    """`word_ids[m][i]` is the id by which callers know `models[m].words[i]`, or -1 to omit it."""
    levels = [_with_shared_ids(model, ids) for model, ids in zip(models, word_ids, strict=True)]
    sizes = list(map(_state_sizes, levels))
    roots = np.cumsum([0, *(sum(part.sum() for part in parts) for parts in sizes)])
    _check_size(roots[-1])
    table = np.full((roots[-1], 3), _FREE, np.int32)
    for root, model_levels, model_sizes in zip(roots.tolist(), levels, sizes, strict=False):
        states, free = [], root
        for size in model_sizes:
            is_state, rows = size > 0, free + np.cumsum(size) - size
            table[rows[is_state], _KEY] = size[is_state] - 1
            states.append((rows * is_state).astype(np.int32))
            free += size.sum()
        for ngrams, sources, own in zip(model_levels, states, states[1:], strict=False):
            _add_arcs(table, np.int32(root), sources, ngrams, own)  # type: ignore[arg-type]
    starts = table[roots[:-1] + _WORD_ZERO + _START, _TARGET]
    return freeze(Automaton(table, roots.astype(np.int32), starts))


def join_automata(first: Automaton, second: Automaton) -> Automaton:
    """The models of the one, and then those of the other."""
    shift, table = first.roots[-1], np.concatenate([first.table, second.table])
    _check_size(len(table))
    targets = table[shift:, _TARGET]
    np.add(targets, shift, out=targets, where=targets != _FREE)
    roots = np.append(first.roots, second.roots[1:] + shift)
    return freeze(Automaton(table, roots, np.append(first.starts, second.starts + shift)))
