"""Forked workers, for long jobs whose many small steps would keep threads waiting for the GIL.

They share the parent's tables, and need no start-up. Only a program that owns its process may
fork, so the library does not until `allow_forking` is entered.
"""

import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Work = Callable[[Any], Any]

_is_allowed = ContextVar("is_allowed", default=False)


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


def _serve(work: Work, pipe: "Connection", parents_ends: list["Connection"]) -> None:
    """Until the parent's end of the pipe closes, which it does however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent gets it too, and kills this one.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for each in parents_ends:
        each.close()
    with suppress(EOFError, OSError):
        while True:
            item = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = work(item), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = None, error
            pipe.send(answer)


def _ask(idle: SimpleQueue["Connection"], item: Any) -> Any:
    pipe = idle.get()
    try:
        pipe.send(item)
        result, error = pipe.recv()
    except (EOFError, OSError) as cause:
        message = "a worker was killed, perhaps for lack of memory; use fewer --jobs"
        raise OSError(message) from cause
    finally:
        idle.put(pipe)
    if error:
        raise error
    return result


@contextmanager
def forked(work: Work, count: int) -> Iterator[Work]:
    """`work`, done by a worker for each of `count` threads; or itself, if the system refuses them.

    Each worker has its own pipe. In the standard pool, one that dies as it writes hangs the rest.
    """
    from multiprocessing import get_context

    context, idle, pipes = get_context("fork"), SimpleQueue["Connection"](), []
    with ExitStack() as stack:
        with suppress(OSError):
            for _ in range(count):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                with theirs:
                    worker = context.Process(target=_serve, args=(work, theirs, pipes), daemon=True)
                    worker.start()
                stack.callback(worker.join)
                stack.callback(worker.kill)
                idle.put(ours)
        yield partial(_ask, idle) if idle.qsize() == count else work
