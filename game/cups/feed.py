"""Sends each cup's state to this process's sockets. docs/protocol.md describes the messages. None holds a card.

However large the field, a move costs each viewer at most one short message, with the leaders and their own row.
"""

import math
from collections.abc import Mapping
from itertools import islice

from game import clock
from game.contests.feed import ContestFeed, ContestViewer
from game.cups import announcing, lifecycle, limits
from game.cups.models import Cup
from game.cups.state import CupState, read_cup, read_results, read_runners, read_sitters
from game.realtime.feed import Frame, Message
from game.realtime.services import Services

# The readings and the sending grow with the field, so a large one gets them less often.
SECONDS_PER_ENTRANT = 0.004


class ShownCup:
    """What all viewers share is encoded once."""

    def __init__(self, state: CupState) -> None:
        self.state, self.runners, self.sitters = state, read_runners(state), read_sitters(state)
        self.leaders = list(islice(self.runners.values(), limits.RUNNERS_SENT))
        self.playing = sum(row["time_ms"] is None and not row["gave_up"] for row in self.runners.values())
        standings = {
            "type": "standings",
            "standings": list(islice(state.standings.values(), limits.ROWS_SENT)),
            "champions": [state.standings[player_id] for player_id in state.champions if player_id in state.standings],
            "results": read_results(state, limits.ROWS_SENT),
        }
        self.standings = Frame.of(standings)

    def summary_for(self, player_id: int) -> Message:
        state, cup, heat = self.state, self.state.cup, self.state.live_heat
        play = state.plays.get(player_id)
        own, heat = self.runners.get(player_id), play.heat if play else heat
        return {
            "type": "cup",
            "phase": state.phase,
            "round": state.round_number,
            "entrants": len(state.standings),
            "playing": self.playing,
            "have_sat": len(self.sitters),
            "runners": self.leaders if own is None or own in self.leaders else [*self.leaders, own],
            "field": len(self.runners),
            "you": state.standings.get(player_id),
            "removed": player_id in state.removed,
            "has_sat": player_id in self.sitters,
            "play": play
            and {
                "round": play.heat.round.number,
                "deal": play.heat.round.deal if play.heat.round.deck else None,
                "time_ms": play.time_ms,
                "gave_up": play.gave_up,
            },
            "limit_ms": heat.time_limit_ms if heat else (cup.closes_at - cup.starts_at) // lifecycle.MILLISECOND,
            "clock_ms": heat.clock_ms if heat else (clock.now() - cup.starts_at) // lifecycle.MILLISECOND,
        }


class CupFeed(ContestFeed[ShownCup | None, ContestViewer]):
    """A key is a cup's id. A cup that was called off has None for its state."""

    # The pages count down by themselves, so the rush for a round's cards goes first.
    gives_way = True
    reread_seconds = 5

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        services.bus.listen(announcing.CHANGED, lambda notice: self.changed([notice["cup"]]))

    async def read(self, due: Mapping[int, list[ContestViewer]]) -> dict[int, ShownCup | None]:
        cups = Cup.objects.filter(pk__in=due)
        return dict.fromkeys(due) | await self.services.read(lambda: {cup.pk: ShownCup(read_cup(cup)) for cup in cups})

    def variant(self, state: ShownCup | None, viewer: ContestViewer) -> int:
        is_known = state and (viewer.player_id in state.state.standings or viewer.player_id in state.state.removed)
        return viewer.player_id if is_known else 0

    def describe(self, state: ShownCup | None, viewer: ContestViewer) -> dict[str, Message | Frame]:
        if state is None:
            return {"cup": {"type": "called_off"}}
        return {"standings": state.standings, "cup": state.summary_for(viewer.player_id)}

    def seconds_until_due(self, state: ShownCup | None) -> float:
        countdowns = [-heat.clock_ms / 1000 for heat in state.state.heats if heat.clock_ms < 0] if state else []
        return min(countdowns, default=math.inf)

    def gap_seconds(self, viewers: int, sent: int) -> float:
        return max(super().gap_seconds(viewers, sent), min(sent, limits.MOST_ENTRANTS) * SECONDS_PER_ENTRANT)

    def deal_in_play(self, state: ShownCup | None) -> str | None:
        return heat.round.deal if state and (heat := state.state.live_heat) else None

    def progress_delay_seconds(self, state: ShownCup | None) -> float:
        return len(state.runners) * SECONDS_PER_ENTRANT if state else 0

    async def follow_up(self, states: Mapping[int, ShownCup | None]) -> None:
        for cup_id, shown in states.items():
            if shown and shown.state.is_due:
                self.write_in_background(lifecycle.advance, cup_id)
