"""Cutting a pair of spellings into graphones: a few Latin letters with their Arabic, as sh:ش."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import log10
from random import Random

import numpy as np

from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.tables import sounds
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.arrays.vocabulary import Vocabulary, to_letters

Cut = tuple[Pair, ...]

VOWELS = "aeiou"
_MAX_LATIN, _MAX_ARABIC = 4, 3
_UNLISTED = -6.0  # Any letter may stand for any other, or for none, so that new habits are learned.
_DOUBLED, _UNSPOKEN = 0.1, 0.02
_MOST_UNLISTED_SHARE = 0.34  # Of a word's graphones. Past that it is an abbreviation or a mistake.
_TABLE_WEIGHT = 2000  # The table counts as so many graphones.


@cache
def listed_graphones() -> dict[Pair, float]:
    """Those of the table of letters, with a rough probability. A consonant may be doubled."""
    shares: dict[Pair, float] = defaultdict(float)
    for arabic, conventions in sounds():
        for latin, share in (item for spellings in conventions for item in spellings.items()):
            shares[Pair(latin, arabic)] += share if latin else share * _UNSPOKEN
            if len(arabic) == 1 and latin and latin[0] not in VOWELS and share > _DOUBLED:
                shares[Pair(latin * 2, arabic)] += share * _DOUBLED
    del shares[Pair("", "")]
    total = sum(shares.values())
    return {graphone: share / total for graphone, share in shares.items()}


def _scores(counts: Mapping[Pair, int]) -> dict[Pair, float]:
    listed, total = listed_graphones(), sum(counts.values()) + _TABLE_WEIGHT
    return {
        each: log10((counts.get(each, 0) + _TABLE_WEIGHT * listed.get(each, 0)) / total)
        for each in (*listed, *(each for each, count in counts.items() if count > 1))
    }


def _pieces(words: Sequence[str], known: list[str], longest: int) -> Ragged:
    """For each place of each word, and its end: the row in `known` of the next 0, 1, 2 letters."""
    letters, vocabulary = to_letters([word + "\0" for word in words]), Vocabulary.from_words(known)
    codes, at = np.pad(letters.values, (0, longest)), np.arange(len(letters.values))
    rows = [vocabulary.find(gather(codes, at, np.full_like(at, n))) for n in range(longest + 1)]
    return letters._replace(values=np.stack(rows, axis=1))


@tight_kernel
def _align(
    latin: Ragged, arabic: Ragged, scores: np.ndarray, best: np.ndarray, steps: np.ndarray
) -> None:
    """Viterbi from the end of both sides. `steps` gets the sizes of each pair's graphones."""
    for row in range(len(steps)):
        first, start = latin.offsets[row], arabic.offsets[row]
        size, length = latin.offsets[row + 1] - first - 1, arabic.offsets[row + 1] - start - 1
        for i in range(size, -1, -1):
            for j in range(length, -1, -1):
                best[i, j, 0] = 0 if i == size and j == length else -np.inf
                for n in range(min(_MAX_LATIN, size - i) + 1):
                    for m in range(n == 0, min(_MAX_ARABIC, length - j) + 1):
                        score = scores[latin.values[first + i, n], arabic.values[start + j, m]]
                        score = max(score, _UNLISTED) if n == 1 and m <= 1 else score
                        if score + best[i + n, j + m, 0] > best[i, j, 0]:
                            best[i, j, 0] = score + best[i + n, j + m, 0]
                            best[i, j, 1], best[i, j, 2] = n, m
        i = j = step = 0
        while best[0, 0, 0] > -np.inf and i + j < size + length:
            steps[row, step, 0], steps[row, step, 1] = best[i, j, 1], best[i, j, 2]
            i, j, step = i + steps[row, step, 0], j + steps[row, step, 1], step + 1


def _best_cuts(pairs: Sequence[Pair], scores: Mapping[Pair, float]) -> list[Cut]:
    """A cut is empty if its pair is no spelling of one word."""
    typed, written = (sorted(set(side)) for side in zip(*scores, strict=True))
    table = np.full((len(typed) + 1, len(written) + 1), -np.inf)
    for (latin, arabic), score in scores.items():
        table[typed.index(latin), written.index(arabic)] = score
    size = max(len(side) for pair in pairs for side in pair) + 1
    steps = np.zeros((len(pairs), 2 * size, 2), np.int8)
    latins, arabics = zip(*pairs, strict=True)
    sides = _pieces(latins, typed, _MAX_LATIN), _pieces(arabics, written, _MAX_ARABIC)
    _align(*sides, table, np.empty((size, size, 3)), steps)
    sizes, cuts = steps[steps.any(axis=2)].tolist(), []
    bounds = [0, *steps.any(axis=2).sum(axis=1).cumsum().tolist()]
    for (latin, arabic), low, high in zip(pairs, bounds, bounds[1:], strict=False):
        i, j, cut = 0, 0, []
        for n, m in sizes[low:high]:
            cut.append(Pair(latin[i : i + n], arabic[j : j + m]))
            i, j = i + n, j + m
        unlisted = sum(each not in scores for each in cut)
        cuts.append(tuple(cut) if unlisted <= _MOST_UNLISTED_SHARE * len(cut) else ())
    return cuts


def cut_pairs(pairs: Sequence[Pair], sample: int = 2000) -> list[Cut]:
    """Hard EM: the table cuts a sample of the pairs, and the counts from that cut them all."""
    some = _best_cuts(pairs[:: 1 + len(pairs) // sample], _scores({}))
    return _best_cuts(pairs, _scores(Counter(each for cut in some for each in cut)))


@cache
def _respellings(graphone: Pair, given: int, wanted: int) -> tuple[list[Pair], list[float]]:
    """With their running chances. A doubled consonant is often typed once."""
    (latin, arabic), chances = graphone, defaultdict[str, float](float)
    is_doubled = latin[:1] not in VOWELS and latin == 2 * latin[: len(latin) // 2]
    latin = latin[: len(latin) // 2] if is_doubled else latin
    for sound in sounds():
        if latin and sound.arabic == arabic and (own := sound.spellings[given].get(latin)):
            for other, share in sound.spellings[wanted].items():
                chances[other] += own * share
                if is_doubled and len(other) == 1 and other not in VOWELS:
                    chances[other * 2] += own * share
    if not chances:
        return [graphone], [1.0]
    total = sum(chances.values())
    return [Pair(x, arabic) for x in chances], [x / total for x in accumulate(chances.values())]


def respell(cut: Cut, conventions: tuple[int, int], random: Random) -> Cut:
    """The word as another writer might type it, from the first convention into the second."""
    choices = (_respellings(graphone, *conventions) for graphone in cut)
    drawn = (found[bisect(bounds, random.random(), hi=len(found) - 1)] for found, bounds in choices)
    return tuple(filter(any, drawn))
