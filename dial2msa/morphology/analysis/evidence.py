"""The features by which a cut is judged, each hashed to a position in one weight vector."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import (
    EMPTY_HASH,
    MISSING,
    extend_hash,
    extend_hash_over,
    find_all,
    number_keys,
)
from dial2msa.arrays.kernels import kernel
from dial2msa.arrays.vocabulary import change_each, hash_words, to_letters
from dial2msa.morphology.analysis.candidates import Candidates
from dial2msa.morphology.analysis.cuts import TAGS, family_of
from dial2msa.morphology.generate import WordList
from dial2msa.text.normalize import plain

WEIGHT_COUNT = 1 << 20

_FAMILIES = np.array([family_of(tag) for tag in TAGS])
# A stem's shape keeps the letters that patterns add, and hides the rest.
_SHAPE = np.zeros(1 << 16, np.uint16)
_SHAPE[[ord(letter) for letter in "اويمت"]] = range(1, 6)


class StemCounts(NamedTuple):
    """How many labelled words have each stem, by tag."""

    lookup: np.ndarray
    counts: np.ndarray  # (stems + 1, tags); the last row is zero


@kernel
def _hash_spans(
    letters: np.ndarray, starts: np.ndarray, stops: np.ndarray, before: np.ndarray, after: int
) -> np.ndarray:
    hashes, head = (
        np.empty(len(starts), np.int64),
        extend_hash_over(EMPTY_HASH, before, 0, len(before)),
    )
    for row in range(len(starts)):
        key = extend_hash_over(head, letters, starts[row], stops[row])
        hashes[row] = extend_hash(key, after) if after else key
    return hashes


@kernel
def _hash_features(columns: np.ndarray, templates: np.ndarray) -> np.ndarray:
    positions = np.empty((len(templates), columns.shape[1]), np.int32)
    keys = np.empty(columns.shape[1], np.int64)
    for template in range(len(templates)):
        keys[:] = extend_hash(EMPTY_HASH, template)
        for column in templates[template]:
            for row in range(len(keys) if column != MISSING else 0):
                keys[row] = extend_hash(keys[row], columns[column, row])
        for row in range(len(keys)):
            positions[template, row] = keys[row] & (WEIGHT_COUNT - 1)
    return positions


# Each feature is the values of these columns together.
_TEMPLATES = (
    "front tag; back tag; front back; front_text; back_text; front_tags back_tags tag;"
    "origin cost; origin tag has_front has_back; origin lag; origin back_text; origin front_text;"
    "places_lag; places_lag has_front has_back; family_lag family; family_origin family length;"
    "length tag has_front has_back; length back_text family; length front_text family;"
    "shape tag; shape family has_back; first tag; first front_last family; first_two family;"
    "last tag; last back_text family; typed_last back; typed_first family; stem tag; stem;"
    "bare family has_front has_back; gain has_front has_back; gain back_text; gain front_text;"
    "article tag; article_gain family has_back; verb tag; verb_gain family has_back;"
    "same_verb tag; feminine tag back_first; unfronted front_text; unbacked back_text;"
    "seen tag; seen_any length; seen_family family has_front has_back"
)
_COLUMN_NAMES = list(dict.fromkeys(_TEMPLATES.replace(";", " ").split()))
_TEMPLATE_COLUMNS = np.array(
    [
        [*map(_COLUMN_NAMES.index, names), *[MISSING] * (4 - len(names))]
        for names in map(str.split, _TEMPLATES.split(";"))
    ]
)


def _lowest(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each row, the lowest value among the rows with its key."""
    positions, firsts = number_keys(keys.astype(np.int64))
    lowest = values[firsts]
    np.minimum.at(lowest, positions, values)
    return lowest[positions]


def _affix_columns(found: Candidates) -> dict[str, np.ndarray]:
    texts = hash_words(["+".join(each.text for each in affix) for affix in found.affixes])
    tags = hash_words(["+".join(each.tag for each in affix) for affix in found.affixes])
    firsts = hash_words([affix[0].text if affix else "" for affix in found.affixes])
    lasts = hash_words([affix[-1].text if affix else "" for affix in found.affixes])
    is_filled = np.array(list(map(bool, found.affixes)), bool)
    columns = {"front_last": lasts[found.front], "back_first": firsts[found.back]}
    for side, rows in (("front", found.front), ("back", found.back)):
        columns |= {side: texts[rows] ^ tags[rows] >> 1, f"has_{side}": is_filled[rows]}
        columns |= {f"{side}_text": texts[rows], f"{side}_tags": tags[rows]}
    return columns


