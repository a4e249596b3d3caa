"""Beam search for the Arabic spellings of a word, along its letters and down the trie at once.

Stop 2i holds the hypotheses that have read i Latin letters, and stop 2i + 1 those that have then
written Arabic letters which nobody types. The trie only guides: a hypothesis may leave it.
"""

from typing import NamedTuple

import numpy as np

from dial2msa.arabizi.letters import Graphones, LetterModels
from dial2msa.arabizi.vocabulary import Trie
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import admit
from dial2msa.lm.automaton import END, Automaton, advance

_BEAM, _MARGIN = 32, 4.5
_GUIDE = 0.45  # The weight of the trie's shares beside the letter model.
_OFF_TRIE, _OFF_TRIE_SCORE = -1, -9.0
_SPACE = ord(" ")

# `banked` is the trie's score for the words that a hypothesis has finished, and `rank` its
# score with the trie's guidance.
_HYPOTHESIS = np.dtype(
    [(name, np.float64) for name in ("score", "banked", "rank")]
    + [(name, np.int32) for name in ("state", "node", "before", "graphone")]
)


class _Models(NamedTuple):
    graphones: Graphones
    joint: Automaton
    trie: Trie


class _Work(NamedTuple):
    kept: np.ndarray  # hypotheses, stop after stop
    stops: np.ndarray  # where those of each stop start
    new: np.ndarray  # hypotheses at the current stop
    ranks: np.ndarray  # theirs, side by side for `admit`
    best: np.ndarray  # (beam,) the best of those, in order


class Paths(NamedTuple):
    graphones: Ragged
    scores: np.ndarray  # log10 P(Latin, Arabic)
    offsets: np.ndarray  # (words + 1,) the paths of each


@tight_kernel
def _share(scores: np.ndarray, node: int) -> float:
    return _OFF_TRIE_SCORE if node == _OFF_TRIE else max(scores[node], _OFF_TRIE_SCORE)


@tight_kernel
def _child(trie: Trie, node: int, letter: int) -> int:
    if node != _OFF_TRIE:
        for child in range(trie.children[node], trie.children[node + 1]):
            if trie.letters[child] == letter:
                return int64(child)
    return int64(_OFF_TRIE)


@tight_kernel
def _extend(
    models: _Models, work: _Work, before: int, graphone: int, at: int, least: float
) -> float:
    """Write a new hypothesis at `at`, and return its rank; or give up if that is under `least`."""
    old, new, arabic = work.kept[before], work.new[at], models.graphones.arabic
    step, new.state = advance(models.joint, int64(old.state), graphone)
    node, new.banked = int64(old.node), old.banked
    if old.score + step + _GUIDE * (old.banked + _share(models.trie.below, node)) < least:
        return -np.inf  # The trie's share can only fall.
    for place in range(arabic.offsets[graphone], arabic.offsets[graphone + 1]):
        if arabic.values[place] == _SPACE:
            new.banked += _share(models.trie.own, node) if node else -np.inf
            node = int64(0)
        else:
            node = _child(models.trie, node, arabic.values[place])
    new.score, new.node, new.before, new.graphone = old.score + step, node, before, graphone
    return new.score + _GUIDE * (new.banked + _share(models.trie.below, node))


@tight_kernel
def _ends_with(word: np.ndarray, stop: int, latin: Ragged, graphone: int) -> bool:
    first, last = latin.offsets[graphone], latin.offsets[graphone + 1]
    for back in range(1, last - first + 1):
        if back > stop or word[stop - back] != latin.values[last - back]:
            return False
    return True


@tight_kernel
def _keep(work: _Work, stop: int, count: int) -> None:
    end = work.stops[stop]
    for at in work.best[:count]:
        work.kept[end] = work.new[at]
        work.kept[end].rank = work.ranks[at]
        end += work.ranks[at] >= work.ranks[work.best[0]] - _MARGIN
    work.stops[stop + 1] = end


