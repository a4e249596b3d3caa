"""Splitting a transcription into sounds. A symbol with its diacritics and length is one sound."""

import re
import unicodedata
from collections.abc import Iterable

from dial2msa.text.letters import INVISIBLES

_HIDDEN = dict.fromkeys(map(ord, INVISIBLES))
# Stress, syllable and group boundaries, linking, intonation and brackets are not sounds.
_IPA_SILENT = frozenset("ˈˌ'\".|‖‿↗↘ꜛꜜ-–—[]() \t\xa0")
_IPA_TYPED = str.maketrans({"g": "\N{LATIN SMALL LETTER SCRIPT G}", ":": "ː", "\u035c": "\u0361"})
_IPA_TIE = "\u0361"
_IPA_ONLY = re.compile("[\u0250-\u02af\u02c8\u02cc\u02d0\u02d1]")

# A backslash makes another symbol of the one before it: r\ is not r, and =\ is a click.
_XSAMPA = re.compile(
    r"""<[A-Z/\\]>|-\\                       # Intonation and linking.
    |(?P<sound>
        (?:\|\\\|\\|[|!=]\\|[^\s"%.|!^\-\[\]()]\\?)
        (?:_.\\?|:\\?|=(?!\\)|[~'`])*        # Diacritics, ties, length.
    )""",
    re.VERBOSE,
)
_XSAMPA_SYNONYMS = {"_=": "=", "_~": "~", "'": "_j"}
_XSAMPA_ONLY = re.compile(r"[@{}\\`]|[A-Za-z][:_]|^[\"%]")
_CAPITAL_INSIDE = re.compile("[a-z][A-Z]")


def spelling_sounds(word: str) -> list[str]:
    """Each character, with the accents or vowel marks that it carries."""
    sounds: list[str] = []
    for character in unicodedata.normalize("NFC", " ".join(word.translate(_HIDDEN).split())):
        if sounds and unicodedata.category(character)[0] == "M":
            sounds[-1] += character
        else:
            sounds.append(character)
    return sounds if any(map(str.isalnum, word)) else []


def ipa_sounds(word: str) -> list[str]:
    """ˈt͡ʃʰaːn is t͡ʃʰ, aː, n."""
    sounds: list[str] = []
    is_open = False  # After a tie bar, or a modifier that begins the word as in ⁿd.
    for character in unicodedata.normalize("NFD", word.translate(_HIDDEN)).translate(_IPA_TYPED):
        if character in _IPA_SILENT:
            continue
        is_modifier = unicodedata.category(character) in ("Mn", "Lm", "Sk")
        if sounds and (is_modifier or is_open):
            sounds[-1] += character
            is_open = is_modifier and (is_open or character == _IPA_TIE)
        else:
            sounds.append(character)
            is_open = is_modifier
    return sounds


def xsampa_sounds(word: str) -> list[str]:
    r"""v\a:\t_h@ is v\, a:\, t_h, @."""
    word = word.translate(_HIDDEN)
    for written, usual in _XSAMPA_SYNONYMS.items():
        word = word.replace(written, usual)
    return [sound for sound in _XSAMPA.findall(word) if sound]


SPLITTERS = {"spelling": spelling_sounds, "ipa": ipa_sounds, "xsampa": xsampa_sounds}


def guess_notation(words: Iterable[str]) -> str:
    """A phonetic notation if a tenth of the words show its signs, else spelling."""
    words = list(words)
    ipa = sum(bool(_IPA_ONLY.search(word)) for word in words)
    plain = filter(str.isascii, words)
    xsampa = sum(bool(_XSAMPA_ONLY.search(word) or _CAPITAL_INSIDE.search(word)) for word in plain)
    if 10 * max(ipa, xsampa) < len(words):
        return "spelling"
    return "ipa" if ipa >= xsampa else "xsampa"
