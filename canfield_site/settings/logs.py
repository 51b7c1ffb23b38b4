"""Logs go to standard error, a line an event."""

import logging
from typing import Any

from redis import RedisError


def _is_news(record: logging.LogRecord) -> bool:
    """channels-redis logs a traceback each second while Redis is down; the bus says so once."""
    return not (record.exc_info and isinstance(record.exc_info[1], RedisError))


def logging_config(level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level.upper()} for name in ("canfield_site", "game", "leaderboard")},
            "django": {"handlers": [], "level": "WARNING"},
            "django.request": {"level": "WARNING" if level == "debug" else "ERROR"},
            "channels_redis.pubsub": {"filters": [_is_news]},
            "psycopg.pool": {"level": "ERROR"},
        },
    }
