"""The searches that know all the cards. Each gives the fields of its `advice` message."""

from game import engine
from game.coach import limits
from game.coach.plans import Plans
from game.coach.queue import Fields
from game.coach.waiting_line import WaitingLine
from game.replays import solutions
from game.solver import jobs
from game.solver.grading import Level, level_of
from game.solver.review import LineReview

_REVIEW_BUDGET = limits.SECONDS_PER_POSITION, limits.SECONDS_PER_REVIEW


class AllKnowingSearches:
    def __init__(self, waiting_line: WaitingLine) -> None:
        self.plans: Plans[None] = Plans()
        self._waiting = waiting_line

    async def hint(self, run_key: str, position: engine.Position) -> Fields:
        answer = await self._waiting.run(limits.PATIENCE_QUICK, jobs.solve, position, limits.SECONDS_PER_POSITION)
        if answer.solution:
            self.plans.remember(run_key, position, answer.solution, None)
        return {"verdict": answer.verdict}

    async def outlook(self, run_key: str, game: engine.Game) -> Fields:
        line = game.line
        found = await self._waiting.run(limits.PATIENCE_SLOW, jobs.review, _start(game), line, *_REVIEW_BUDGET)
        return self._findings(run_key, line, found)

    async def review(self, run_key: str, game: engine.Game) -> Fields:
        line = game.line
        found, par = await self._waiting.run(
            limits.PATIENCE_SLOW, jobs.review_with_par, _start(game), line, *_REVIEW_BUDGET
        )
        return self._findings(run_key, line, found) | {
            "deck": game.deck,
            "line": line,
            "solution": found.solution,
            "moves": game.moves,
            "solver_moves": par,
        }

    async def solution(self, key: str, deck: engine.Deck, rules: engine.Rules) -> Fields:
        answer = await self._waiting.run(
            limits.PATIENCE_SLOW, jobs.solve, engine.opening_position(deck, rules), limits.SECONDS_PER_SOLUTION
        )
        link = solutions.link_to(key, rules, answer.solution) if answer.solution else None
        return {"verdict": answer.verdict, "deck": deck, "solution": answer.solution, "link": link}

    async def winnable_deal(self, level: Level | None) -> Fields:
        if level is None:
            return {"verdict": "winnable", "deal": await self._waiting.run(limits.PATIENCE_QUICK, jobs.winnable_number)}
        number, deal = await self._waiting.run(
            limits.PATIENCE_QUICK, jobs.graded_number, level, limits.SECONDS_PER_LEVEL
        )
        return {"verdict": "winnable", "deal": number, "level": level_of(deal.grade), "grade": deal.grade}

    def _findings(self, run_key: str, line: list[engine.Action], found: LineReview) -> Fields:
        """Also keeps the win that was found, so that hints lead on from the position that a player rewinds to."""
        if found.position and found.solution:
            self.plans.remember(run_key, found.position, found.solution, None)
        bounds = {"last_winnable": found.last_winnable, "first_lost": found.first_lost}
        return {"verdict": found.verdict, "length": len(line)} | bounds


def _start(game: engine.Game) -> engine.Position:
    return engine.opening_position(game.deck, game.position.rules)
