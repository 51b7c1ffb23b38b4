"""The searches that go by the cards that a player has seen. No other card is handed to their worker."""

from collections.abc import Awaitable, Callable

from game import engine
from game.coach import limits, tries
from game.coach.messages import Weigh
from game.coach.plans import Plans
from game.coach.queue import Fields
from game.coach.tries import Unseen
from game.coach.waiting_line import WaitingLine
from game.realtime.services import Services
from game.refusals import Illegal
from game.solver import analysis, hint_steps, long_ways


class HonestSearches:
    """Each gives the fields of its `advice` message."""

    def __init__(self, waiting_line: WaitingLine) -> None:
        self._waiting = waiting_line
        self._plans: Plans[tuple[Unseen, float]] = Plans()

    def remembered(self, run_id: int, game: engine.Game) -> Fields | None:
        """A plan holds until the player sees a card that it did not know."""
        if found := self._plans.rest(run_id, game.position):
            plan, (unseen, chance) = found
            if unseen.less(Unseen.after(game)) == unseen:
                seen = unseen.cards_seen(game)
                step = hint_steps.step_of(seen, game.line, game.position.rules, plan)
                return {"move": plan[0], "step": step.as_json(), "chance": chance, "plan": plan, "seen": seen}
        return None

    async def advise(self, services: Services, run_id: int, game: engine.Game) -> Fields:
        unseen = await _unseen_in_all_tries(services, run_id, game)
        seen, rules = unseen.cards_seen(game), game.position.rules
        job, quick = hint_steps.plan_for_hints, self._waiting.own_wait() >= limits.THOROUGH_HINTS_IN_A_ROW
        plan, chance = await self._waiting.run(limits.PATIENCE_QUICK, job, seen, game.line, rules, quick)
        self._plans.remember(run_id, game.position, plan, (unseen, _rounded(chance)))
        return self.remembered(run_id, game) or {"chance": 0, "plan": []}

    async def weighing(
        self, services: Services, run_id: int, seq: int, game: engine.Game, request: Weigh
    ) -> Callable[[], Awaitable[Fields]]:
        """The search for the chance of other moves, by the cards that had been seen then. Refuses illegal ones."""
        stretches = await services.read(tries.stretches_of, game, run_id, seq)
        seen = next(stretch.seen for stretch in reversed(stretches) if stretch.start <= request.moves)
        line, rules = game.line[: request.moves], game.position.rules
        if len(line) < request.moves:
            raise Illegal
        try:
            line += long_ways.up_to_unseen(seen, engine.replay(long_ways.stand_in(seen), line, rules), request.tried)
        except (engine.IllegalMove, engine.MalformedAction):
            raise Illegal from None

        async def search() -> Fields:
            return {
                "chance": _rounded(await self._waiting.run(limits.PATIENCE_QUICK, analysis.worth, seen, line, rules))
            }

        return search

    async def way_back(self, services: Services, run_id: int, game: engine.Game) -> Fields:
        seen, line = (await _unseen_in_all_tries(services, run_id, game)).cards_seen(game), game.line
        moves, chance = await self._waiting.run(
            limits.PATIENCE_SLOW, analysis.way_back, seen, line, game.position.rules
        )
        return {"length": len(line), "moves": moves, "chance": _rounded(chance)}


async def _unseen_in_all_tries(services: Services, run_id: int, game: engine.Game) -> Unseen:
    return Unseen.after(game).less(await services.read(tries.unseen_in_other_tries, run_id))


def _rounded(chance: float) -> float:
    """Only a certainty reads 1."""
    return 1 if chance == 1 else min(round(chance, 2), 0.99)
