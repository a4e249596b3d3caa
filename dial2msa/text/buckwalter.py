"""Buckwalter's one-to-one transliteration between Arabic letters and ASCII."""

import re
import unicodedata

from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS, TATWEEL

_ARABIC = STANDARD_LETTERS + DIACRITICS + TATWEEL + "\u0670\u0671\u067e\u0686\u06a4\u06af"
_ASCII = "'|>&<}AbptvjHxd*rzs$SDTZEgfqklmnhwYy" + "FNKaui~o" + "_" + "`{PJVG"
# The XML-safe scheme writes these three differently.
_XML_SAFE = {"O": ">", "W": "&", "I": "<"}

_DETACHED_HAMZA = re.compile("[\u0627\u0648\u064a][\u064b-\u0652]*[\u0653-\u0655]")
_TO_ASCII = str.maketrans(_ARABIC, _ASCII)
_TO_ARABIC = str.maketrans(_ASCII, _ARABIC)
_TO_ARABIC |= {ord(safe): _TO_ARABIC[ord(usual)] for safe, usual in _XML_SAFE.items()}


def _composed(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", letter[0])


def to_buckwalter(text: str) -> str:
    return _DETACHED_HAMZA.sub(_composed, text).translate(_TO_ASCII)


def from_buckwalter(text: str) -> str:
    return text.translate(_TO_ARABIC)
