"""The four kinds of change from a dialect word to its MSA, after Maamouri et al. (2006)."""

import re
from collections.abc import Iterator

from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.text.normalize import plain
from dial2msa.text.sounds import merged_consonants

NONE, ORTHOGRAPHIC, WORD_FORM = "none", "orthographic", "word form"
MORPHOLOGICAL, TRANSLATION = "morphological", "translation"

_SKELETON = str.maketrans({**merged_consonants(), **dict.fromkeys("اويءئؤ ", "")})
_AFFIX_LETTERS = "اويءئؤبتنمهحغسلكعفش "
_CUTS, _LONGEST_AFFIX = (str.lstrip, str.rstrip), 6
_PERSON_OR_NUMBER = re.compile("^[ايوب]|(?:وا|[اوي])$")
_SILENT = re.compile("(?<=و)ا$|(?<=[^او])[اهت]$| ")
_SHORTEST_ROOT = 2


def skeleton(key: str) -> str:
    """A normalised word's consonants, with those merged that dialects merge: كتير is كثير."""
    return key.translate(_SKELETON)


def _is_respelt(dialect: str, msa: str) -> bool:
    """Spaces, the silent alif of وا, and a final a as ا, ه, ى or ت."""
    if dialect[:-1] == msa[:-1] and {dialect[-1], msa[-1]} in ({"ا", "ي"}, {"و", "ه"}):
        return True
    if {dialect[-1], msa[-1]} <= set("اهت") or "و" in (dialect[-1], msa[-1]):
        return _SILENT.sub("", dialect) == _SILENT.sub("", msa)
    return dialect.replace(" ", "") == msa.replace(" ", "")


def _roots(key: str) -> Iterator[str]:
    """The skeleton of whatever is left when affix letters are cut from either end."""
    front, back = (min(len(key) - len(cut(key, _AFFIX_LETTERS)), _LONGEST_AFFIX) for cut in _CUTS)
    for start in range(front + 1):
        for stop in range(len(key), max(len(key) - back, start + _SHORTEST_ROOT + 1) - 1, -1):
            if len(root := skeleton(key[start:stop])) >= _SHORTEST_ROOT:
                yield root


def _ends(key: str) -> list[tuple[bool, str]]:
    return [(found.start() == 0, found[0]) for found in _PERSON_OR_NUMBER.finditer(key)]


def _is_reshaped(dialect: str, msa: str) -> bool:
    return " " not in dialect + msa and skeleton(dialect) == skeleton(msa) != ""


def is_same_word(dialect: str, msa: str) -> bool:
    """Whether two normalised words differ only in spelling or sound, and not in an affix."""
    is_reshaped = _is_reshaped(dialect, msa) and _ends(dialect) == _ends(msa)
    return is_reshaped or _is_respelt(dialect, msa)


def kind_of_change(dialect: str, msa: str) -> str:
    """Judged by the letters alone: اكلو is orthographic, كتير word form, بشرب morphological."""
    left, right = key_of(dialect), key_of(msa)
    if left == right:
        return NONE if plain(dialect) == plain(msa) else ORTHOGRAPHIC
    if not (left and right):
        return TRANSLATION
    if _is_respelt(left, right):
        return ORTHOGRAPHIC
    if _is_reshaped(left, right):
        has_hamza = any(letter in plain(msa) for letter in "ءأإآ")
        return WORD_FORM if has_hamza or _ends(left) == _ends(right) else MORPHOLOGICAL
    roots = set(_roots(right))
    return MORPHOLOGICAL if any(root in roots for root in _roots(left)) else TRANSLATION


def with_change(entry: Entry) -> Entry:
    """The entry with its kind of change, unless it has one. Like forms are compared."""
    if entry.change or not entry.msa:
        return entry
    at = -1 if entry.pos == "verb" else 0
    return entry._replace(change=kind_of_change(*(side.split("/")[at] for side in entry[:2])))
