"""Replacing the words of a line, longest expression first, and keeping all else as typed."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from dial2msa.text.normalize import fold, plain
from dial2msa.text.tokenize import split_words

_CACHED_WORDS = 1 << 18


class _Word(NamedTuple):
    letters: str
    key: str
    new: str  # What it becomes alone.
    longest: dict[str, int] | None  # Of the expressions that it starts, by their second word.


class Substitution:
    """`replace` maps a word, or one of the normalised `expressions`, to new text or to "".

    It is given plain letters, with hamza, ة and ى as typed.
    """

    def __init__(self, replace: Callable[[str], str], expressions: Iterable[str]) -> None:
        self._replace = lru_cache(_CACHED_WORDS)(replace)
        self._read = lru_cache(_CACHED_WORDS)(self._read_word)
        spaced = [key for key in expressions if " " in key]
        self._expressions = {*spaced, *("و" + key for key in spaced)}
        # By an expression's first word and its second, the most words that one has.
        self._longest: dict[str, dict[str, int]] = {}
        for first, second, *rest in map(str.split, self._expressions):
            sizes = self._longest.setdefault(first, {})
            sizes[second] = max(sizes.get(second, 0), 2 + len(rest))

    def _read_word(self, typed: str) -> _Word:
        key = fold(letters := plain(typed))
        return _Word(letters, key, self._replace(letters) or typed, self._longest.get(key))

    def __call__(self, line: str) -> str:
        typed, gaps = split_words(line)
        words, pieces, at = list(map(self._read, typed)), [gaps[0]], 0
        while at < len(words):
            word = words[at]
            size, text = self._longest_match(words, gaps, at) if word.longest else (1, word.new)
            at += size
            pieces += text, gaps[at]
        return "".join(pieces)

    def _longest_match(self, words: list[_Word], gaps: list[str], at: int) -> tuple[int, str]:
        left, sizes = len(words) - at, words[at].longest
        if left > 1 and sizes and (longest := sizes.get(words[at + 1].key)):
            for size in range(min(longest, left), 1, -1):
                text = " ".join([word.letters for word in words[at : at + size]])
                is_unbroken = not "".join(gaps[at + 1 : at + size]).strip(" ")
                is_listed = is_unbroken and fold(text) in self._expressions
                if is_listed and (new := self._replace(text)):
                    return size, new
        return 1, words[at].new
