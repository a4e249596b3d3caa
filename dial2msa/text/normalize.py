"""Removing the differences in spelling that do not make a different word."""

import re
import unicodedata

from dial2msa.text import letters
from dial2msa.text.letters import ALIF, ALIF_MAQSURA, HA, HAMZA_ALIFS, LAM, TA_MARBUTA, WAW, YA


def _table(changes: dict[str, str]) -> list[int | str]:
    """`str.translate` reads a list faster than a dict, and leaves alone what lies past its end."""
    table: list[int | str] = list(range(max(map(ord, changes)) + 1))
    for old, new in changes.items():
        table[ord(old)] = new
    return table


def _plain_letters() -> dict[str, str]:
    changes = dict.fromkeys(letters.MARKS + letters.TATWEEL, "")
    changes |= {odd: letter for letter, odds in letters.LOOK_ALIKES.items() for odd in odds}
    for form in letters.PRESENTATION_FORMS:
        parts = unicodedata.normalize("NFKC", form).replace(" ", "")
        changes[form] = "".join(changes.get(part, part) for part in parts)
    return changes


_CHANGES = _plain_letters()
_PLAIN = _table(_CHANGES)
# `str.translate` is slow, so it gets only the part of a line that may need it.
_ODD_TO_LINE_END = re.compile(f"[{''.join(_CHANGES)}{letters.INVISIBLES}].*")
_FOLDS = {**dict.fromkeys(HAMZA_ALIFS, ALIF), ALIF_MAQSURA: YA, TA_MARBUTA: HA}
_FOLDED_RUNS = {letter * 3 for letter in _FOLDS.values()}  # The stretching that folding can make.
_ARABIC = "[\u0621-\u064a]"
_HAMZA_MARKS = "\u0653\u0654\u0655"
_DETACHED_HAMZA = re.compile(f"[{ALIF}{WAW}{YA}][{letters.DIACRITICS}]{{0,2}}[{_HAMZA_MARKS}]")
# Only after a letter: the zero-width joiner also holds family emoji together.
_HIDDEN = re.compile(f"[{letters.INVISIBLES}](?<={_ARABIC}.)[{letters.INVISIBLES}]*")
_STRETCHED = re.compile(rf"({_ARABIC})\1\1+")


def _unstretch(run: re.Match[str]) -> str:
    letter, before = run[1], run.string[max(run.start() - 1, 0) : run.start()]
    after = run.string[run.end() : run.end() + 1]
    is_laughter = letter == HA and not before.isalpha() and not after.isalpha()
    is_allah = letter == LAM and after == HA
    return letter * 2 if is_laughter or is_allah else letter


def _standard_letters(text: str) -> str:
    if any(mark in text for mark in _HAMZA_MARKS):
        text = _DETACHED_HAMZA.sub(lambda pair: unicodedata.normalize("NFC", pair[0]), text)
    return _HIDDEN.sub("", _ODD_TO_LINE_END.sub(lambda odd: odd[0].translate(_PLAIN), text))


def unmarked(text: str) -> str:
    """Standard letters only, without marks. Hamza, ة, ى and repeated letters stay as typed."""
    return _standard_letters(text) if _ODD_TO_LINE_END.search(text) else text


def plain(text: str) -> str:
    """`unmarked`, with a letter that is typed three times or more written once."""
    return _STRETCHED.sub(_unstretch, unmarked(text))


def fold(text: str) -> str:
    """Merge the letters that writers confuse: hamza on alif, ى with ي, and ة with ه."""
    for letter, folded in _FOLDS.items():
        text = text.replace(letter, folded)
    return text


def normalize(text: str) -> str:
    """The form in which models know a word."""
    text = fold(plain(text))
    for run in _FOLDED_RUNS:
        if run in text:
            return _STRETCHED.sub(_unstretch, text)
    return text
