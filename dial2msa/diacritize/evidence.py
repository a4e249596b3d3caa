"""What the letter classifier sees around a letter. Each feature is hashed to a row of weights."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, combine, extend_hash, extend_hash_over, hash_rows
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.diacritize.affixes import Affixes
from dial2msa.diacritize.text import Words, letters_of
from dial2msa.diacritize.units import LETTER_COUNT, letter_numbers

# The letters before and after the one in question, within its word.
_WINDOWS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 0), (0, 3), (3, 3))
_REACH = 3
_WEAK = tuple(letter_numbers("اىوي"))
# A letter's place. Its role says only whether it starts or ends the stem, or is in a clitic.
_FROM_START, _FROM_END, _IN_STEM, _ROLE = range(4)

# Each feature joins a place with some facts, given as (name, distance in tokens).
_TEMPLATES: tuple[tuple[int, *tuple[tuple[str, int], ...]], ...] = (
    (_FROM_START, ("word", 0)),
    (_IN_STEM, ("stem", 0)),
    (_FROM_START, ("shape", 0)),
    (_IN_STEM, ("stem_shape", 0)),
    (_FROM_START, ("head", 0), ("size", 0)),
    (_FROM_END, ("tail", 0), ("size", 0)),
    (_ROLE, ("kind", 0)),
    (_ROLE, ("word", -1)),
    (_ROLE, ("word", 1)),
    (_ROLE, ("word", -1), ("kind", 0)),
    (_ROLE, ("kind", 0), ("word", 1)),
    (_ROLE, ("kind", -1), ("kind", 0)),
    (_ROLE, ("kind", 0), ("kind", 1)),
    (_ROLE, ("stem", -1), ("prefix", 0)),
    (_ROLE, ("shape", -1), ("prefix", 0)),
    (_ROLE, ("shape", 1), ("prefix", 0)),
    (_ROLE, ("word", -2), ("prefix", -1), ("prefix", 0)),
    (_ROLE, ("kind", -2), ("kind", -1), ("prefix", 0)),
    (_ROLE, ("word", -3), ("prefix", -2), ("prefix", -1), ("prefix", 0)),
    (_ROLE, ("word", -2), ("word", -1)),
    (_IN_STEM, ("word", -1), ("stem_shape", 0)),
    (_IN_STEM, ("word", -1), ("stem", 0)),
    (_IN_STEM, ("stem", 0), ("word", 1)),
    (_IN_STEM, ("stem", 0), ("prefix", 1)),
)
FEATURE_COUNT = len(_WINDOWS) + len(_TEMPLATES)
_OWN_TEMPLATES = 7  # These come first, and see no other token.
OWN_FEATURES = len(_WINDOWS) + _OWN_TEMPLATES

_FACTS = list(dict.fromkeys(name for _, *parts in _TEMPLATES for name, _ in parts))
_PLACES = np.array([place for place, *_ in _TEMPLATES])
_WINDOW_SIZES = np.array(_WINDOWS)
_PART_COUNTS = np.array([len(parts) for _, *parts in _TEMPLATES])
_PARTS = np.zeros((len(_TEMPLATES), _PART_COUNTS.max(), 2), np.int64)
for _own, (_, *_parts) in zip(_PARTS, _TEMPLATES, strict=True):
    _own[: len(_parts)] = [(_FACTS.index(name), distance) for name, distance in _parts]
_NO_TOKEN = -1

# A shape keeps the letters that patterns add to a root, and hides the rest.
SHAPE = np.zeros(LETTER_COUNT, np.uint8)
SHAPE[letter_numbers("اويىةمتنأإ")] = letter_numbers("اويىةمتنأإ")


class Evidence(NamedTuple):
    words: np.ndarray  # (tokens,) the row of each in `letters`
    letters: Ragged  # uint8
    places: np.ndarray  # (letters, 4) int32
    keys: np.ndarray  # (tokens, templates) int32, the hash of each template's facts


def _facts(letters: Ragged, affixes: Affixes) -> np.ndarray:
    (values, offsets), (prefix, suffix, _, _) = letters, affixes
    starts, stops = offsets[:-1], offsets[1:]
    start, stop = starts + affixes.start, starts + affixes.stop
    stems, shapes = gather(values, start, stop - start), SHAPE[values]
    facts = {
        "word": hash_rows(values, offsets),
        "stem": hash_rows(*stems),
        "shape": combine(hash_rows(shapes, offsets), prefix, suffix),
        "stem_shape": hash_rows(SHAPE[stems.values], stems.offsets),
        "head": combine(*(values[np.minimum(starts + at, stops - 1)] for at in range(_REACH))),
        "tail": combine(*(values[np.maximum(stops - 1 - at, starts)] for at in range(_REACH))),
        "size": stops - starts,
        "prefix": prefix,
        "kind": combine(prefix, suffix > 0, shapes[start], shapes[stop - 1]),
    }
    return np.column_stack([facts[name] for name in _FACTS])


@tight_kernel
def _fill_keys(facts: np.ndarray, words: np.ndarray, lines: np.ndarray, keys: np.ndarray) -> None:
    for line in range(len(lines) - 1):
        for token in range(lines[line], lines[line + 1]):
            for number in range(len(_PARTS)):
                key = extend_hash(EMPTY_HASH, number)
                for part in range(_PART_COUNTS[number]):
                    other, fact = token + _PARTS[number, part, 1], _NO_TOKEN
                    if lines[line] <= other < lines[line + 1]:
                        fact = facts[np.uint64(words[np.uint64(other)]), _PARTS[number, part, 0]]
                    key = extend_hash(key, fact)
                keys[token, number] = key


@tight_kernel
def _fill_places(letters: Ragged, affixes: Affixes, places: np.ndarray) -> None:
    for word in range(len(affixes.start)):
        first, end = letters.offsets[word], letters.offsets[word + 1]
        start, stop = first + affixes.start[word], first + affixes.stop[word]
        for at in range(first, end):
            in_stem = (at - start) * LETTER_COUNT + (
                0 if start <= at < stop else letters.values[at]
            )
            role = 1 if at == stop - 1 else 2 if at == end - 1 else 3 if at == start else 0
            role = role or (4 if at == stop - 2 else 5 if at < start else 6)
            places[at, _FROM_START], places[at, _FROM_END] = at - first, end - at
            places[at, _IN_STEM] = 2 * in_stem + (stop == end)
            places[at, _ROLE] = 2 * role + (letters.values[stop - 1] in _WEAK)


def gather_evidence(words: Words, lines: np.ndarray) -> Evidence:
    letters = letters_of(words.units)
    keys = np.empty((len(words.rows), len(_TEMPLATES)), np.int32)
    _fill_keys(_facts(letters, words.affixes), words.rows, lines, keys)
    places = np.empty((len(letters.values), _ROLE + 1), np.int32)
    _fill_places(letters, words.affixes, places)
    return Evidence(words.rows, letters, places, keys)


@tight_kernel
def _template_rows(
    evidence: Evidence, token: int, at: int, templates: tuple, mask: int, rows: np.ndarray
) -> None:
    keys, places = evidence.keys[token], evidence.places[at]
    for number in range(templates[0], templates[1]):
        key = extend_hash(keys[number] * (1 << 16), places[np.uint64(_PLACES[number])])
        rows[len(_WINDOWS) + number] = extend_hash(key, number) & mask


@tight_kernel
def own_rows(evidence: Evidence, token: int, at: int, mask: int, rows: np.ndarray) -> None:
    """Fill in the first `OWN_FEATURES` of a letter, given by its position in `letters`."""
    letters, word = evidence.letters.values, evidence.words[token]
    first, end = evidence.letters.offsets[word], evidence.letters.offsets[word + 1]
    for number in range(len(_WINDOW_SIZES)):
        left, right = at - _WINDOW_SIZES[number, 0], at + _WINDOW_SIZES[number, 1] + 1
        key = extend_hash(number << 8, 4 * (at + 1 == end) + 2 * (left <= first) + (right >= end))
        key = extend_hash(key, min(at - first, _WINDOW_SIZES[number, 0]))
        rows[number] = extend_hash_over(key, letters, max(left, first), min(right, end)) & mask
    _template_rows(evidence, token, at, (0, _OWN_TEMPLATES), mask, rows)


@tight_kernel
def context_rows(evidence: Evidence, token: int, at: int, mask: int, rows: np.ndarray) -> None:
    """Fill in its other features."""
    _template_rows(evidence, token, at, (_OWN_TEMPLATES, len(_PLACES)), mask, rows)
