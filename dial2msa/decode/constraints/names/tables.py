"""The shipped names, and the cues that tell a name from the word that it also is, as arrays."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.ragged import Ragged
from dial2msa.arrays.vocabulary import from_letters, to_letters
from dial2msa.decode.constraints.gazetteer import Gazetteer, build_gazetteer
from dial2msa.io.build import DATA
from dial2msa.io.cache import cached_arrays
from dial2msa.morphology.rows import read_rows
from dial2msa.text.normalize import fold

# The columns of data/names/cues.tsv. A word is scored as each kind of name that it may be.
KINDS = MALE, FEMALE, FAMILY, PLACE, BRAND, UNLISTED = range(6)
COLUMNS = ("m", "f", "family", "place", "brand", "unlisted")
_LISTED_KINDS = {"m": MALE, "f": FEMALE, "family": FAMILY, "brand": BRAND}
_LISTED_KINDS |= dict.fromkeys(("city", "country", "place"), PLACE)
TENTHS = 10
# Where a cue's words stand. One that is `part` of the name comes before it, and is kept with it.
SIDES = BEFORE, PART, AFTER, AROUND = range(4)
SIDE_NAMES = ("before", "part", "after", "around")

Features = dict[str, np.ndarray]  # By cue, whether each candidate has it.


class Names(NamedTuple):
    gazetteer: Gazetteer
    kinds: np.ndarray  # (names, KINDS) bool
    is_ambiguous: np.ndarray
    spellings: Ragged  # letters, with a bar between two


class Cues(NamedTuple):
    gazetteer: Gazetteer
    weights: np.ndarray  # (entries + 1, SIDES, KINDS); the last row is for no cue
    spellings: Ragged
    features: Ragged  # the names of the cues that are no words
    feature_weights: np.ndarray  # (features, KINDS)


def _compile_names() -> Names:
    rows: dict[str, list] = {}
    for table in ("people", "places", "brands"):
        for row in read_rows(DATA / "names" / f"{table}.tsv"):
            rows.setdefault(fold(row.text("name")), []).append(row)
    kinds = np.zeros((len(rows), len(KINDS)), bool)
    for at, same in enumerate(rows.values()):
        kinds[at, [_LISTED_KINDS[row.name("kind", _LISTED_KINDS)] for row in same]] = True
    is_ambiguous = [
        any(row.name("ambiguous", ("", "yes")) for row in same) for same in rows.values()
    ]
    spellings = [
        "|".join(dict.fromkeys(row.text("name") for row in same)) for same in rows.values()
    ]
    return Names(build_gazetteer(list(rows)), kinds, np.array(is_ambiguous), to_letters(spellings))


def _compile_cues() -> Cues:
    weights: dict[str, np.ndarray] = {}
    spellings: dict[str, str] = {}
    features: dict[str, list[int]] = {}
    for row in read_rows(DATA / "names" / "cues.tsv"):
        values = [round(TENTHS * float(row.text(column) or 0)) for column in COLUMNS]
        if not row.text("words"):
            features[row.text("cue")] = values
            continue
        for words in row.variants("words"):
            spellings.setdefault(fold(words), words)
            own = weights.setdefault(fold(words), np.zeros((len(SIDES), len(KINDS))))
            own[SIDE_NAMES.index(row.name("side", SIDE_NAMES))] += values
    table = np.pad(np.array(list(weights.values()), np.float32), ((0, 1), (0, 0), (0, 0)))
    return Cues(
        build_gazetteer(list(weights)),
        table,
        to_letters(list(spellings.values())),
        to_letters(list(features)),
        np.array(list(features.values()), np.float32),
    )


@cache
def shipped_names() -> Names:
    return cached_arrays("names", Names, _compile_names)


@cache
def shipped_cues() -> Cues:
    return cached_arrays("name-cues", Cues, _compile_cues)


@cache
def _feature_weights() -> dict[str, np.ndarray]:
    cues = shipped_cues()
    return dict(zip(from_letters(cues.features), cues.feature_weights, strict=True))


def score(features: Features) -> np.ndarray:
    """(candidates, KINDS). Weights are in whole tenths, so the order of a sum cannot tip it."""
    weights = np.array([_feature_weights()[name] for name in features])
    values = np.array(list(features.values()), np.float32)
    return np.einsum("fc,fk->ck", values, weights)  # `@` would leave BLAS's threads spinning.
