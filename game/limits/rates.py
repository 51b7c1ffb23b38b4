"""Counting how often something happens."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn

from django.conf import settings
from django.db import connection
from limits import RateLimitItem, parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from game import metrics
from game.refusals import RateLimited, StrOrPromise

logger = logging.getLogger(__name__)

REDIS_TIMEOUT_SECONDS = 0.25
REDIS_REST_SECONDS = 5

_in_process = FixedWindowRateLimiter(MemoryStorage())


class _InRedis:
    def __init__(self, url: str) -> None:
        options: dict[str, Any] = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), REDIS_TIMEOUT_SECONDS)
        options["retry"] = Retry(NoBackoff(), 1)
        storage = RedisStorage(url.replace("unix://", "redis+unix://", 1), key_prefix="canfield:rate", **options)
        self._shared = FixedWindowRateLimiter(storage)
        self._rests_until = 0.0

    def hit(self, limit: RateLimitItem, *names: str) -> bool:
        return self._ask(lambda counts: counts.hit(limit, *names))

    def test(self, limit: RateLimitItem, *names: str) -> bool:
        return self._ask(lambda counts: counts.test(limit, *names))

    def _ask(self, question: Callable[[FixedWindowRateLimiter], bool]) -> bool:
        if time.monotonic() >= self._rests_until:
            try:
                return question(self._shared)
            except RedisError as error:
                self._rests_until = time.monotonic() + REDIS_REST_SECONDS
                logger.warning("Counting rates in this process alone, since Redis does not answer: %s", error)
        return question(_in_process)


_in_redis = cache(_InRedis)


class Rate:
    """A rate such as "600/hour", counted in Redis for all workers, and in the process where there is no Redis."""

    def __init__(self, name: str, rate: str) -> None:
        self.name = name
        self.limit = parse(rate)

    def spend(self, who: object, message: StrOrPromise | None = None) -> None:
        """Counts one for `who`, or raises RateLimited. May wait for Redis, so keep it off the event loop.

        Moves may be waiting for a transaction, so inside one it counts in the process alone.
        """
        if settings.CANFIELD_LIMITS and not _counts().hit(self.limit, self.name, str(who)):
            self._refuse(message)

    def check(self, who: object, message: StrOrPromise | None = None) -> None:
        """Like `spend`, but counts nothing."""
        if settings.CANFIELD_LIMITS and not _counts().test(self.limit, self.name, str(who)):
            self._refuse(message)

    def _refuse(self, message: StrOrPromise | None) -> NoReturn:
        metrics.LIMITS_HIT.labels(self.name).inc()
        raise RateLimited(message)


def _counts() -> _InRedis | FixedWindowRateLimiter:
    return _in_redis(settings.REDIS_URL) if settings.REDIS_URL and not connection.in_atomic_block else _in_process


class TokenBucket:
    """A rate for one socket, cheap enough to check on every message."""

    __slots__ = ("_burst", "_filled_at", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._tokens = burst
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def charge(self, tokens: float) -> None:
        """Bills work that is already done, into debt if need be."""
        self._tokens -= tokens
