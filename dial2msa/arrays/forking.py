"""Forked workers, for long jobs whose many small steps would keep threads waiting for the GIL.

They share the parent's tables, and need no start-up. Only a program that owns its process may
fork, so the library does not until `allow_forking` is entered.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

Submit = Callable[[Any], Future[Any]]

_is_allowed = ContextVar("is_allowed", default=False)
_work: ContextVar[Callable[[Any], Any]] = ContextVar("work")  # In a worker.


@contextmanager
def allow_forking() -> Iterator[None]:
    token = _is_allowed.set(True)
    try:
        yield
    finally:
        _is_allowed.reset(token)


def can_fork() -> bool:
    """Another thread might hold a lock, and on macOS the system's libraries run such threads."""
    return _is_allowed.get() and sys.platform == "linux" and threading.active_count() == 1


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    parent_process().join()  # type: ignore[union-attr]
    os._exit(1)


def _start_worker(work: Callable[[Any], Any]) -> None:
    _work.set(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets it too, and stops the pool.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(item: Any) -> Any:
    return _work.get()(item)


@contextmanager
def forked(work: Callable[[Any], Any], count: int) -> Iterator[Submit | None]:
    """A function that hands an item to a worker, or None if the system refuses the workers."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    with ExitStack() as stack:
        submit: Submit | None = None
        try:
            pool = ProcessPoolExecutor(count, get_context("fork"), _start_worker, (work,))
            stack.callback(pool.shutdown, cancel_futures=True)
            pool.submit(os.getpid)  # This starts them all.
            submit = partial(pool.submit, _run)  # type: ignore[call-arg]
        except (OSError, NotImplementedError):
            for started in active_children():
                started.kill()
        try:
            yield submit
        except BrokenExecutor as error:
            raise OSError(
                "a worker was killed, perhaps for lack of memory; use fewer --jobs"
            ) from error