def _table_columns(found: Candidates, affixes: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """What the tables think of the cut, and of the same cut under other tags."""
    family = _FAMILIES[found.tag]
    best = _lowest(found.word, found.cost)
    places = affixes["front_text"] ^ affixes["back_text"] >> 1 ^ found.word
    in_family = _lowest(places ^ family << 32, found.cost)
    return {
        "tag": found.tag,
        "family": family,
        "origin": found.origin,
        "cost": found.cost * 2,
        "lag": np.ceil((found.cost - best) * 2),
        "places_lag": np.ceil((_lowest(places, found.cost) - best) * 2),
        "family_lag": np.ceil((in_family - best) * 2),
        "family_origin": _lowest(places ^ family << 32, found.origin),
    }


def _letter_columns(
    found: Candidates, starts: np.ndarray, stops: np.ndarray
) -> dict[str, np.ndarray]:
    letters, nothing = found.letters.values, np.empty(0, np.uint16)
    typed = change_each(plain, to_letters(found.typed))  # With hamza, ة and ى.
    ends = typed.offsets[found.word + 1] - 1
    firsts = typed.offsets[found.word] + starts - found.letters.offsets[found.word]
    return {
        "length": np.minimum(stops - starts, 7),
        "stem": _hash_spans(letters, starts, stops, nothing, 0),
        "shape": _hash_spans(_SHAPE[letters], starts, stops, nothing, 0),
        "first": letters[starts],
        "first_two": _hash_spans(letters, starts, np.minimum(starts + 2, stops), nothing, 0),
        "last": letters[stops - 1],
        "typed_first": typed.values[np.minimum(firsts, ends)],
        "typed_last": typed.values[ends],
    }


def _frequency_columns(
    found: Candidates, starts: np.ndarray, stops: np.ndarray, words: WordList
) -> dict[str, np.ndarray]:
    """Zipf frequencies of the stem alone and with tell-tale affixes, and against the word's."""

    def zipf(
        starts: np.ndarray, stops: np.ndarray, before: str = "", after: str = ""
    ) -> np.ndarray:
        head, tail = to_letters([before]).values, ord(after or "\0")
        rows = find_all(words.lookup, _hash_spans(found.letters.values, starts, stops, head, tail))
        return np.where(rows == MISSING, 0, words.zipf[rows])

    def against(values: np.ndarray, base: np.ndarray) -> np.ndarray:
        return np.where(values == 0, 99, np.clip(np.floor((values - base) * 2), -5, 5))

    left, right = found.letters.offsets[found.word], found.letters.offsets[found.word + 1]
    whole = zipf(found.letters.offsets[:-1], found.letters.offsets[1:])[found.word]
    # Many cuts differ only in their tags.
    spans, firsts = number_keys(starts << 32 | stops)
    starts, stops, left, right, whole = (x[firsts] for x in (starts, stops, left, right, whole))
    bare, article = zipf(starts, stops), zipf(starts, stops, "ال")
    verb, same_verb = zipf(starts, stops, "ي"), zipf(starts + 1, stops, "ي")
    columns = {
        "bare": bare,
        "gain": against(bare, whole),
        "article": article,
        "article_gain": against(article, bare),
        "verb": verb,
        "verb_gain": against(np.maximum(verb, same_verb), bare),
        "same_verb": same_verb,
        "feminine": against(zipf(starts, stops, "ال", "ه"), article),
        "unfronted": against(zipf(starts, right), whole),
        "unbacked": against(zipf(left, stops), whole),
    }
    return {name: column[spans] for name, column in columns.items()}


def find_features(
    found: Candidates, words: WordList, stems: StemCounts, own: np.ndarray | None = None
) -> np.ndarray:
    """(features, cuts) positions of weights.

    `own` is, for each cut, what its word added to `stems`: in training, a word is as if unseen.
    """
    starts, stops = found.stem_spans()
    columns = _affix_columns(found)
    columns |= _table_columns(found, columns) | _letter_columns(found, starts, stops)
    columns |= _frequency_columns(found, starts, stops, words)
    rows = find_all(stems.lookup, columns["stem"])
    at = np.flatnonzero(rows != MISSING)
    counts = stems.counts[rows[at]] - (0 if own is None else own[at])
    seen = np.zeros((3, len(rows)), np.int64)
    seen[0, at], seen[1, at] = counts[np.arange(len(at)), found.tag[at]], counts.sum(axis=1)
    seen[2, at] = (counts * (columns["family"][at, None] == _FAMILIES)).sum(axis=1)
    columns |= zip(("seen", "seen_any", "seen_family"), np.minimum(seen, 3), strict=True)
    table = np.empty((len(_COLUMN_NAMES), len(rows)), np.int64)
    for row, name in zip(table, _COLUMN_NAMES, strict=True):
        row[:] = columns[name]
    return _hash_features(table, _TEMPLATE_COLUMNS)
