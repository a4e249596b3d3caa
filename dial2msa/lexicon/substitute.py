"""Replacing the words of a line, longest expression first, and keeping all else as typed."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from dial2msa.text.normalize import fold, plain
from dial2msa.text.tokenize import split_words

_CACHED_WORDS = 1 << 18


class Substitution:
    """`replace` maps a word, or one of the normalised `expressions`, to new text or to "".

    It is given plain letters, with hamza, ة and ى as typed.
    """

    def __init__(self, replace: Callable[[str], str], expressions: Iterable[str]) -> None:
        self._replace = lru_cache(_CACHED_WORDS)(replace)
        self._plain = lru_cache(_CACHED_WORDS)(plain)
        self._most_words = lru_cache(_CACHED_WORDS)(lambda word: self._longest.get(fold(word), 1))
        spaced = [key for key in expressions if " " in key]
        self._expressions = {*spaced, *("و" + key for key in spaced)}
        self._longest: dict[str, int] = {}
        for first, *rest in map(str.split, self._expressions):
            self._longest[first] = max(self._longest.get(first, 1), 1 + len(rest))

    def __call__(self, line: str) -> str:
        words, gaps = split_words(line)
        letters, pieces, at = list(map(self._plain, words)), [gaps[0]], 0
        while at < len(words):
            size, text = self._longest_match(letters, gaps, at)
            pieces += text or words[at], gaps[at + size]
            at += size
        return "".join(pieces)

    def _longest_match(self, words: list[str], gaps: list[str], at: int) -> tuple[int, str]:
        longest = self._most_words(words[at])
        for size in range(min(longest, len(words) - at), 1, -1) if longest > 1 else ():
            text = " ".join(words[at : at + size])
            is_unbroken = not "".join(gaps[at + 1 : at + size]).strip(" ")
            if is_unbroken and fold(text) in self._expressions and (new := self._replace(text)):
                return size, new
        return 1, self._replace(words[at])
