"""Each shortcut of the compiler must give what the same function gives as Python."""

from typing import NamedTuple

import numpy as np
import pytest
from numba.core.errors import TypingError

from dial2msa.arrays.kernel_cache import KernelCache
from dial2msa.arrays.kernels import kernel, subroutine, tight_kernel
from dial2msa.grammar import tags as t

both_kinds = pytest.mark.parametrize("compiled", [kernel, tight_kernel])
RECORD = np.dtype([("flag", np.bool_), ("count", np.int64)])  # Not aligned.


@pytest.fixture(autouse=True)
def always_compiling(monkeypatch):
    monkeypatch.setattr(KernelCache, "load_overload", lambda *_: None)


def turn(source, target, row):
    for column in range(-source.shape[1], source.shape[1]):
        target[column, np.uint8(row)] += source[row - len(source), column]
    target[-1, 0] = source[0, 0] > 0


@both_kinds
@pytest.mark.parametrize("lay_out", [np.array, np.asfortranarray, lambda x: x[::-1, ::2]])
def test_elements_are_read_and_written_in_every_layout(compiled, lay_out):
    source = lay_out(np.arange(-3, 21, dtype=np.int16).reshape(4, 6))
    expected, found = np.ones((2, source.shape[1], 4), np.float32)
    turn(source, expected, 2)
    compiled(turn)(source, found, 2)
    assert found.tolist() == expected.tolist()


def test_bounds_are_checked_in_the_tests():
    @tight_kernel
    def copy(values, old, new):
        values[new] = values[old]

    for places in ((3, 0), (0, 3), (-4, 0)):
        with pytest.raises(IndexError):
            copy(np.zeros(3), *places)


def test_a_read_only_array_is_not_written():
    @tight_kernel
    def clear(values):
        values[0] = 0

    clear(values := np.ones(1))
    values.flags.writeable = False
    with pytest.raises(TypingError):
        clear(values)


@both_kinds
def test_records_are_copied_and_changed_in_place(compiled):
    @compiled
    def change(records):
        records[0] = records[-1]
        records[1]["count"] += records[0]["flag"]

    change(records := np.array([(False, 1), (False, 2), (True, 3)], RECORD))
    assert records.tolist() == [(True, 3), (False, 3), (True, 3)]


def weigh(kind, share):
    total, last = 0.0, t.NOUN | t.NAME
    while kind:
        if kind & (t.NOUN | t.NAME | 1) and not kind & t.VERB:
            total += min(kind, 3) ** 2 // -2 + last % 7
        elif share and (0 < kind % 5 < 3 or kind & last):
            last = kind
        total, kind = total / 2 + max(share, -0.5), kind >> 1
    return total


@pytest.mark.parametrize("declared", [kernel, tight_kernel, subroutine])
def test_flags_branches_and_arithmetic(declared):
    inner = declared(weigh)
    outer = kernel(lambda kind, share: inner(kind, share))
    random = np.random.default_rng(0)
    for kind in random.integers(1 << 40, size=200).tolist():
        for share in (0.0, 0.25, -1.0):
            assert outer(kind, share) == weigh(kind, share)


class Inner(NamedTuple):
    values: np.ndarray
    scale: float


class Outer(NamedTuple):
    inner: Inner
    offsets: np.ndarray


@tight_kernel
def _value(inner, at):
    values, scale = inner
    return values[at] * scale


@kernel
def _values(outer, other):
    inner = other if len(other.values) else outer.inner
    return np.array([_value(inner, at) for at in outer.offsets])


def test_named_tuples_reach_callees_whole():
    @kernel
    def both(outer, other):
        return _values(outer, outer.inner) + _values(outer, other) + _value(other, 0)

    outer = Outer(Inner(np.array([1, 2, 3]), 0.5), np.array([2, 0]))
    assert both(outer, Inner(np.array([10, 20, 30]), 2.0)).tolist() == [81.5, 40.5]
