"""Letters typed again for emphasis. Frequencies tell whether a run stands for one letter or two."""

import re
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.ranking import top_in_rows
from dial2msa.arrays.vocabulary import change_each, from_letters, to_letters
from dial2msa.text.letters import ALIF, HA, LAM, WAW, YA
from dial2msa.text.normalize import fold, plain
from dial2msa.text.variants import folded

Zipfs = Callable[[Ragged], np.ndarray]  # Of normalised words.

LAUGH = 2 * HA  # All laughter is this one word.

_VOWELS = ALIF + WAW + YA
_DOUBLED = re.compile(f"([{_VOWELS}])(?<=..)(?=\\1)|([^\\n{HA}])(?<=...)(?<!\\2\\2)(?=\\2\\n)")
_RUN = re.compile(r"(.)\1\1+")
# A verb's affix beside a doubled root letter makes a true run of three: تتتابع, تشتتت, تفككك.
_TRUE_RUN = re.compile("^[وف]?[سل]?تتت(?!ت)|(?<=.)(?:(?<!ت)تتت|(?<!ك)ككك)$")
_LAUGHTER = re.compile("[اوي]?ه{4,}[اوي]{0,3}|ههه|خ{3,}")
_COMMON_ZIPF, _KNOWN_ZIPF, _STRETCH_GAP = 3.0, 2.7, 1.7
_MOST_RUNS, _MOST_LETTERS = 3, 60  # Past these, a word is no word.
# In Zipf points: for a consonant that stays double inside a word, for ل after the article's, and
# for a true run, which is as common as the verb without its affix.
_DOUBLE_BONUS, _ARTICLE_BONUS, _TRUE_BONUS = 1.2, 2.0, 0.8


def _bonus(run: re.Match[str]) -> float:
    if run[1] in _VOWELS or run.start() == 0 or run.end() == len(run.string):
        return 0
    return _ARTICLE_BONUS if run.string[run.start() - 1] + run[1] == ALIF + LAM else _DOUBLE_BONUS


def _versions(word: str) -> list[tuple[str, str, float]]:
    """What a word may stand for, the word that vouches for it, and a bonus; the default first."""
    key, versions = fold(word), [(plain(word), plain(word), 0.0)]
    if _LAUGHTER.fullmatch(key):
        return [(LAUGH, LAUGH, 0.0)]
    runs = list(_RUN.finditer(key))
    if len(runs) > _MOST_RUNS or len(word) > _MOST_LETTERS or len(set(key)) == 1:
        return versions
    for sizes in product((1, 2), repeat=len(runs)):
        text, bonus = word, 0.0
        for run, size in zip(runs[::-1], sizes, strict=True):
            text = text[: run.start() + size] + text[run.end() :]
            bonus += _bonus(run) * (size - 1)
        versions.append((text, text, bonus))
    if len(runs) == 1 and _TRUE_RUN.search(key):
        versions.append((word, versions[-1][0], _TRUE_BONUS))
    return versions


def _replaced(words: Ragged, at: np.ndarray, new: Ragged) -> Ragged:
    rows = np.arange(words.row_count())
    rows[at] = len(rows) + np.arange(len(at))
    return Ragged.concatenate([words, new]).take(rows)


def _with_runs(words: Ragged, size: int) -> np.ndarray:
    """The words that may have a letter so many times running."""
    letters = words.values
    repeats = [letters[step : len(letters) - size + 1 + step] for step in range(size)]
    is_run = np.logical_and.reduce([each == repeats[0] for each in repeats[1:]])
    return np.flatnonzero(np.bincount(words.owners()[np.flatnonzero(is_run)]))


def _shortened(words: Ragged, zipfs: Zipfs) -> Ragged:
    at = _with_runs(folded(words), 3)
    if not len(at):
        return words
    found = list(map(_versions, from_letters(words.take(at))))
    texts, witnesses, bonuses = zip(*(version for each in found for version in each), strict=True)
    known = zipfs(change_each(fold, to_letters(witnesses)))
    scores = Ragged.from_lengths(known + (known > 0) * np.array(bonuses), list(map(len, found)))
    return _replaced(words, at, to_letters(texts).take(top_in_rows(scores, 1).values))


def unstretched(words: Ragged, zipfs: Zipfs) -> Ragged:
    """Unmarked words without their stretching: كتييير is كتير, and ممممتاز is ممتاز.

    A vowel or last letter typed just twice counts once only if that gives a far commoner word.
    """
    words = _shortened(words, zipfs)
    if not len(at := _with_runs(words, 2)):
        return words
    doubled = words.take(at)
    singled = change_each(partial(_DOUBLED.sub, ""), doubled)
    old, new = (zipfs(change_each(fold, side)) for side in (doubled, singled))
    is_rare = (old < _COMMON_ZIPF) | (doubled.values[doubled.offsets[1:] - 1] == ord(ALIF))
    stretched = np.flatnonzero(is_rare & (new >= np.maximum(old + _STRETCH_GAP, _KNOWN_ZIPF)))
    return _replaced(words, at[stretched], singled.take(stretched))
