"""Keeping short requests from waiting behind long ones."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

SHORT_CHARACTERS = 2500  # Holds a part of the page's text.


class Lane:
    """Runs its work one piece at a time: more threads would only share out one GIL."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)

    async def run(self, work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)


class Lanes:
    def __init__(self) -> None:
        self.short, self.long, self.files = Lane(), Lane(), Lane()

    def of(self, characters: int) -> Lane:
        return self.short if characters <= SHORT_CHARACTERS else self.long
