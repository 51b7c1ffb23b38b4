"""A run as a socket holds it in memory, so that validating a move takes no query."""

from datetime import date
from typing import NamedTuple

from game import days, engine, modes
from game.clock import Stopwatch
from game.engine.notation import ACTION_CODES, ACTIONS
from game.models import Run
from game.runs import journal


class Step(NamedTuple):
    """An action that has been validated but not yet stored."""

    run: "LiveRun"
    action: engine.Action
    game: engine.Game
    elapsed_ms: int
    journal_tail: bytes
    paused_ms: int
    page_timed: bool
    since_start_ms: int
    # It takes a daily, begun on its day, further than this run has been: before the day closes, or too late.
    goes_further: bool
    too_late: bool

    @property
    def fills_page(self) -> bool:
        return (self.run.seq + 1) % journal.PAGE_ENTRIES == 0


class LiveRun:
    """A copy of a stored run. Another tab may overtake it, which the next write finds out."""

    __slots__ = (
        "action_codes",
        "active_day",
        "day",
        "deal",
        "game",
        "hinted",
        "id",
        "journal_tail",
        "key",
        "last_action_ms",
        "last_away_ms",
        "mode",
        "most_home",
        "page_may_time",
        "paused_ms",
        "player_id",
        "revision",
        "set_aside",
        "stops_at_ms",
        "stopwatch",
        "time_limit_ms",
    )

    def __init__(self, run: Run, known: "LiveRun | None" = None) -> None:
        """May query the database. An earlier copy of the same run saves replaying what it holds."""
        self.id: int = run.pk
        self.key: str = run.key
        self.player_id: int = run.player_id
        self.mode: modes.Mode = modes.of(run)
        self.deal: str = run.deal
        self.day: date | None = run.day if run.day and run.started_at < days.ends_at(run.day) else None
        self.active_day: date = run.active_day
        self.most_home: int = run.most_home
        self.page_may_time: bool = self.mode.page_may_time(run.deal)
        self.time_limit_ms: int | None = run.time_limit_ms
        self.hinted: bool = run.hinted_at is not None
        self.journal_tail: bytes = bytes(run.journal_tail)
        self.last_action_ms: int = run.elapsed_ms
        self.paused_ms: int = run.paused_ms
        self.stops_at_ms: int | None = run.stops_at_ms
        self.last_away_ms: int | None = run.last_away_ms
        self.set_aside: bool = run.set_aside
        self.revision: int = run.revision
        self.game: engine.Game
        self.action_codes: bytearray
        if known and known.id == run.pk:
            self.game, self.action_codes = known.game, known.action_codes.copy()
            at_least_ms = known.stopwatch.read()
        else:
            self.game, self.action_codes = run.new_game(), bytearray()
            at_least_ms = 0
        self.stopwatch: Stopwatch = run.stopwatch(at_least_ms)
        if run.seq > self.seq:
            for entry in journal.entries_of(run)[self.seq :]:
                self.game = self.game.act(entry.action)
                self.action_codes.append(ACTION_CODES[entry.action])

    @property
    def seq(self) -> int:
        return len(self.action_codes)

    @property
    def rules(self) -> str:
        return self.game.position.rules.name

    @property
    def won(self) -> bool:
        return self.game.position.won

    @property
    def paused(self) -> bool:
        return self.stops_at_ms is not None

    @property
    def elapsed_ms(self) -> int:
        return self.last_action_ms if self.won else self._reading(self.stopwatch.read())

    @property
    def stood_ms(self) -> int | None:
        """How long the clock has stood in this pause; below zero until it stops."""
        return None if self.stops_at_ms is None else self.stopwatch.read() - self.paused_ms - self.stops_at_ms

    @property
    def progress(self) -> tuple[int, int]:
        """The cards home, and those left in the reserve."""
        return self.game.position.cards_home, len(self.game.position.reserve)

    @property
    def actions(self) -> list[engine.Action]:
        return [ACTIONS[code] for code in self.action_codes]

    def holds(self, seq: int, action: engine.Action) -> bool:
        return 1 <= seq <= self.seq and ACTIONS[self.action_codes[seq - 1]] == action

    def step(self, action: engine.Action, page_ms: int | None = None) -> Step:
        """Raises IllegalMove. Changes nothing. Only a run that is neither paused nor set aside may store the step."""
        game, since_start_ms = self.game.act(action), self.stopwatch.read()
        if page_timed := page_ms is not None and self.page_may_time:
            elapsed_ms = max(min(page_ms or 0, since_start_ms), self.last_action_ms)
        else:
            elapsed_ms = self._reading(since_start_ms)
        entry = journal.encode_entry(action, elapsed_ms - self.last_action_ms)
        # A page's time may lie in the past, which sets no clock back: it has run on since.
        paused_ms = max(min(self.paused_ms, since_start_ms - elapsed_ms), 0)
        day = self.day if game.position.cards_home > self.most_home else None
        too_late = day is not None and days.is_closed(day)
        tail, goes_further = self.journal_tail + entry, day is not None and not too_late
        return Step(self, action, game, elapsed_ms, tail, paused_ms, page_timed, since_start_ms, goes_further, too_late)

    def advance(self, step: Step) -> None:
        """Takes a step that is now stored."""
        self.journal_tail = b"" if step.fills_page else step.journal_tail
        self.game, self.last_action_ms = step.game, step.elapsed_ms
        self.paused_ms = step.paused_ms
        self.most_home = max(self.most_home, step.game.position.cards_home)
        self.action_codes.append(ACTION_CODES[step.action])

    def _reading(self, since_start_ms: int) -> int:
        running_ms = since_start_ms - self.paused_ms
        return max(running_ms if self.stops_at_ms is None else min(running_ms, self.stops_at_ms), self.last_action_ms)
