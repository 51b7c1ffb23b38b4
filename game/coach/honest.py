"""The searches that go by the cards that a player has seen. No other card is handed to their worker."""

import time

from game import engine
from game.coach import analyses, limits, tries
from game.coach.plans import Plans
from game.coach.queue import Fields
from game.coach.tries import Unseen
from game.realtime.services import Services
from game.solver import analysis, long_ways
from game.solver.pool import Pool


class HonestSearches:
    """Each gives the fields of its `advice` message."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._plans: Plans[tuple[Unseen, float]] = Plans()

    def remembered(self, run_id: int, game: engine.Game) -> Fields | None:
        """A plan holds until the player sees a card that it did not know."""
        if found := self._plans.rest(run_id, game.position):
            plan, (unseen, chance) = found
            if unseen.less(Unseen.after(game)) == unseen:
                return {"move": plan[0], "chance": chance, "plan": plan, "seen": unseen.cards_seen(game)}
        return None

    async def advise(self, services: Services, run_id: int, game: engine.Game) -> Fields:
        unseen = await _unseen_in_all_tries(services, run_id, game)
        seen, rules = unseen.cards_seen(game), game.position.rules
        plan, chance = await self._pool.run(limits.PATIENCE_QUICK, long_ways.advise, seen, game.line, rules)
        self._plans.remember(run_id, game.position, plan, (unseen, _rounded(chance)))
        return self.remembered(run_id, game) or {"chance": 0, "plan": []}

    async def way_back(self, services: Services, run_id: int, _seq: int, game: engine.Game) -> Fields:
        seen, line = (await _unseen_in_all_tries(services, run_id, game)).cards_seen(game), game.line
        moves, chance = await self._pool.run(limits.PATIENCE_SLOW, analysis.way_back, seen, line, game.position.rules)
        return {"length": len(line), "moves": moves, "chance": _rounded(chance)}

    async def analyse(self, services: Services, run_id: int, seq: int, game: engine.Game) -> Fields:
        if stored := await services.read(analyses.stored, run_id, seq):
            return stored
        stretches = await services.read(tries.stretches_of, game, run_id, seq)
        line, rules, deadline = game.line, game.position.rules, time.monotonic() + limits.PATIENCE_SLOW
        judged: list[analysis.Judged] = []
        # A job for each stretch, so that other players' hints wait for no whole review.
        for stretch in stretches:
            quick = sum(found.suspects for found in judged) >= limits.THOROUGH_LOOKS_PER_REVIEW
            patience = deadline - time.monotonic()
            judged.append(await self._pool.run(patience, analysis.judge, stretch, line[: stretch.end], rules, quick))
        findings = analyses.described(game, stretches[-1].seen, analysis.findings_of(stretches, judged))
        await services.write(analyses.store, run_id, seq, findings)
        return findings


async def _unseen_in_all_tries(services: Services, run_id: int, game: engine.Game) -> Unseen:
    return Unseen.after(game).less(await services.read(tries.unseen_in_other_tries, run_id))


def _rounded(chance: float) -> float:
    """Only a certainty reads 1."""
    return 1 if chance == 1 else min(round(chance, 2), 0.99)
