"""What the letter classifier sees around a letter. Each feature is hashed to a row of weights."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import combine, extend_hash, extend_hash_over, hash_rows
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather
from dial2msa.diacritize.affixes import find_affixes
from dial2msa.diacritize.text import Text, letters_of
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

# A shape keeps the letters that patterns add to a root, and hides the rest.
SHAPE = np.zeros(LETTER_COUNT, np.uint8)
SHAPE[letter_numbers("اويىةمتنأإ")] = letter_numbers("اويىةمتنأإ")


class Evidence(NamedTuple):
    letters: Ragged  # uint8
    stems: np.ndarray  # (tokens, 2) int64, where each stem starts and stops
    keys: np.ndarray  # (tokens, templates) int32, the hash of each template's facts
    places: np.ndarray  # (templates,) int64
    windows: np.ndarray  # (windows, 2) int64


def _facts(letters: Ragged) -> tuple[dict[str, np.ndarray], np.ndarray]:
    prefix, suffix, start, stop = find_affixes(letters)
    values, offsets = letters
    stems, shapes = gather(values, start, stop - start), SHAPE[values]
    starts, stops = offsets[:-1], offsets[1:]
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
    return facts, np.stack([start, stop], axis=1)


def gather_evidence(text: Text) -> Evidence:
    letters = letters_of(text.tokens)
    facts, stems = _facts(letters)
    lines = Ragged(letters.values, text.lines).owners()

    def at_distance(name: str, distance: int) -> np.ndarray:
        others = np.arange(len(lines)) + distance
        is_inside = (others >= text.lines[lines]) & (others < text.lines[lines + 1])
        return np.where(is_inside, facts[name].take(others, mode="clip"), -1)

    shifted = {fact: at_distance(*fact) for _, *parts in _TEMPLATES for fact in parts}
    keys = np.empty((len(lines), len(_TEMPLATES)), np.int32)
    for number, (_, *parts) in enumerate(_TEMPLATES):
        keys[:, number] = combine(number, *map(shifted.__getitem__, parts))
    places = np.array([template[0] for template in _TEMPLATES])
    return Evidence(letters, stems, keys, places, np.array(_WINDOWS))


@tight_kernel
def find_rows(evidence: Evidence, token: int, at: int, mask: int, rows: np.ndarray) -> None:
    """Fill `rows` with the features of the letter at a position."""
    letters, windows = evidence.letters.values, evidence.windows
    first, end = evidence.letters.offsets[token], evidence.letters.offsets[token + 1]
    start, stop = evidence.stems[token, 0], evidence.stems[token, 1]
    for number in range(len(windows)):
        left, right = at - windows[number, 0], at + windows[number, 1] + 1
        key = extend_hash(number << 8, 4 * (at + 1 == end) + 2 * (left <= first) + (right >= end))
        key = extend_hash(key, min(at - first, windows[number, 0]))
        rows[number] = extend_hash_over(key, letters, max(left, first), min(right, end)) & mask
    in_stem = (at - start) * LETTER_COUNT + (0 if start <= at < stop else letters[at])
    role = 1 if at == stop - 1 else 2 if at == end - 1 else 3 if at == start else 0
    role = role or (4 if at == stop - 2 else 5 if at < start else 6)
    is_weak = letters[stop - 1] in _WEAK
    places = (at - first, end - at, 2 * in_stem + (stop == end), 2 * role + is_weak)
    for number in range(len(evidence.places)):
        facts = evidence.keys[token, number] * (1 << 16)
        key = extend_hash(facts, places[evidence.places[number]])
        rows[len(windows) + number] = extend_hash(key, number) & mask
