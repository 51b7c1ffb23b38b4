"""When a duel ends and who wins it. That follows from the two courses alone, so it does not matter when one looks."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from game.duels import limits
from game.duels.models import Ending, Opponent, Result
from game.engine import CLASSIC


class Point(NamedTuple):
    ms: int
    # The most in any try so far, so that a restart costs only time.
    home: int
    reserve: int


OPENING = Point(0, 1, CLASSIC.reserve)
NEVER = 1 << 53


class Course(NamedTuple):
    """How one side's play went, by its own clock. The trace has a point for each change."""

    trace: Sequence[Point] = (OPENING,)
    time_ms: int | None = None
    gave_up_ms: int | None = None

    @property
    def home(self) -> int:
        return self.trace[-1].home

    def until(self, ms: int) -> "Course":
        reached = max(bisect_right(self.trace, ms, key=lambda point: point.ms), 1)
        time_ms, gave_up_ms = (at if _when(at) <= ms else None for at in (self.time_ms, self.gave_up_ms))
        return Course(self.trace[:reached], time_ms, gave_up_ms)


class Verdict(NamedTuple):
    result: Result
    ending: Ending

    def reversed(self) -> "Verdict":
        other = {Result.WON: Result.LOST, Result.LOST: Result.WON}
        return Verdict(other.get(self.result, self.result), self.ending)


def as_recording(course: Course) -> Course:
    """One that was given up at once still lasts long enough to see the cards."""
    if course.gave_up_ms is None:
        return course
    return course._replace(gave_up_ms=max(course.gave_up_ms, limits.SHORTEST_RECORDING_MS))


def end_ms(own: Course, rival: Course | None, against: str) -> int:
    """The first reading at which the result is certain. Against a bot, or nobody, the run has its own end."""
    ends = [limits.TIME_LIMIT_MS, own.time_ms, own.gave_up_ms]
    if rival and against != Opponent.BOT:
        ends += [rival.time_ms, rival.gave_up_ms]
    if rival and against == Opponent.RECORDED:
        ends.append(next((point.ms for point in own.trace if point.home > rival.home), None))
    return min(map(_when, ends))


def judge(own: Course, rival: Course, at_ms: int) -> Verdict:
    own, rival = own.until(at_ms), rival.until(at_ms)
    if own.time_ms is not None or rival.time_ms is not None:
        return _compare(_when(rival.time_ms), _when(own.time_ms), Ending.FASTER)
    if own.gave_up_ms is not None or rival.gave_up_ms is not None:
        return _compare(_when(own.gave_up_ms), _when(rival.gave_up_ms), Ending.GAVE_UP)
    return _compare(own.home, rival.home, Ending.CARDS)


def _compare(for_own: int, for_rival: int, ending: Ending) -> Verdict:
    if for_own == for_rival:
        return Verdict(Result.DRAWN, ending)
    return Verdict(Result.WON if for_own > for_rival else Result.LOST, ending)


def _when(ms: int | None) -> int:
    return NEVER if ms is None else ms