@tight_kernel
def _fill_stop(models: _Models, work: _Work, word: np.ndarray, stop: int) -> None:
    latin, made, count, least = models.graphones.latin, int64(0), int64(0), -np.inf
    for graphone in range(len(latin.offsets) - 1):
        size = latin.offsets[graphone + 1] - latin.offsets[graphone]
        if (size == 0) != (stop % 2 == 1) or not _ends_with(word, stop // 2, latin, graphone):
            continue
        first = stop - 2 * size if size else stop - 1
        for origin in range(first, first + 1 + (size > 0)):
            for before in range(work.stops[origin], work.stops[origin + 1]):
                if work.kept[before].rank < least:  # A step can only lower it.
                    break
                work.ranks[made] = _extend(models, work, before, graphone, made, least)
                if work.ranks[made] > least:
                    count, made = admit(work.ranks, made, count, work.best), made + 1
                    worst = work.ranks[work.best[-1]] if count == _BEAM else -np.inf
                    least = max(work.ranks[work.best[0]] - _MARGIN, worst)
    _keep(work, stop, count)


@tight_kernel
def _finish(models: _Models, work: _Work, stop: int) -> None:
    count = int64(0)
    for at in range(work.stops[stop] - work.stops[stop - 2]):
        work.new[at] = work.kept[work.stops[stop - 2] + at]
        new = work.new[at]
        new.score += advance(models.joint, int64(new.state), int64(END))[0]
        work.ranks[at] = new.score + _GUIDE * (new.banked + _share(models.trie.own, new.node))
        if new.node != 0:  # No word is empty.
            count = admit(work.ranks, at, count, work.best)
    _keep(work, stop, count)


@tight_kernel
def _trace_back(kept: np.ndarray, last: int, graphones: Ragged, path: int) -> None:
    end, at = graphones.offsets[path], last
    while at:
        end, at = end + 1, int64(kept[at].before)
    graphones.offsets[path + 1], at = end, last
    while at:
        graphones.values[end - 1], end, at = kept[at].graphone, end - 1, int64(kept[at].before)


@tight_kernel
def _walk(models: _Models, words: Ragged, work: _Work, paths: Paths) -> None:
    path, word = int64(0), words.values[:0]
    for row in range(len(words.offsets) - 1):
        before, word = word, words.values[words.offsets[row] : words.offsets[row + 1]]
        last, shared = 2 * len(word) + 2, 0
        while shared < min(len(word), len(before)) and word[shared] == before[shared]:
            shared += 1
        for stop in range(2 * shared + 1, last):
            _fill_stop(models, work, word, int64(stop))
        _finish(models, work, last)
        for at in range(work.stops[last], work.stops[last + 1]):
            _trace_back(work.kept, int64(at), paths.graphones, path)
            paths.scores[path], path = work.kept[at].score, path + 1
        paths.offsets[row + 1] = path


def walk(letters: LetterModels, model: int, trie: Trie, words: Ragged) -> Paths:
    """The best paths through each word under one letter model. Several may write the same.

    A word goes on from the letters that it shares with the one before, so sorted ones are quicker.
    """
    stops, room = 2 * int(words.lengths().max(initial=0)) + 4, _BEAM * words.row_count()
    most = 2 * _BEAM * letters.graphones.latin.row_count()
    work = _Work(
        np.zeros(stops * _BEAM, _HYPOTHESIS),
        np.zeros(stops, np.int64),
        np.empty(most, _HYPOTHESIS),
        np.empty(most),
        np.empty(_BEAM, np.int64),
    )
    work.kept["state"][0], work.stops[1] = letters.joint.starts[model], 1
    steps = np.empty(2 * _BEAM * len(words.values) + room, np.int64)
    graphones = Ragged(steps, np.zeros(room + 1, np.int64))
    paths = Paths(graphones, np.empty(room), np.zeros(len(words.offsets), np.int64))
    _walk(_Models(letters.graphones, letters.joint, trie), words, work, paths)
    bounds = graphones.offsets[: paths.offsets[-1] + 1]
    return Paths(
        Ragged(steps[: bounds[-1]], bounds), paths.scores[: len(bounds) - 1], paths.offsets
    )
