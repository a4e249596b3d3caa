"""Progress bars on standard error. The library shows none until `show_progress` is entered."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sized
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
    from rich.progress import Progress, TimeElapsedColumn

    columns, console = (*Progress.get_default_columns(), TimeElapsedColumn()), Console(stderr=True)
    _displays.append(Progress(*columns, console=console, transient=True, redirect_stdout=False))
    try:
        yield
    finally:
        _displays.pop().stop()


@contextmanager
def busy(description: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """A bar while the block runs, and a function to advance it. Without a total it pulses."""
    if not _displays:
        yield lambda: None
        return
    display = _displays[0]
    task = display.add_task(description, total=total)
    display.start()
    try:
        yield lambda: display.advance(task)
    finally:
        display.remove_task(task)
        if not display.tasks:
            display.stop()


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Yield the items under a bar. Track chunks of work, not single words."""
    with busy(description, len(items) if isinstance(items, Sized) else total) as advance:
        for item in items:
            yield item
            advance()
