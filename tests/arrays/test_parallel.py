import threading
from itertools import count, islice

import pytest

from dial2msa.arrays.parallel import map_in_order
from dial2msa.io.errors import InputError


def test_results_keep_their_order_when_a_later_item_ends_first():
    second_is_done = threading.Event()

    def work(number):
        return second_is_done.wait(60) if number == 0 else second_is_done.set()

    assert list(map_in_order(work, range(2), jobs=2)) == [True, None]


def test_only_a_few_items_are_read_ahead():
    numbers = count()
    assert list(islice(map_in_order(str, numbers, jobs=2), 3)) == ["0", "1", "2"]
    assert next(numbers) < 10


def test_errors_reach_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda number: 1 / number, [2, 1, 0], jobs=2))
    with pytest.raises(InputError, match="at least 1"):
        list(map_in_order(str, [1], jobs=0))


def test_nothing_is_asked_for_after_a_pause_until_all_is_answered():
    answered = []

    def items():
        yield from (1, 2, 0)
        yield len(answered)

    for result in map_in_order(str, items(), jobs=2, is_pause=lambda number: not number):
        answered.append(result)
    assert answered == ["1", "2", "0", "3"]


def test_results_before_bad_input_are_not_lost():
    def items():
        yield from (1, 2)
        raise InputError("bad")

    results = map_in_order(str, items(), jobs=2)
    assert [next(results), next(results)] == ["1", "2"]
    with pytest.raises(InputError, match="bad"):
        next(results)
