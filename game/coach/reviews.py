"""Working out a review, a stretch at a time, from the cards that its player had seen."""

from hashlib import sha256

from game import engine
from game.coach import analyses, limits, tries
from game.coach.queue import Fields
from game.coach.waiting_line import WaitingLine
from game.realtime.services import Services
from game.solver import analysis


class Reviews:
    def __init__(self, line: WaitingLine) -> None:
        self._line = line
        self._judged: dict[bytes, analysis.Judged] = {}

    async def analyse(self, services: Services, run_id: int, seq: int, game: engine.Game) -> Fields:
        if stored := await services.read(analyses.stored, run_id, seq):
            return stored
        stretches = await services.read(tries.stretches_of, game, run_id, seq)
        judged = await self.judge(stretches, game.line, game.position.rules)
        findings = analyses.described(game, stretches[-1].seen, analysis.findings_of(stretches, judged))
        await services.write(analyses.store, run_id, seq, findings)
        return findings

    async def judge(
        self, stretches: list[analysis.Stretch], moves: list[engine.Action], rules: engine.Rules
    ) -> list[analysis.Judged]:
        """A job for each stretch lets hints in between. Each is kept, in case the review fails or the game goes on."""
        judged: list[analysis.Judged] = []
        for stretch in stretches:
            quick = sum(found.suspects for found in judged) >= limits.THOROUGH_LOOKS_PER_REVIEW
            question = stretch, moves[: stretch.end], rules, quick
            key = sha256(repr(question).encode()).digest()
            found = self._judged.pop(key, None) or await self._line.run(limits.PATIENCE_SLOW, analysis.judge, *question)
            self._judged[key] = found
            if len(self._judged) > limits.REMEMBERED_STRETCHES:
                del self._judged[next(iter(self._judged))]
            judged.append(found)
            self._line.note_done(len(judged) / len(stretches))
        return judged
