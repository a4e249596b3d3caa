"""Cutting a pair of spellings into graphones: a few Latin letters with their Arabic, as sh:ش."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import inf, log10
from random import Random

from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.tables import Sound, sounds

Cut = tuple[Pair, ...]
Scores = Mapping[str, Mapping[str, float]]  # log10, by Latin letters and then by Arabic ones

_VOWELS = "aeiou"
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
            if len(arabic) == 1 and latin and latin[0] not in _VOWELS and share > _DOUBLED:
                shares[Pair(latin * 2, arabic)] += share * _DOUBLED
    del shares[Pair("", "")]
    total = sum(shares.values())
    return {graphone: share / total for graphone, share in shares.items()}


def _scores(counts: Mapping[Pair, int]) -> Scores:
    listed, total = listed_graphones(), sum(counts.values()) + _TABLE_WEIGHT
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for each in (*listed, *(each for each, count in counts.items() if count > 1)):
        count = counts.get(each, 0) + _TABLE_WEIGHT * listed.get(each, 0)
        scores[each.latin][each.arabic] = log10(count / total)
    return dict(scores)


def _best_cut(pair: Pair, scores: Scores) -> Cut:
    """Viterbi over the letters of both sides. Empty if the pair is no spelling of one word."""
    latin, arabic = pair
    best = [[(-inf, 0, 0)] * (len(arabic) + 1) for _ in range(len(latin) + 1)]
    best[0][0] = 0.0, 0, 0
    for i, row in enumerate(best):
        sizes = range(min(_MAX_LATIN, len(latin) - i) + 1)
        steps = [(n, scores.get(latin[i : i + n], {})) for n in sizes]
        steps = [(n, options) for n, options in steps if options or n == 1]
        for j in range(len(row)):
            if (so_far := row[j][0]) == -inf:
                continue
            for m in range(min(_MAX_ARABIC, len(arabic) - j) + 1):
                letters = arabic[j : j + m]
                for n, options in steps:
                    score = so_far + options.get(letters, _UNLISTED if n == 1 >= m else -inf)
                    if score > best[i + n][j + m][0]:
                        best[i + n][j + m] = score, i, j
    i, j, cut = len(latin), len(arabic), []
    if best[i][j][0] == -inf:
        return ()
    while i or j:
        _, before, start = best[i][j]
        cut.append(Pair(latin[before:i], arabic[start:j]))
        i, j = before, start
    unlisted = sum(each.arabic not in scores.get(each.latin, ()) for each in cut)
    return tuple(cut[::-1]) if unlisted <= _MOST_UNLISTED_SHARE * len(cut) else ()


def cut_pairs(pairs: Sequence[Pair], sample: int = 2000) -> list[Cut]:
    """Hard EM: the table cuts a sample of the pairs, and the counts from that cut them all."""
    first = _scores({})
    some = pairs[:: 1 + len(pairs) // sample]
    scores = _scores(Counter(each for pair in some for each in _best_cut(pair, first)))
    return [_best_cut(pair, scores) for pair in pairs]


@cache
def _sounds_of(graphone: Pair, convention: int) -> tuple[list[Sound], list[float]]:
    latin, arabic = graphone
    found = [s for s in sounds() if s.arabic == arabic and latin in s.spellings[convention]]
    return found, [sound.spellings[convention][latin] for sound in found]


def respell(cut: Cut, conventions: tuple[int, int], random: Random) -> Cut:
    """The word as another writer might type it, from the first convention into the second."""
    respelled = []
    for graphone in cut:
        found, shares = _sounds_of(graphone, conventions[0])
        if found and graphone.latin:
            spellings = random.choices(found, shares)[0].spellings[conventions[1]]
            latin = random.choices(list(spellings), list(spellings.values()))[0]
            graphone = Pair(latin, graphone.arabic)
        if any(graphone):
            respelled.append(graphone)
    return tuple(respelled)
