"""The ways in which a word can be read as MSA, under any clitics, out of context."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, MISSING, expect, extend_hash_over, find
from dial2msa.arrays.intrinsics import trailing_zeros
from dial2msa.arrays.kernels import int64, tight_kernel
from dial2msa.arrays.ragged import Ragged
from dial2msa.grammar import tags as t
from dial2msa.grammar.lexicon import (
    NOUN_SLOT,
    SLOT_COUNT,
    SUFFIXED_SLOT,
    Affixes,
    Stems,
    folded,
    msa_lexicon,
)

READING = np.dtype(
    [("kind", "i8"), ("form", "i8"), ("lemma", "i4"), ("cost", "f4"), ("is_exact", "?")], align=True
)
NO_READING = 99.0  # The cost of an empty slot.
_EMPTY = np.array([[(0, 0, MISSING, NO_READING, False)] * SLOT_COUNT], READING)
_MISSPELLING_COST, _GUESS_COST = 5.0, 12.0
_ALIF, _BA, _LAM, _TA_MARBUTA = map(ord, "ابلة")
_CLOSE = 1.5  # Two readings whose costs differ by less are both taken seriously.


class Tags(NamedTuple):
    readings: np.ndarray  # (words, SLOT_COUNT) of READING

    def by_slot(self, field: str) -> np.ndarray:
        """(SLOT_COUNT, words), since NumPy reduces short rows slowly."""
        return self.readings[field].T.copy()

    def in_slots(self, slots: np.ndarray) -> np.ndarray:
        """One reading of each word."""
        return self.readings.take(np.arange(len(slots)) * SLOT_COUNT + slots)

    def kinds(self) -> np.ndarray:
        """All that each word can be, as bits of `grammar.tags`."""
        return np.bitwise_or.reduce(self.by_slot("kind"))

    def is_known(self) -> np.ndarray:
        """Whether the word is MSA, if need be with another hamza, ة or ى."""
        return self.costs() < NO_READING

    def is_exact(self) -> np.ndarray:
        """Whether the word is MSA just as it is spelled."""
        return self.by_slot("is_exact").any(axis=0)  # type: ignore[return-value]

    def folded_costs(self) -> np.ndarray:
        """Of every reading, whatever the spelling."""
        return self.readings["cost"] - _MISSPELLING_COST * ~self.readings["is_exact"]

    def costs(self) -> np.ndarray:
        """Of the likeliest reading: 0 for a function word, near 10 for a rare word."""
        return self.by_slot("cost").min(axis=0)


@tight_kernel
def _fitting(affixes: Affixes, codes: np.ndarray, at: int, step: int, room: int) -> int:
    """A bit for each affix that the letters from `at` spell, read in steps of 1 or -1."""
    bits, last = -1, affixes.fits.shape[1] - 1
    for place in range(len(affixes.fits)):
        letter = min(codes[at + step * place], last) if place < room else last
        bits &= affixes.fits[place, letter]
    return bits


@tight_kernel
def _offer(slots: np.ndarray, slot: int, kind: int, form: int, lemma: int, cost: float) -> bool:
    """Keep the likelier reading, with a close rival's gender (رجلي) or intransitive use (يحدث)."""
    old = slots[slot]
    is_rival = abs(cost - old["cost"]) < _CLOSE and lemma != old["lemma"]
    is_rival = is_rival and not (form ^ old["form"]) & (t.PROCLITICS | t.DEFINITE | t.SUFFIX)
    is_alike = kind & t.NOUN and (form & t.SUFFIXED or not (kind ^ old["kind"]) & t.HUMAN)
    persons = (form | old["form"]) & t.PERSON if is_rival and is_alike else 0
    uses = (kind | old["kind"]) & t.INTRANSITIVE if is_rival else 0
    is_better = cost < old["cost"]
    if is_better:
        old["kind"], old["form"], old["lemma"], old["cost"] = kind, form, lemma, cost
    old["form"] |= persons
    old["kind"] |= uses
    return is_better


