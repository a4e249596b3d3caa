"""Lone letters that are initials or units, as in د. أحمد, ق.م and 30 م, and so are no words."""

import numpy as np

from dial2msa.arrays.ranking import among
from dial2msa.text.letters import TATWEEL, WAW
from dial2msa.text.passage import Passage, to_codes

_DIGITS = to_codes("0123456789٠١٢٣٤٥٦٧٨٩")
# Eras, times of day, metres, money. After a number, ل or ب is a word.
_UNITS = to_codes("مهقصجدرك")


def without_abbreviations(passage: Passage) -> Passage:
    codes, sizes = passage.codes, passage.stops - passage.starts
    at = np.flatnonzero(sizes - (codes[passage.stops - 1] == ord(TATWEEL)) == 1)
    starts, stops = passage.starts[at], passage.stops[at]
    letters, before, earlier = (codes.take(starts - back, mode="clip") for back in range(3))
    is_short = (codes[stops] == ord(".")) & (letters != ord(WAW))
    is_short[1:] |= is_short[:-1] & (stops[:-1] + 1 == starts[1:]) & (letters[1:] != ord(WAW))
    is_short |= (before == ord(" ")) & among(earlier, _DIGITS) & among(letters, _UNITS)
    starts, stops = (np.delete(each, at[is_short]) for each in (passage.starts, passage.stops))
    return passage._replace(starts=starts, stops=stops)
