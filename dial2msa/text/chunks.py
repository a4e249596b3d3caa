"""`normalized_tokens` for many chunks between spaces at once."""

import numpy as np

from dial2msa.arrays.ragged import ranges
from dial2msa.text.normalize import normalize
from dial2msa.text.passage import PUNCTUATION, find_words, from_codes, to_codes
from dial2msa.text.tokenize import normalized_tokens


def normalize_chunks(chunks: list[str]) -> list[str]:
    """The normalised tokens of each chunk, with one or more spaces between them."""
    _, codes, lines, starts, stops = find_words(chunks)
    signs = ranges(np.append(0, stops), np.append(starts, len(codes))).values
    signs = signs[codes[signs] != ord("\n")]
    spaced = np.insert(codes, np.append(signs, signs + 1), ord(" "))
    texts = normalize(from_codes(spaced)).split("\n")[:-1]
    odd = signs[~np.isin(codes[signs], to_codes(PUNCTUATION))]
    for row in np.unique(np.searchsorted(lines, odd, "right") - 1).tolist():
        texts[row] = " ".join(normalized_tokens(chunks[row]))
    return texts
