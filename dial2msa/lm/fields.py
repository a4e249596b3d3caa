"""Splitting many lines at white space at once, for texts and ARPA files alike."""

from typing import NamedTuple

import numpy as np

from dial2msa.arrays.hashing import EMPTY_HASH, extend_hash
from dial2msa.arrays.kernels import tight_kernel
from dial2msa.arrays.ragged import Ragged, gather

# What separates words for KenLM. A no-break space does not.
SEPARATORS = "\0\t\n\v\f\r "
_SEPARATOR_BITS = sum(1 << ord(separator) for separator in SEPARATORS)
_SPACE, _LINE_END = ord(" "), ord("\n")
_PLUS, _MINUS, _POINT, _ZERO, _NINE, _SMALL_E, _CAPITAL_E = b"+-.09eE"


class Fields(NamedTuple):
    units: np.ndarray  # the lines in UTF-16
    starts: np.ndarray  # (fields,) int32 positions in `units`
    stops: np.ndarray  # (fields,) int32
    hashes: np.ndarray  # (fields,) int64, as a Vocabulary's
    offsets: np.ndarray  # (lines + 1,) int64, the first field of each line

    def letters(self, fields: np.ndarray) -> Ragged:
        return gather(self.units, self.starts[fields], self.stops[fields] - self.starts[fields])

    def numbers(self, fields: np.ndarray) -> np.ndarray:
        """The value of each field, or NaN."""
        numbers = np.empty(len(fields), np.float32)
        _parse_numbers(self, fields, numbers)
        return numbers


@tight_kernel
def _parse_decimal(units: np.ndarray, start: int, stop: int) -> float:
    value, scale, digits, points = 0.0, 1.0, 0, 0
    for at in range(start + (units[start] == _MINUS or units[start] == _PLUS), stop):
        if _ZERO <= units[at] <= _NINE:
            value, digits = 10 * value + (units[at] - _ZERO), digits + 1
            scale *= 10 if points else 1
        elif units[at] == _POINT and not points:
            points = 1
        else:
            return np.nan
    return (-value if units[start] == _MINUS else value) / scale if digits else np.nan


@tight_kernel
def _parse_numbers(fields: Fields, chosen: np.ndarray, numbers: np.ndarray) -> None:
    units = fields.units
    for row, field in enumerate(chosen):
        start, stop = np.int64(fields.starts[field]), np.int64(fields.stops[field])
        split = start
        while split < stop and units[split] != _SMALL_E and units[split] != _CAPITAL_E:
            split += 1
        value = _parse_decimal(units, start, split)  # type: ignore[arg-type]
        if split < stop:
            value *= 10.0 ** _parse_decimal(units, split + 1, stop)  # type: ignore[arg-type]
        numbers[row] = value


@tight_kernel
def _find_fields(fields: Fields) -> None:
    count = line = start = 0
    state = EMPTY_HASH
    for at, unit in enumerate(fields.units):
        if unit > _SPACE or not _SEPARATOR_BITS >> unit & 1:
            state = extend_hash(state, unit)
            continue
        if at > start:
            fields.starts[count], fields.stops[count], fields.hashes[count] = start, at, state
            count += 1
        start, state = at + 1, EMPTY_HASH
        if unit == _LINE_END:
            line += 1
            fields.offsets[line] = count


def join_lines(lines: list[str]) -> np.ndarray:
    """The UTF-16 units of the lines, each with its line end."""
    return np.frombuffer("\n".join([*lines, ""]).encode("utf-16-le", "surrogatepass"), np.uint16)


def split_fields(lines: list[str]) -> Fields:
    """The fields of lines that hold no line break."""
    units = join_lines(lines)
    most = np.count_nonzero(units <= _SPACE)
    starts, stops = np.empty((2, most), np.int32)
    hashes, offsets = np.empty(most, np.int64), np.zeros(len(lines) + 1, np.int64)
    _find_fields(Fields(units, starts, stops, hashes, offsets))
    count = offsets[-1]
    return Fields(units, starts[:count], stops[:count], hashes[:count], offsets)
