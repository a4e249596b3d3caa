"""The Arabic word list of the wordfreq package: mostly MSA, with some dialect and misspellings."""

import re
from functools import cache

import numpy as np

from dial2msa.text.letters import STANDARD_LETTERS

_CENTIBELS = 100
_ZIPF_OF_CERTAINTY = 9


@cache
def word_list() -> tuple[list[str], np.ndarray]:
    """Words as spelled, commonest first, and their Zipf values: log10 of uses in a billion."""
    from wordfreq import get_frequency_list

    arabic = re.compile(f"^[{STANDARD_LETTERS}]+$", re.MULTILINE)
    bands = [arabic.findall("\n".join(band)) for band in get_frequency_list("ar", "large")]
    zipf = _ZIPF_OF_CERTAINTY - np.arange(len(bands), dtype=np.float32) / _CENTIBELS
    return [word for band in bands for word in band], np.repeat(zipf, list(map(len, bands)))
