"""A memo against the function that it stands for."""

import random
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pytest

from dial2msa.arrays.memo import Memo
from dial2msa.arrays.ragged import Ragged


class Divisors(NamedTuple):
    number: np.ndarray
    multiples: Ragged  # for each divisor, a row of its multiples up to the number


def expected(number):
    return [list(range(d, number + 1, d)) for d in range(1, number + 1) if number % d == 0]


def table_of(numbers):
    rows = list(map(expected, numbers.tolist()))
    inner = Ragged.from_rows([row for each in rows for row in each])
    return Divisors(numbers, Ragged.from_lengths(inner, list(map(len, rows))))


def ask(memo, numbers, made):
    keys = np.array(numbers, np.int64)

    def work(new):
        made.extend(keys[new].tolist())
        return table_of(keys[new])

    found, (inner, offsets) = memo.recall(keys, work)
    assert found.tolist() == numbers
    rows = inner.to_rows()
    assert [rows[offsets[at] : offsets[at + 1]] for at in range(len(numbers))] == [
        expected(number) for number in numbers
    ]


def batches(seed):
    draw = random.Random(seed)
    return [[], *(draw.choices(range(60), k=draw.randrange(12)) for _ in range(80))]


def test_each_row_is_made_once():
    memo, made = Memo(1), []
    for numbers in batches(0):
        ask(memo, numbers, made)
    assert sorted(made) == sorted({number for numbers in batches(0) for number in numbers})


def test_past_its_limit_it_forgets():
    memo, made = Memo(0.003), []
    for numbers in batches(0):
        ask(memo, numbers, made)
    assert len(made) > 2 * len(set(made))


@pytest.mark.parametrize("megabytes", [0.003, 1])
def test_threads_get_the_right_rows(megabytes):
    memo, asked = Memo(megabytes), [each for seed in range(8) for each in batches(seed)]
    with ThreadPoolExecutor(8) as pool:
        assert len(list(pool.map(lambda numbers: ask(memo, numbers, []), asked))) == len(asked)


def test_work_that_fails_leaves_nothing_behind():
    memo = Memo(1)
    ask(memo, [4], [])
    with pytest.raises(ZeroDivisionError):
        memo.recall(np.array([4, 6]), lambda _: 1 / 0)
    ask(memo, [6, 4], [])
