"""How a listed word is written, and when a spelling is that of another word."""

from functools import lru_cache

import numpy as np

from dial2msa.arrays.hashing import combine, number_keys
from dial2msa.arrays.memo import span_keys
from dial2msa.arrays.ragged import Ragged, take
from dial2msa.arrays.vocabulary import from_letters
from dial2msa.decode.constraints.gazetteer import PROCLITICS, Matches, Proclitic
from dial2msa.decode.constraints.wording import Constraints, Wording, split_flags
from dial2msa.morphology.written import attach
from dial2msa.text.frequency import frequency
from dial2msa.text.letters import ALIF, HA, HAMZA_ALIFS, TA_MARBUTA
from dial2msa.text.normalize import fold, unmarked
from dial2msa.text.passage import slices

_REMEMBERED = 1 << 14
# How many times commoner than an entry a spelling must be to count as another word. Writers drop
# hamza and the dots of ة more often than they keep them, but take some care over a name.
_NAME_RATIO, _SWAP_RATIO, _DROP_RATIO = 2, 6, 30
_LEAST_FREQUENCY = 1e-5
_SPLITS = split_flags(each.split for each in PROCLITICS)


@lru_cache(_REMEMBERED)
def _spelled(typed: str, proclitic: Proclitic, listed: str) -> str:
    """`listed` has standard spellings between bars; if it is empty, any spelling is right."""
    typed, before = typed[len(proclitic.split) :], proclitic.msa()
    spellings = [attach(before, each) for each in listed.split("|")]
    letters = unmarked(typed)
    if not listed:
        return typed
    if letters in spellings:
        return typed
    if fold(letters) == fold(
        spellings[0]
    ):  # A hamza or ة that the writer took the trouble to type.
        pairs = zip(letters, spellings[0], strict=True)
        if any(own in HAMZA_ALIFS + TA_MARBUTA and new in ALIF + HA for own, new in pairs):
            return typed
    return spellings[0]


def write_listed(
    wording: Wording, found: Matches, kind: int, listed: Ragged, rows: np.ndarray
) -> Constraints:
    """Each match as typed if its row of `listed` spells it so, else in the first way there."""
    passage = wording.passage
    starts, stops = passage.starts[found.starts], passage.stops[found.stops - 1]
    keys = combine(span_keys(passage.codes, starts, stops), found.proclitics, rows)
    numbers, firsts = number_keys(keys)
    typed = slices(passage.text, starts[firsts], stops[firsts])
    proclitics = map(PROCLITICS.__getitem__, found.proclitics[firsts].tolist())
    texts = map(_spelled, typed, proclitics, from_letters(listed.take(rows[firsts])))
    msa, kinds = np.fromiter(texts, object)[numbers], np.full(len(numbers), kind)
    return Constraints(found.starts, found.stops, kinds, msa, take(_SPLITS, found.proclitics))


def is_another_word(typed: str, entry: str, is_name: bool) -> bool:
    """Whether a spelling that folds to the entry's is a word of its own, as مني is beside منى."""
    for own, listed in zip(typed.split(), entry.split(), strict=True):
        changed = {letter for letter, other in zip(own, listed, strict=True) if letter != other}
        ratio = _NAME_RATIO if is_name else _DROP_RATIO if changed <= {ALIF, HA} else _SWAP_RATIO
        if changed and frequency(own) > max(ratio * frequency(listed), _LEAST_FREQUENCY):
            return True
    return False
