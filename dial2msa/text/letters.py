"""Character sets, as escapes so that right-to-left text cannot scramble a line."""

import unicodedata

ALIF = "\N{ARABIC LETTER ALEF}"
HAMZA_ALIFS = "\u0622\u0623\u0625"
ALIF_MAQSURA = "\N{ARABIC LETTER ALEF MAKSURA}"
HA = "\N{ARABIC LETTER HEH}"
LAM = "\N{ARABIC LETTER LAM}"
TA_MARBUTA = "\N{ARABIC LETTER TEH MARBUTA}"
TATWEEL = "\N{ARABIC TATWEEL}"
WAW = "\N{ARABIC LETTER WAW}"
YA = "\N{ARABIC LETTER YEH}"


def _between(*ranges: tuple[int, int]) -> str:
    return "".join(chr(code) for first, last in ranges for code in range(first, last + 1))


def _letters(*ranges: tuple[int, int]) -> str:
    return "".join(c for c in _between(*ranges) if unicodedata.category(c) == "Lo")


STANDARD_LETTERS = _between((0x0621, 0x063A), (0x0641, 0x064A))
# Ligatures of whole blessings (U+FDF0 and up) are symbols, but for the plain word Allah.
PRESENTATION_FORMS = _letters((0xFB50, 0xFDC7), (0xFDF2, 0xFDF2), (0xFE80, 0xFEFC))
LETTERS = _letters((0x0620, 0x06FF), (0x0750, 0x077F)) + PRESENTATION_FORMS
DIACRITICS = _between((0x064B, 0x0652))
MARKS = _between((0x0610, 0x061A), (0x064B, 0x065F), (0x0670, 0x0670), (0x06D6, 0x06DC))
MARKS += _between((0x06DF, 0x06E8), (0x06EA, 0x06ED), (0xFE70, 0xFE7F))
INVISIBLES = "\xad\u061c\ufeff" + _between((0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x2069))

# Persian, Urdu and regional letters, under the standard letter that they are typed for.
LOOK_ALIKES = {
    ALIF: "\u0671",
    "\N{ARABIC LETTER ALEF WITH HAMZA ABOVE}": "\u0672\u0675",
    "\N{ARABIC LETTER ALEF WITH HAMZA BELOW}": "\u0673",
    "\N{ARABIC LETTER BEH}": "\u067b\u067e\u0680",
    "\N{ARABIC LETTER TEH}": "\u0679\u067a\u067c",
    "\N{ARABIC LETTER JEEM}": "\u0686",
    "\N{ARABIC LETTER DAL}": "\u0688\u0689\u068a",
    "\N{ARABIC LETTER REH}": "\u0691\u0692\u0693\u0694\u0695\u0696",
    "\N{ARABIC LETTER ZAIN}": "\u0698",
    "\N{ARABIC LETTER FEH}": "\u06a2\u06a4\u06a5",
    "\N{ARABIC LETTER QAF}": "\u06a7\u06a8",
    "\N{ARABIC LETTER KAF}": _between((0x06A9, 0x06B4)),
    LAM: _between((0x06B5, 0x06B8)),
    "\N{ARABIC LETTER NOON}": _between((0x06B9, 0x06BD)),
    HA: "\u06be\u06c0\u06c1\u06c2\u06d5\u06ff",
    TA_MARBUTA: "\u06c3",
    WAW: _between((0x06C4, 0x06CB), (0x06CF, 0x06CF)),
    YA: _between((0x06CC, 0x06CE), (0x06D0, 0x06D3)),
}

# Alif wasla, and the small letters and reciters' signs of the Quran's spelling.
QURANIC_MARKS = "\u0671" + _between((0x06D6, 0x06ED))
# Letters of Urdu, Kurdish and Pashto that no Arabic dialect needs.
OTHER_LANGUAGES_LETTERS = (
    "\u0679\u0688\u0691\u06ba\u06be\u06c1\u06d2\u06d3"
    "\u0695\u06b5\u06c6\u06ce\u06d5"
    "\u067c\u0681\u0685\u0689\u0693\u0696\u069a\u06ab\u06bc\u06cd\u06d0"
)
# Regional letters, under the standard letter that MSA has where they are said.
SOUND_ALIKES = {"\N{ARABIC LETTER QAF}": "\u06a4\u06ad\u06af", "\N{ARABIC LETTER KAF}": "\u0686"}
