import json
import sys
from collections.abc import Iterator
from typing import Annotated, Any, BinaryIO

import msgspec
from django.core.management.base import BaseCommand

from game.engine import CLASSIC, RULES
from game.solver import honest

LONGEST_LINE, MOST_ACTIONS = 1 << 20, 20_000
INTERRUPTED = 130


class Question(msgspec.Struct):
    """Other fields are passed over, so the reply to `open` is a question as it stands."""

    seen: list[str | None]
    actions: Annotated[list[str], msgspec.Meta(max_length=MOST_ACTIONS)]
    rules: str = CLASSIC.name


class Command(BaseCommand):
    help = (
        'Gives the best move from the cards seen so far. Reads lines of {"seen": [52 cards or null], "actions": [...]}'
        ' and answers each with {"move", "chance"}.'
    )
    requires_system_checks = []

    def handle(self, *args: str, **options: Any) -> None:
        try:
            for line in _lines(sys.stdin.buffer):
                print(json.dumps(answer(line)), flush=True)
        except (KeyboardInterrupt, BrokenPipeError):
            sys.exit(INTERRUPTED)


def answer(line: bytes) -> dict[str, object]:
    if len(line) > LONGEST_LINE:
        return {"error": f"a line holds at most {LONGEST_LINE:,} bytes"}
    try:
        question = msgspec.json.decode(line, type=Question)
        if question.rules not in RULES:
            return {"error": f"rules is one of: {', '.join(RULES)}"}
        advice = honest.advise(question.seen, question.actions, RULES[question.rules])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        return {"error": f'expected {{"seen": [...], "actions": [...]}}: {error}'}
    except honest.BadQuestion as error:
        return {"error": str(error)}
    return {"move": advice.move, "chance": round(advice.chance, 4)}


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only the start is kept."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and len(line) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line
