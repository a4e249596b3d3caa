"""`normalized_tokens` for many chunks between spaces at once.

Most chunks are standard letters, diacritics and common punctuation, which a table can rewrite.
"""

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.lm.fields import join_lines
from dial2msa.text.letters import DIACRITICS, STANDARD_LETTERS
from dial2msa.text.normalize import normalize
from dial2msa.text.tokenize import normalized_tokens

# Each is a token of its own wherever no digit, Latin letter, tag or emoji is near.
_PUNCTUATION = "!\"'()*,-./:;=?[]\xab\xbb\u060c\u061b\u061f\u2013\u201c\u201d"
_OTHER, _MARK, _DIACRITIC = range(3)  # Any higher value is a normalised letter.
_SPACE, _LINE_END = b" \n"

_KINDS = np.full(1 << 16, _OTHER, np.uint16)
_KINDS[list(map(ord, _PUNCTUATION))] = _MARK
_KINDS[list(map(ord, DIACRITICS))] = _DIACRITIC
_KINDS[list(map(ord, STANDARD_LETTERS))] = list(map(ord, normalize(STANDARD_LETTERS)))


@tight_kernel
def _rewrite_simple(
    units: np.ndarray, kinds: np.ndarray, out: np.ndarray, is_hard: np.ndarray
) -> int:
    """Rewrite each line, and return where `out` ends. A hard line is marked, and left empty."""
    line = start = at = letter = repeats = 0
    for unit in units:
        kind = kinds[unit]
        if kind > _DIACRITIC:
            letter, repeats = kind, repeats + 1 if kind == letter else 1
            is_hard[line] |= repeats > 2  # Stretched.
            out[at] = kind
            at += 1
        elif kind == _MARK:
            out[at], out[at + 1], out[at + 2] = _SPACE, unit, _SPACE
            at, letter = at + 3, 0
        elif unit == _LINE_END:
            at = start if is_hard[line] else at
            out[at] = _LINE_END
            line, start, at, letter = line + 1, at + 1, at + 1, 0
        elif kind == _OTHER or not letter:
            is_hard[line] = True
    return at


def normalize_chunks(chunks: list[str]) -> list[str]:
    """The normalised tokens of each chunk, with one or more spaces between them."""
    units = join_lines(chunks)
    out, is_hard = np.empty(3 * len(units), np.uint16), np.zeros(len(chunks), bool)
    stop = _rewrite_simple(units, _KINDS, out, is_hard)
    lines = out[:stop].tobytes().decode("utf-16-le").split("\n")[:-1]
    for row in np.flatnonzero(is_hard).tolist():
        lines[row] = " ".join(normalized_tokens(chunks[row]))
    return lines
