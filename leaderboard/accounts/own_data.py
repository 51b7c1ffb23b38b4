"""Giving players their data, and deleting it."""

from collections.abc import Iterator
from typing import Any, cast

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from game import clock, days, engine, modes
from game.models import Player, Run
from game.players.devices import devices_of
from game.players.visitor import Visitor
from game.queries.locks import lock_account, lock_players_and_runs
from game.realtime.open_sockets import SIGNED_OUT, end_sockets
from game.runs import journal
from leaderboard import statistics
from leaderboard.models import Result
from leaderboard.ranking import recording
from leaderboard.signals import exporting

RUNS_PER_CHUNK = 20

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def export(visitor: Visitor) -> Iterator[str]:
    """One JSON object, in chunks. The runs, which are nearly all of it, are read as they are sent."""
    text = _encode(_all_but_runs(visitor))
    return _with_runs(text, visitor.player) if visitor.player else iter([text])


def _with_runs(text: str, player: Player) -> Iterator[str]:
    yield text.removesuffix("}") + ', "runs": ['
    last_id = 0
    while runs := list(player.runs.filter(pk__gt=last_id).order_by("pk")[:RUNS_PER_CHUNK]):
        statuses = dict(Result.objects.filter(run__in=runs).values_list("run", "status"))
        yield ", " * bool(last_id) + ", ".join(_encode(_run(run, statuses.get(run.pk))) for run in runs)
        last_id = runs[-1].pk
    yield "]}"


def _all_but_runs(visitor: Visitor) -> dict[str, Any]:
    user, player = visitor.user, visitor.player
    data: dict[str, Any] = {
        "exported_at": clock.now(),
        "name": visitor.name,
        "account": user and {"email": user.email, "joined_at": user.date_joined, "last_sign_in_at": user.last_login},
        "statistics": statistics.statistics(player),
    }
    if player:
        data |= {
            "first_seen_at": player.created_at,
            "last_seen_at": player.seen_at,
            "name_chosen": player.name_chosen,
            "banned": player.banned,
            "private": player.private,
            "devices": list(devices_of(player).values("label", "seen_at")),
            "entries": list(
                player.entries.order_by("day", "board").values("day", "board", "time_ms", "moves", "tries", "pauses")
            ),
            "own_days": list(Result.objects.filter(run__player=player).order_by("id").values("day", "own_day")),
        }
        for _receiver, more in exporting.send(Player, player=player):
            data |= cast(dict[str, Any], more)
    return data


@transaction.atomic
def erase(visitor: Visitor) -> None:
    if visitor.user:
        lock_account(visitor.user.pk)
    if visitor.player:
        end_sockets(SIGNED_OUT, player_id=visitor.player.pk)
        for player in lock_players_and_runs(visitor.player.pk).values():
            recording.announce([days.today()])
            player.delete()
    if visitor.user:
        visitor.user.delete()
    end_sockets(SIGNED_OUT, browser=visitor.browser)


def _run(run: Run, status: str | None) -> dict[str, Any]:
    mode, entries = modes.of(run), journal.entries_of(run)
    deck = engine.parse_deck(run.deck)
    actions = (entry.action for entry in entries)
    return {
        "run": run.key,
        "deal": mode.public_name(run.deal),
        "started_at": run.started_at,
        "won_at": run.won_at,
        "hinted_at": run.hinted_at,
        "elapsed_ms": run.elapsed_ms,
        "moves": run.moves,
        "pauses": run.pauses,
        "paused_ms": run.paused_ms,
        "timed_by_page": run.page_timed,
        "shared": run.shared,
        "cards_home": run.cards_home,
        "result": status,
        "deck": engine.seen_cards(engine.replay(deck, actions)) if mode.is_secret_from_owner(run) else deck,
        "actions": entries,
    }
