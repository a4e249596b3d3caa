"""MSA into a dialect, word for word, by reading the lexicon and the clitic tables backwards."""

from collections.abc import Iterable, Iterator
from functools import partial
from math import isnan
from typing import NamedTuple

import numpy as np

from dial2msa.corpus.pairs import Pair
from dial2msa.io.cache import cached_arrays
from dial2msa.lexicon.entries import Entry, key_of
from dial2msa.lexicon.induce import gather_evidence
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.pivot import entries_of
from dial2msa.lexicon.sources import is_shipped, shipped_pairs
from dial2msa.lexicon.substitute import Substitution
from dial2msa.morphology.clitics import spelling_of
from dial2msa.morphology.features import group_bits
from dial2msa.morphology.reader import Choice, Reading
from dial2msa.text.frequency import zipf
from dial2msa.text.normalize import fold
from dial2msa.text.varieties import group_of, parse_code

MAX_COST = 1.0
# Dialects keep most MSA words. One is replaced by a word that stands for it in this share of its
# uses; or, if the sentences never use it, by a word that is not far rarer in written Arabic.
LEAST_SHARE = 0.3
MAX_RARITY = 0.5
_GRAMMAR_WEIGHT = 0.3


class _Seen(NamedTuple):
    shares: np.ndarray  # How often each entry stands for its MSA; NaN if that was never seen.


def _seen_shares(lexicon: Lexicon, variety: str, pairs: Iterable[Pair] | None) -> _Seen:
    examples, group = shipped_pairs() if pairs is None else pairs, group_of(variety)
    own = (pair for pair in examples if pair.dialect and group_of(pair.dialect) == group)
    evidence = gather_evidence(lexicon, own)
    shares = list(map(evidence.reverse_probability, range(len(lexicon.entries))))
    return _Seen(np.array(shares, float))


class _Reverser:
    def __init__(self, entries: list[Entry], variety: str, pairs: Iterable[Pair] | None) -> None:
        self.lexicon = Lexicon(entries, lazy=True)
        count = partial(_seen_shares, self.lexicon, variety, pairs)
        if pairs is None and is_shipped(entries):
            self.seen = cached_arrays("shares", _Seen, count, repr((variety, entries)))
        else:
            self.seen = count()

    def _readings(self, key: str, found: Iterable[Reading]) -> Iterator[Reading]:
        """The dialect words that translate to exactly this MSA word."""
        for reading in found:
            after = reading.suffix.after
            fits = not after or (reading.form.dialect[-1] in after) != (after[0] == "^")
            if fits and key_of(reading.msa()) == key:
                yield reading

    def _share(self, reading: Reading, key: str) -> float:
        position = self.lexicon.forms.positions(reading.form)[0]
        share = self.lexicon.entries[position].reverse_probability
        if share is None:
            share = float(self.seen.shares[position])
        if isnan(share):
            return LEAST_SHARE * (zipf(fold(_spell(reading))) >= zipf(key) - MAX_RARITY)
        return share

    def __call__(self, word: str, choices: list[Choice]) -> str:
        key = key_of(word)
        readings = list(self._readings(key, map(self.lexicon.forms.by_msa.reading, choices)))
        # Spelling tells أذهب, I go, from the command اذهب.
        readings = [reading for reading in readings if reading.msa() == word] or readings
        options = [
            (share - _GRAMMAR_WEIGHT * reading.cost(), _spell(reading))
            for reading in readings
            if (share := self._share(reading, key)) >= LEAST_SHARE
        ]
        best = max(options, key=lambda option: option[0], default=(0, key))[1]
        return "" if fold(best) == key else best


def _spell(reading: Reading) -> str:
    """Forms are stored normalised; one that is listed gets its spelling back."""
    form = reading.form
    listed = {fold(part): part for part in form.lemma.dialect.split("/")}
    stem = form.dialect if reading.suffix.segments else listed.get(form.dialect, form.dialect)
    return spelling_of(reading.prefix) + stem + spelling_of(reading.suffix)


def into_dialect(
    lexicon: Lexicon, variety: str, pairs: Iterable[Pair] | None = None
) -> Substitution:
    """A function from an MSA line to the dialect. A word with no usual equivalent stays.

    `pairs` show which entries without probabilities are usual; by default, the shipped sentences.
    """
    code = parse_code(variety)
    reverser = _Reverser(entries_of(lexicon.entries, code), code, pairs)
    return Substitution(reverser.lexicon.forms.by_msa, group_bits(code), MAX_COST, reverser)
