"""Turning the timed actions of a side's tries into its course."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game import engine
from game.duels.courses import OPENING, Course, Point
from game.runs.journal import Entry


class Traced(NamedTuple):
    course: Course
    # The index of the try that first came furthest. None if no action was made.
    furthest: int | None


def trace(deck: engine.Deck, tries: Sequence[Iterable[Entry]], until_ms: int) -> Traced:
    """Two tabs can play two tries at once, so their actions are taken in the order of their times."""
    games = [engine.Game.start(deck)] * len(tries)
    steps = [(entry, index) for index, entries in enumerate(tries) for entry in entries if entry.elapsed_ms <= until_ms]
    points, furthest = [OPENING], None
    for (action, ms), index in sorted(steps, key=lambda step: step[0].elapsed_ms):
        games[index] = games[index].act(action)
        position, last = games[index].position, points[-1]
        if furthest is None or position.cards_home > last.home:
            furthest = index
        point = Point(ms, max(position.cards_home, last.home), len(position.reserve))
        if point[1:] != last[1:]:
            points.append(point)
        if position.won:
            return Traced(Course(points, time_ms=ms), furthest)
    return Traced(Course(points), furthest)
