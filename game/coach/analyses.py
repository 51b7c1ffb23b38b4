"""Stored reviews, and the accuracy that a player's statistics follow."""

from collections import Counter
from collections.abc import Iterable
from statistics import mean
from typing import Any

from django.db.models import QuerySet

from game import engine, modes
from game.coach.models import Analysis
from game.models import Player, Run
from game.solver.analysis import Findings, GoodMove, Mistake
from game.solver.hints import plain_hint

CHARTED_GAMES = 50
AVERAGED_GAMES = 10


def described(game: engine.Game, seen: list[engine.Card | None], findings: Findings) -> dict[str, Any]:
    """The fields of the advice."""
    return {
        "seen": seen,
        "line": game.line,
        "won": game.position.won,
        "ended": game.position.won or findings.chances[-1] == 0 or plain_hint(game) is None,
        "chances": findings.chances,
        "mistakes": [_with_reason(mistake) | {"better": mistake.plan[0]} for mistake in findings.mistakes],
        "good_moves": [_with_reason(move) for move in findings.good_moves],
        "decisions": findings.decisions,
        "luck": [turn._asdict() for turn in findings.luck],
        "accuracy": findings.accuracy,
    }


def _with_reason(move: Mistake | GoodMove) -> dict[str, Any]:
    return move._asdict() | {"reason": move.reason and move.reason._asdict()}


def stored(run_id: int, seq: int) -> dict[str, Any] | None:
    """One from before version 1.2 has no decisions or reasons, so it is worked out again."""
    current = Analysis.objects.filter(run=run_id, seq=seq, findings__has_key="decisions")
    return current.values_list("findings", flat=True).first()


def store(run_id: int, seq: int, findings: dict[str, Any]) -> None:
    """Runs inside a transaction. The first figure of an ended game stands, or undoing mistakes would raise it."""
    run = Run.objects.select_for_update(no_key=True).filter(pk=run_id).only("hinted_at").first()
    if run is None:
        return
    analysis, _made = Analysis.objects.update_or_create(run=run, defaults={"seq": seq, "findings": findings})
    if findings["ended"] and findings["line"] and analysis.accuracy is None:
        analysis.accuracy, analysis.hinted = findings["accuracy"], run.hinted_at is not None
        analysis.save(update_fields=["accuracy", "hinted"])


def trends(player: Player | None) -> list[dict[str, Any]]:
    """One for each of the rules under which the player has a figure."""
    reviewed = Analysis.objects.filter(run__player=player, accuracy__isnull=False).order_by("-run_id")
    rules_played = set(reviewed.order_by().values_list("run__rules", flat=True).distinct()) if player else set()
    return [_trend(reviewed.filter(run__rules=rules), rules) for rules in engine.RULES if rules in rules_played]


def _trend(figures: QuerySet[Analysis], rules: str) -> dict[str, Any]:
    latest = figures.values_list("run__key", "run__kind", "run__deal", "accuracy", "hinted")[:CHARTED_GAMES]
    unaided = list(figures.filter(hinted=False).values_list("accuracy", flat=True)[: 2 * AVERAGED_GAMES])
    return {
        "rules": rules,
        "games": [
            {"run": key, "deal": modes.installed[kind].public_name(deal), "accuracy": accuracy, "hinted": hinted}
            for key, kind, deal, accuracy, hinted in reversed(latest)
        ],
        "average": _average(unaided[:AVERAGED_GAMES]),
        "earlier_average": _average(unaided[AVERAGED_GAMES:]),
        "usual_mistake": _usual_mistake(figures.values_list("findings__mistakes", flat=True)[: 2 * AVERAGED_GAMES]),
    }


def _usual_mistake(games: Iterable[list[dict[str, Any]]]) -> dict[str, Any] | None:
    """Once is no habit."""
    kinds = Counter(reason["kind"] for game in games for mistake in game if (reason := mistake.get("reason")))
    usual = ({"kind": kind, "count": count, "of": kinds.total()} for kind, count in kinds.most_common(1) if count > 1)
    return next(usual, None)


def _average(figures: list[Any]) -> int | None:
    return round(mean(figures)) if figures else None


def export(player: Player, **_: object) -> dict[str, Any]:
    rows = (
        Analysis.objects.filter(run__player=player).order_by("run_id").values_list("run__key", "accuracy", "findings")
    )
    return {"reviews": [{"run": key, "counted_accuracy": accuracy, **findings} for key, accuracy, findings in rows]}
