"""Plain text: standard letters, their diacritics and common punctuation, between spaces.

Nearly all text is plain, and a table tells its tokens. The loops that take many lines at once
use that table, and leave all else to the one grammar of tokens, in `tokenize`.
"""

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS
from dial2msa.text.normalize import normalize

# Each is a token of its own wherever no digit, Latin letter, tag or emoji is near.
PUNCTUATION = "!\"'()*,-.:;=?[]\xab\xbb\u060c\u061b\u061f\u2013\u201c\u201d"
OTHER, BLANK, MARK, DIACRITIC = range(4)  # Any higher kind is a letter, normalised.

_DOT = ord(".")
_KINDS = np.full(0x2020, OTHER, np.uint16)
_KINDS[list(map(ord, " \n"))] = BLANK
_KINDS[list(map(ord, PUNCTUATION))] = MARK
_KINDS[list(map(ord, DIACRITICS))] = DIACRITIC
_KINDS[list(map(ord, STANDARD_LETTERS))] = list(map(ord, normalize(STANDARD_LETTERS)))


@tight_kernel
def kind_after(code: int, before: int, before_kind: int) -> int:
    """The kind of a character, given the one before. A dot before a letter may be a domain's."""
    kind = _KINDS[min(code, len(_KINDS) - 1)]
    if kind > DIACRITIC:
        return OTHER if before == _DOT else kind
    return OTHER if kind == DIACRITIC and before_kind < DIACRITIC else kind
