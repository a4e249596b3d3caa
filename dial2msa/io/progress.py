"""Progress bars on standard error. The library shows none until `show_progress` is entered."""

import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

_displays: list["Progress"] = []


@contextmanager
def show_progress() -> Iterator[None]:
    """Draw the bars of the steps inside this block, if standard error is a terminal."""
    if _displays or not sys.stderr.isatty():
        yield
        return
    from rich.console import Console
    from rich.progress import Progress

    _displays.append(Progress(console=Console(stderr=True), transient=True, redirect_stdout=False))
    try:
        yield
    finally:
        _displays.pop().stop()


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items under a bar. Track chunks of work, not single words."""
    if not _displays:
        yield from items
        return
    display = _displays[0]
    task = display.add_task(description, total=len(items) if isinstance(items, Sized) else total)
    display.start()
    try:
        for item in items:
            yield item
            display.advance(task)
    finally:
        display.remove_task(task)
        if not display.tasks:
            display.stop()
