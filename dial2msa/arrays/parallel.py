"""Running kernels on all cores, with results that do not depend on how many there are."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import copy_context
from functools import partial
from numbers import Integral
from typing import Any, ParamSpec, TypeVar

from dial2msa.arrays.forking import Work, forked
from dial2msa.io.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
Submit = Callable[[Any], Future[Any]]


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


@contextmanager
def _workers(work: Work, count: int, fork: bool) -> Iterator[Submit]:
    pool = ThreadPoolExecutor(count)  # It starts no thread until it is used.
    try:
        with forked(work, count) if fork else nullcontext(work) as run:
            yield lambda item: pool.submit(copy_context().run, run, item)
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_order(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    is_pause: Callable[[Item], bool] = lambda _: False,
    fork: bool = False,
) -> Iterator[Result]:
    """Like `map` on a pool of threads or forked processes, holding only a few items at a time.

    After a pause, no item is asked for until all results so far have been taken.
    """
    threads = count_jobs(jobs)
    if threads == 1 or (isinstance(items, list) and len(items) < 2):
        yield from map(work, items)
        return
    pending: deque[Future[Result]] = deque()

    def submitted(submit: Submit) -> Iterator[tuple[Future[Result], int]]:
        """Each item's future, and how many may be left pending after it."""
        try:
            for item in items:
                yield submit(item), 0 if is_pause(item) else 2 * threads
        except InputError as error:  # As with one thread, the results before it come first.
            failure: Future[Result] = Future()
            failure.set_exception(error)
            yield failure, 0

    with _workers(work, threads, fork) as submit:
        for future, most in submitted(submit):
            pending.append(future)
            while len(pending) > most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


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
