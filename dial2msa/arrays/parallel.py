"""Running kernels on all cores, with results that do not depend on how many there are."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from numbers import Integral
from typing import ParamSpec, TypeVar

from dial2msa.io.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


def count_jobs(jobs: int | None) -> int:
    """The number of threads to use; None means one for each core."""
    if jobs is None:
        return (
            len(os.sched_getaffinity(0))
            if hasattr(os, "sched_getaffinity")
            else os.cpu_count() or 1
        )
    if not isinstance(jobs, Integral) or jobs < 1:
        raise InputError(f"jobs must be at least 1, and a whole number, not {jobs!r}")
    return jobs


def spans(count: int, size: int) -> list[tuple[int, int]]:
    """Fixed chunks of range(count): spans(5, 2) is [(0, 2), (2, 4), (4, 5)]."""
    return [(start, min(start + size, count)) for start in range(0, count, size)]


def map_in_order(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    is_pause: Callable[[Item], bool] = lambda _: False,
) -> Iterator[Result]:
    """Like `map` on a pool of threads, holding only a few items at a time.

    After a pause, no item is asked for until all results so far have been taken.
    """
    threads = count_jobs(jobs)
    if threads == 1 or (isinstance(items, list) and len(items) < 2):
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Result]] = deque()

    def submitted() -> Iterator[tuple[Future[Result], int]]:
        """Each item's future, and how many may be left pending after it."""
        try:
            for item in items:
                yield (
                    pool.submit(copy_context().run, work, item),
                    0 if is_pause(item) else 2 * threads,
                )
        except InputError as error:  # As with one thread, the results before it come first.
            failure: Future[Result] = Future()
            failure.set_exception(error)
            yield failure, 0

    try:
        for future, most in submitted():
            pending.append(future)
            while len(pending) > most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def in_background(
    work: Callable[Arguments, Result], jobs: int | None = None
) -> Callable[Arguments, Future[Result]]:
    """`work`, made to start on a thread of its own. With one job, the caller waits for it."""

    def start(*arguments: Arguments.args, **named: Arguments.kwargs) -> Future[Result]:
        pool = ThreadPoolExecutor(1)
        future = pool.submit(copy_context().run, partial(work, *arguments, **named))
        pool.shutdown(wait=count_jobs(jobs) == 1)
        return future

    return start
