"""Giving players their data, and deleting it."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from allauth.socialaccount.models import SocialAccount
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction

from game import clock, engine, modes
from game.models import Player, Run
from game.players.devices import devices_of
from game.players.sockets import SIGNED_OUT, end_sockets
from game.players.visitor import Visitor
from game.queries.batches import batches
from game.queries.locks import lock_account, lock_players_and_runs
from game.replays.covering import is_covered
from game.runs import journal
from leaderboard.accounts import addresses, departures
from leaderboard.groups import club
from leaderboard.models import Result
from leaderboard.signals import exporting
from leaderboard.statistics.overview import statistics

CHARACTERS_PER_CHUNK = 50_000

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def export(visitor: Visitor) -> Iterator[str]:
    """One JSON object, in chunks. A list that is given as an iterator is read as it is sent."""
    return _in_chunks(_pieces(_data_of(visitor)))


def _in_chunks(pieces: Iterator[str]) -> Iterator[str]:
    chunk = ""
    for piece in pieces:
        chunk += piece
        if len(chunk) >= CHARACTERS_PER_CHUNK:
            yield chunk
            chunk = ""
    yield chunk


def _pieces(data: dict[str, Any]) -> Iterator[str]:
    for index, (name, value) in enumerate(data.items()):
        yield f"{', ' if index else '{'}{_encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (", " * bool(position) + _encode(item) for position, item in enumerate(value))
            yield "]"
        else:
            yield _encode(value)
    yield "}"


def _data_of(visitor: Visitor) -> dict[str, Any]:
    user, player = visitor.user, visitor.player
    data: dict[str, Any] = {
        "exported_at": clock.now(),
        "name": visitor.name,
        "account": user and {"email": user.email, "joined_at": user.date_joined, "last_sign_in_at": user.last_login},
        "statistics": statistics(player),
    }
    if user:
        data["account"]["email_confirmed"] = addresses.is_confirmed(user)
        sign_ons = SocialAccount.objects.filter(user=user).order_by("pk")
        data["account"]["sign_ons"] = [{"issuer": one.provider, "subject": one.uid} for one in sign_ons]
    if player:
        data |= {
            "first_seen_at": player.created_at,
            "last_seen_at": player.seen_at,
            "name_chosen": player.name_chosen,
            "banned": player.banned,
            "private": player.private,
            "options": player.options,
            "devices": list(devices_of(player).values("label", "seen_at")),
            "entries": list(
                player.entries.order_by("day", "board").values("day", "board", "time_ms", "moves", "tries", "pauses")
            ),
            "played_days": list(player.played_days.order_by("day").values("day", "home", "solved", "own_day")),
            "own_days": list(Result.objects.filter(run__player=player).order_by("id").values("day", "own_day")),
        }
        for _receiver, more in exporting.send(Player, player=player):
            data |= cast(dict[str, Any], more)
        data["runs"] = _runs(player)
    return data


def erase(visitor: Visitor) -> None:
    if player_id := _begin_erasing(visitor):
        departures.finish(player_id)
    end_sockets(SIGNED_OUT, browser=visitor.browser)


@transaction.atomic
def _begin_erasing(visitor: Visitor) -> int | None:
    """Gives the player's id, if there is one. Their account goes with them."""
    if visitor.user:
        lock_account(visitor.user.pk)
    for player in lock_players_and_runs(*([visitor.player.pk] if visitor.player else [])).values():
        if not departures.is_departing(player):
            club.remember_if_shut_out(player)
            departures.begin(player, heir=None)
        return player.pk
    return None


def _runs(player: Player) -> Iterator[dict[str, Any]]:
    shown = {pk for mode in modes.installed.values() for (pk,) in mode.shown_runs(player.pk, clock.now()) or ()}
    for runs in batches(player.runs.all()):
        statuses = dict(Result.objects.filter(run__in=runs).values_list("run", "status"))
        journals = journal.journals({run.pk: (run.seq, bytes(run.journal_tail)) for run in runs})
        for run in runs:
            is_secret = run.pk not in shown and modes.of(run).is_secret_from_owner(run)
            yield _run(run, statuses.get(run.pk), journal.decode_entries(journals[run.pk]), is_secret=is_secret)


def _run(run: Run, status: str | None, entries: list[journal.TimedAction], *, is_secret: bool) -> dict[str, Any]:
    return {
        "run": run.key,
        "deal": modes.of(run).public_name(run.deal),
        "rules": run.rules,
        "started_at": run.started_at,
        "won_at": run.won_at,
        "hinted_at": run.hinted_at,
        "elapsed_ms": run.elapsed_ms,
        "moves": run.moves,
        "pauses": run.pauses,
        "paused_ms": run.paused_ms,
        "breaks_ms": run.breaks,
        "timed_by_page": run.page_timed,
        "shared": run.shared,
        "cards_home": run.cards_home,
        "result": status,
        "deck": _cards_seen(run, entries) if is_secret else engine.parse_deck(run.deck),
        "actions": entries,
    }


def _cards_seen(run: Run, entries: list[journal.TimedAction]) -> Sequence[engine.Card | None]:
    deck = engine.parse_deck(run.deck)
    if is_covered(run.player_id, run.deal):
        return [None] * len(deck)
    return engine.seen_cards(engine.replay(deck, (entry.action for entry in entries)))
