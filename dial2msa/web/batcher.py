"""Translating the requests that wait as one batch: a call costs far more than a sentence in it."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from itertools import islice
from typing import NamedTuple

_BATCH_CHARACTERS = 20_000


class _Waiting(NamedTuple):
    texts: list[str]
    answer: asyncio.Future[list[str]]


class Batcher:
    """A lone request starts at once; those that arrive while it runs go together next."""

    def __init__(self, translate: Callable[[list[str]], Awaitable[list[str]]]) -> None:
        self._translate = translate
        self._queue: deque[_Waiting] = deque()
        self._worker: asyncio.Task[None] | None = None

    async def translate(self, texts: list[str]) -> list[str]:
        waiting = _Waiting(texts, asyncio.get_running_loop().create_future())
        self._queue.append(waiting)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await asyncio.shield(waiting.answer)

    async def _work(self) -> None:
        while self._queue:
            batch, size = [], 0
            while self._queue and size < _BATCH_CHARACTERS:
                batch.append(self._queue.popleft())
                size += sum(len(text) + 1 for text in batch[-1].texts)
            await self._answer(batch)

    async def _answer(self, batch: list[_Waiting]) -> None:
        texts = [text for waiting in batch for text in waiting.texts]
        try:
            done = iter(await self._translate(texts))
        except Exception as error:
            if len(batch) == 1:
                return batch[0].answer.set_exception(error)
            for waiting in batch:  # One client's failure must not be another's.
                await self._answer([waiting])
        else:
            for waiting in batch:
                waiting.answer.set_result(list(islice(done, len(waiting.texts))))
