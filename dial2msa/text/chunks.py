"""`normalized_tokens` for many chunks between spaces at once."""

import numpy as np

from dial2msa.arrays.kernels import tight_kernel
from dial2msa.text.plain import BLANK, DIACRITIC, MARK, OTHER, kind_after
from dial2msa.text.tokenize import normalized_tokens

_SPACE, _LINE_END = b" \n"


@tight_kernel
def _rewrite_plain(units: np.ndarray, out: np.ndarray, is_hard: np.ndarray) -> int:
    """Rewrite each line, and return where `out` ends. A hard line is marked, and left empty."""
    line = start = at = letter = repeats = before = 0
    kind = BLANK
    for unit in units:
        kind, before = kind_after(unit, before, kind), unit
        if kind > DIACRITIC:
            letter, repeats = kind, repeats + 1 if kind == letter else 1
            is_hard[line] |= repeats > 2  # Stretched.
            out[at] = kind
            at += 1
        elif kind == MARK:
            out[at], out[at + 1], out[at + 2] = _SPACE, unit, _SPACE
            at, letter = at + 3, 0
        elif unit == _LINE_END:
            at = start if is_hard[line] else at
            out[at] = _LINE_END
            line, start, at, letter = line + 1, at + 1, at + 1, 0
        elif kind in (OTHER, BLANK):
            is_hard[line] = True
    return at


def normalize_chunks(chunks: list[str]) -> list[str]:
    """The normalised tokens of each chunk, with one or more spaces between them."""
    units = np.frombuffer("\n".join([*chunks, ""]).encode("utf-16-le", "surrogatepass"), np.uint16)
    out, is_hard = np.empty(3 * len(units), np.uint16), np.zeros(len(chunks), bool)
    stop = _rewrite_plain(units, out, is_hard)
    lines = out[:stop].tobytes().decode("utf-16-le").split("\n")[:-1]
    for row in np.flatnonzero(is_hard).tolist():
        lines[row] = " ".join(normalized_tokens(chunks[row]))
    return lines