@tight_kernel
def _read_stem(
    stems: Stems,
    kinds: np.ndarray,
    row: int,
    spelling: int,
    clitics: int,
    barred: int,
    price: float,
    slots: np.ndarray,
) -> None:
    """Offer each entry of a row of stems that can take the clitics."""
    needed = clitics & (t.PROCLITICS | t.DEFINITE)
    states = clitics & t.DEFINITE or t.BARE
    for entry in range(stems.offsets[row], stems.offsets[row + 1]):
        lemma, form = stems.lemmas[entry], int64(stems.forms[entry])
        if form & needed == needed and form & states and not kinds[lemma] & barred:
            is_exact = stems.spellings[entry] == spelling
            cost = price + stems.costs[entry] + (0.0 if is_exact else _MISSPELLING_COST)
            cost += 2.0 if kinds[lemma] & t.ADJECTIVE and clitics & t.SUFFIXED else 0.0
            form = form & ~(t.PROCLITICS | t.STATE) | form & states | clitics
            slot = int64(stems.slots[entry])
            slot = SUFFIXED_SLOT if slot == NOUN_SLOT and clitics & t.SUFFIXED else slot
            if _offer(slots, slot, kinds[lemma], form, lemma, cost):
                slots[slot]["is_exact"] = is_exact


@tight_kernel
def _tag(
    stems: Stems,
    kinds: np.ndarray,
    not_msa: np.ndarray,
    prefixes: Affixes,
    suffixes: Affixes,
    words: Ragged,
    plain: np.ndarray,
    readings: np.ndarray,
) -> None:
    codes = words.values
    for word in range(len(readings)):
        start, stop = words.offsets[word], words.offsets[word + 1]
        after = words.offsets[min(word + 2, len(readings))]
        expect(stems.lookup, extend_hash_over(EMPTY_HASH, plain, stop, after))
        if start == stop or find(not_msa, extend_hash_over(EMPTY_HASH, plain, start, stop)) >= 0:
            continue
        fronts = _fitting(prefixes, codes, start, int64(1), stop - start)
        backs = _fitting(suffixes, codes, stop - 1, int64(-1), stop - start)
        while backs:
            suffix, backs, left = trailing_zeros(backs), backs & (backs - 1), fronts
            last = stop - suffixes.lengths[suffix]
            while left:
                prefix, left = trailing_zeros(left), left & (left - 1)
                first = start + prefixes.lengths[prefix]
                clitics = prefixes.forms[prefix] | suffixes.forms[suffix]
                if first >= last or clitics & t.DEFINITE == t.DEFINITE:
                    continue
                row = find(stems.lookup, extend_hash_over(EMPTY_HASH, plain, first, last))
                if row != MISSING:
                    spelling = np.int16(extend_hash_over(EMPTY_HASH, codes, first, last))
                    price, barred = prefixes.costs[prefix] + suffixes.costs[suffix], suffixes.barred
                    slots = readings[word]
                    _read_stem(stems, kinds, row, spelling, clitics, barred[suffix], price, slots)  # type: ignore[arg-type]


def tag_words(letters: Ragged) -> Tags:
    """`letters` are standard ones, without vowel marks. Pass each distinct word once."""
    lexicon, readings = msa_lexicon(), _EMPTY.repeat(letters.row_count(), axis=0)
    words = Ragged(letters.values.astype(np.uint16), letters.offsets.astype(np.int64))
    tables = lexicon.stems, lexicon.kinds, lexicon.not_msa, lexicon.prefixes, lexicon.suffixes
    _tag(*tables, words, folded(words).values, readings)
    return Tags(readings)


def guess_unknown(tags: Tags, letters: Ragged) -> None:
    """An unknown word with the article is taken for a noun, which others may agree with."""
    rows = np.flatnonzero(~tags.is_known() & (letters.lengths() > 3))
    if not len(rows):
        return
    first, second, third = (letters.values[letters.offsets[rows] + step] for step in range(3))
    clitics = (t.ARTICLE * ((first == _ALIF) & (second == _LAM))) | (
        (t.ARTICLE | t.BI) * ((first == _BA) & (second == _ALIF) & (third == _LAM))
        | (t.ARTICLE | t.LI) * ((first == _LAM) & (second == _LAM))
    )
    rows, clitics = rows[clitics > 0], clitics[clitics > 0]
    is_feminine = letters.values[letters.offsets[rows + 1] - 1] == _TA_MARBUTA
    nouns = tags.readings[:, NOUN_SLOT]
    nouns["kind"][rows], nouns["cost"][rows] = t.NOUN | t.UNKNOWN, _GUESS_COST
    nouns["form"][rows] = clitics | t.CASE | np.where(is_feminine, t.P3FS, t.THIRD)
