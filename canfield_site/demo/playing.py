"""Playing a daily as a socket would, but on a simulated clock."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import NamedTuple
from unittest import mock

from game import clock, engine, modes
from game.models import Run
from game.players.visitor import Visitor
from game.runs import pausing, starting, steps
from game.runs.live import LiveRun, Step

# Typical seconds for a quick player.
DRAW_S, CARD_S, THINKING_S, RESTART_S = 0.55, 1.5, 4.0, 6.0
THINKS_BEFORE, UNEVENNESS = 0.1, 0.45


class PlayedLine(NamedTuple):
    """The actions of one try, and how far they get."""

    actions: Sequence[engine.Action]
    most_home: int
    furthest_seq: int

    @classmethod
    def of(cls, deck: engine.Deck, actions: Sequence[engine.Action]) -> "PlayedLine":
        game, played, homes = engine.Game.start(deck), [], [1]
        for action in actions:
            played.append(engine.FINISH if engine.can_finish(game.position) else action)
            game = game.act(played[-1])
            homes.append(game.position.cards_home)
            if game.position.won:
                break
        return cls(played, max(homes), homes.index(max(homes)))


class Clock:
    """Stands in for the module `time`."""

    seconds = 0.0

    def set(self, moment: datetime) -> None:
        self.seconds = moment.timestamp()

    def time(self) -> float:
        return self.seconds

    def monotonic_ns(self) -> int:
        return int(self.seconds * 1e9)


@contextmanager
def simulated_clock() -> Iterator[Clock]:
    """For the whole process. It has a boot of its own, so that no server compares its uptime with the real one."""
    simulated = Clock()
    with mock.patch.multiple(clock, time=simulated, BOOT="simulated"):
        yield simulated


def pauses_before(line: PlayedLine, slowness: float, chance: random.Random) -> list[float]:
    def typical(action: engine.Action) -> float:
        return DRAW_S if action == engine.DRAW else THINKING_S if chance.random() < THINKS_BEFORE else CARD_S

    return [typical(action) * slowness * chance.lognormvariate(0, UNEVENNESS) for action in line.actions]


def play_daily(visitor: Visitor, day: date, tries: Sequence[tuple[PlayedLine, list[float]]], simulated: Clock) -> None:
    """Each try is a line with its pauses. A last one that is not won is left paused, as a closed page leaves it."""
    mode, key = modes.find(day.isoformat())
    run: LiveRun | None = None
    for line, pauses in tries:
        run = LiveRun(starting.restart(visitor, run.key) if run else starting.open_deal(mode, visitor, key))
        for seq, (action, pause) in enumerate(zip(line.actions, pauses, strict=True), 1):
            simulated.seconds += pause
            step = run.step(action)
            if step.fills_page or seq in (1, line.furthest_seq, len(line.actions)):
                _store(step)
            run.advance(step)
        simulated.seconds += RESTART_S
    if run and not run.won:
        pausing.pause(visitor, run.key, away_ms=None, seq=None, tab="")


def _store(step: Step) -> None:
    """A step holds the actions before it in its page, so those that decide nothing need no write of their own."""
    Run.objects.filter(pk=step.run.id).update(seq=step.run.seq)
    steps.store_alone(step)
