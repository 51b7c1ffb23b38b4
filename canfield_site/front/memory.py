"""Answers that are kept for a while, and made once however many ask at the same moment."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Memory(Generic[T]):
    """Holds the `most` that were used last."""

    def __init__(self, most: int, seconds: float, is_worth_keeping: Callable[[T], bool]) -> None:
        self._most, self._seconds, self._is_worth_keeping = most, seconds, is_worth_keeping
        self._kept: dict[Hashable, tuple[float, T]] = {}
        self._under_way: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if (kept := self._kept.pop(key, None)) and time.monotonic() - kept[0] < self._seconds:
            self._kept[key] = kept
            return kept[1]
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._make(key, make))
        return await asyncio.shield(self._under_way[key])

    async def _make(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        try:
            made = await make()
        finally:
            del self._under_way[key]
        if self._is_worth_keeping(made):
            self._kept[key] = time.monotonic(), made
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
        return made
