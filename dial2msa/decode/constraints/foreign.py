"""Terms that hold a number, a Latin word or spelled letters, such as كوفيد 19 and wifi.

Those parts are otherwise gaps between words. So each match is first made one word of the passage.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from dial2msa.decode.glossary import Term
from dial2msa.lexicon.forms import cuts, dialect_affixes
from dial2msa.text.normalize import fold, plain
from dial2msa.text.passage import Passage, slices
from dial2msa.text.protected import find_translatable
from dial2msa.text.quoted import quoted_spans
from dial2msa.text.tokenize import is_word, token_spans, tokenize

_SEPARATOR = re.compile(r"[\s\-\u0640]")
_DIGIT = re.compile(r"\d")
_PART = re.compile(r"\d+|[^\W\d\u0600-\u06ff]+|[\u0600-\u06ff]+")
_PREFIX = re.compile("و?(?:[بل]|[بعف]?ال|لل)")
_SPARE_TOKENS = 3  # For a prefix that is written apart, and hyphens.


def _key(text: str) -> str:
    """Letter case, spaces, hyphens and the script of the digits make no difference."""
    text = _SEPARATOR.sub("", plain(text)).casefold()
    return _DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)


class ForeignTerms:
    def __init__(self, terms: Sequence[Term]) -> None:
        texts = list(dict.fromkeys(plain(term.dialect) for term in terms if not term.is_cited()))
        passage = find_translatable(texts).passage
        words = slices(passage.text, passage.starts, passage.stops)
        offsets = np.searchsorted(passage.starts, passage.lines)
        self._texts = {
            text
            for text, own in zip(texts, slices(words, offsets[:-1], offsets[1:]), strict=True)
            if not set(_PART.findall(text)) <= set(own) and max(text) <= "\uffff"
        }
        self._keys = {fold(_key(text)) for text in self._texts}
        self._most_tokens = max(map(len, map(tokenize, self._texts)), default=0) + _SPARE_TOKENS
        self._any_key = re.compile("|".join(map(re.escape, sorted(self._keys))))

    def as_one_word(self, term: Term) -> Term:
        return (
            term._replace(dialect=_key(term.dialect))
            if plain(term.dialect) in self._texts
            else term
        )

    def key(self, typed: str) -> str:
        """As `as_one_word` spells it, if it is such a term."""
        return _key(typed) if self._keys and self._is_term(typed) else typed

    def _is_term(self, typed: str) -> bool:
        key = fold(_key(typed))
        return any(stem in self._keys for _, stem, _ in cuts(key, dialect_affixes()[0], {"": ""}))

    def _spans(self, line: str) -> Iterator[tuple[int, int]]:
        tokens, free = token_spans(line), 0
        is_quoted = np.zeros(len(line), bool)
        for start, stop in quoted_spans(line):
            is_quoted[start:stop] = True
        for first, (start, end) in enumerate(tokens):
            if start < free or is_quoted[start] or not line[start].isalnum():
                continue
            is_prefix = _PREFIX.fullmatch(plain(line[start:end]))
            for _, stop in tokens[first : first + self._most_tokens][::-1]:
                if not line[stop - 1].isalnum() or not self._is_term(line[start:stop]):
                    continue
                # A word before the term, such as في, is not its prefix.
                if is_prefix or not is_word(line[start:end]) or not self._is_term(line[end:stop]):
                    free = stop
                    yield start, stop
                    break

    def join(self, passage: Passage) -> Passage:
        """The passage, in which each of these terms is one word."""
        if not self._keys:
            return passage
        lines = slices(passage.text, passage.lines[:-1], passage.lines[1:] - 1)
        spans = [
            (base + start, base + stop)
            for base, line in zip(passage.lines.tolist(), lines, strict=False)
            if self._any_key.search(fold(_key(line)))
            for start, stop in self._spans(line)
        ]
        kept = passage.without(passage.within(spans))
        bounds = np.hstack([[kept.starts, kept.stops], np.reshape(spans, (-1, 2)).T]).astype(
            np.int64
        )
        starts, stops = np.sort(bounds)
        return passage._replace(starts=starts, stops=stops)
