"""The Latin words of a line, apart from the links, code and numbers around them."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from dial2msa.arabizi.tables import particles
from dial2msa.text.addresses import ADDRESS
from dial2msa.text.chat import heading_length
from dial2msa.text.quoted import quoted_spans

MAX_LETTERS = 30

_LETTER = "a-zA-Z\xc0-\xd6\xd8-\xf6\xf8-\u024f"
_APOSTROPHES = "'\u2019\xb4"
# The apostrophe of 3' and 7' is part of the letter, and $ stands for ش.
_WORD = re.compile(
    rf"(?:[{_LETTER}0-9$\u0300-\u036f]"
    rf"|(?<=[3679])[{_APOSTROPHES}]|(?<=[{_LETTER}])[{_APOSTROPHES}](?=[{_LETTER}0-9]))++"
)
_HAS_LETTER = re.compile(f"[{_LETTER}]")
_CHUNK, _HASHTAG = re.compile(r"\S+"), re.compile(r"#\w+")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*+>|&#?\w++;|\[[A-Z]++\]")
# What only identifiers, paths, file names, options, tags and smileys hold.
_CODE = re.compile(
    r"[_=\\#@|{}<>]|^[-/~.]{1,2}[A-Za-z]|\w\(|\w\[|::\w|/[^/]*+/|\w\.[A-Za-z]\w{0,3}\b|\d[.:,/]\d"
    r"|^[:;]-?\w$"
)
# What makes a whole line code, if it is common enough there.
_SYNTAX = re.compile(
    r"\w[(\[][\w\"')]|[a-z]_[a-z]|(?<!\S)(?:--?[a-z]|[-+:=!]?=\s|\|\s|```)|\w=\w|\w/\w+[./]\w|\":"
)
_WORDS_FOR_SYNTAX = 6
_SENTENCE_END = re.compile(r'[.!?:"\u061f\u2026\u201c\xab\t]|[^\x00-\u2000]')
_STRETCHED = re.compile(r"(.)\1\1+")
_LAUGHTER = re.compile(r"a?(?:h++[aei]*+){2,}+h*+|h{2,}+")
_NOT_IN_KEY = re.compile(r"[^a-z0-9$']")


class Word(NamedTuple):
    start: int
    stop: int
    text: str
    key: str
    is_first: bool  # in its sentence
    is_joined: bool  # Only spaces or a hyphen part it from the word before.
    is_hyphenated: bool = False  # to a particle, which is then a prefix


def lower(text: str) -> str:
    return re.sub(f"[{_APOSTROPHES}]", "'", unicodedata.normalize("NFC", text).lower())


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()


def unstretched(text: str, times: int) -> str:
    return _STRETCHED.sub(r"\1" * times, text)


def is_laughter(key: str) -> bool:
    return bool(_LAUGHTER.fullmatch(key))


def _unstretch(run: re.Match[str]) -> str:
    is_long_vowel = run[1] in "eo" and run.end() < len(run.string)
    return run[1] * (1 + is_long_vowel)


@lru_cache(1 << 16)
def key_of(text: str) -> str:
    """The form in which the models know a word: small letters, no accents, and not stretched."""
    key = _NOT_IN_KEY.sub("", without_accents(lower(text).replace("\xe7", "s")))
    return "hhh" if is_laughter(key) else re.sub("hh$", "h", _STRETCHED.sub(_unstretch, key))


def _blanked(line: str) -> str:
    """The line with NUL in place of each character that is cited and not said."""
    spans = [found.span() for pattern in (ADDRESS, _MARKUP) for found in pattern.finditer(line)]
    # $HOME is a variable, but $ams may be شمس.
    quoted = (span for span in quoted_spans(line) if not _is_sheen(line[slice(*span)]))
    characters = list(line)
    for start, stop in (*spans, *quoted, (0, heading_length(line))):
        characters[start:stop] = "\0" * len(characters[start:stop])
    return "".join(characters)


def _is_sheen(text: str) -> bool:
    return text[0] == "$" and text[1:].isalnum() and text == text.lower()


def _spans(line: str) -> Iterator[tuple[int, int]]:
    said = _blanked(line)
    if _WORDS_FOR_SYNTAX * len(_SYNTAX.findall(_HASHTAG.sub("", said))) > len(said.split()):
        return
    for chunk in _CHUNK.finditer(said):
        text = chunk[0]
        if not text.isalnum() and _CODE.search(text.removesuffix("<3")):
            continue
        for found in _WORD.finditer(text):
            start, stop = found.span()
            is_part = text[start - 1 : start].isalpha() or text[stop : stop + 1].isalpha()
            if not is_part and _HAS_LETTER.search(found[0]):
                yield chunk.start() + start, chunk.start() + stop


def _may_join(key: str) -> bool:
    return any(each.joins for each in particles().get(key, ()))


def find_words(line: str) -> list[Word]:
    words: list[Word] = []
    for start, stop in _spans(line):
        text, gap = line[start:stop], line[words[-1].stop if words else 0 : start]
        is_hyphenated = gap == "-" and bool(words) and _may_join(words[-1].key)
        is_joined = bool(words) and (not gap.strip(" \xa0") or is_hyphenated)
        is_first = not words or (not is_joined and bool(_SENTENCE_END.search(gap)))
        words.append(Word(start, stop, text, key_of(text), is_first, is_joined, is_hyphenated))
    return words
