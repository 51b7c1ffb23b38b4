"""Fills a day's boards with made-up players, far faster than playing would. Django must be set up first."""

import random
import secrets
from collections import Counter
from datetime import date, timedelta

from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max

from game import days, engine
from game.models import Player, Run
from game.models.run import DAILY
from game.players.names import guest_name
from game.runs import journal
from leaderboard.models import BoardName, Entry, PlayedDay, Result, Tally
from leaderboard.ranking import tally
from leaderboard.ranking.tally import Cell

BATCH = 5000
ONE_ACCOUNT_IN = 5
DECK = engine.format_deck(engine.numbered_deck(1))


def make_players(count: int) -> list[Player]:
    accounts = User.objects.bulk_create(
        (User(username=secrets.token_hex(8)) for _ in range(count // ONE_ACCOUNT_IN)), BATCH
    )
    browsers = (secrets.token_hex(16) for _ in range(count - len(accounts)))
    players = [Player(user=user, name=user.username) for user in accounts]
    players += [Player(name=guest_name(browser)) for browser in browsers]
    return Player.objects.bulk_create(players, BATCH)


@transaction.atomic
def add_wins(day: date, players: list[Player]) -> None:
    """A win for each player, on both boards. Times spread around six minutes, with a long tail."""
    dice = random.Random(day.toordinal())
    started_at = days.ends_at(day) - timedelta(hours=23)
    counts: Counter[Cell] = Counter()
    for start in range(0, len(players), BATCH):
        runs = []
        for player in players[start : start + BATCH]:
            time_ms = min(int(dice.lognormvariate(12.8, 0.5)), 3_000_000)
            run = Run(player=player, kind=DAILY, deal=str(day), deck=DECK, started_at=started_at, start_uptime_ms=0)
            run.elapsed_ms, run.moves, run.most_home = time_ms, dice.randrange(110, 260), 52
            run.first_move_at, run.won_at = started_at, started_at + timedelta(milliseconds=time_ms)
            runs.append(run)
            counts.update(Cell(day, counter, not player.is_guest) for counter in (tally.STARTED, tally.SOLVED))
        Run.objects.bulk_create(runs)
        results = Result.objects.bulk_create(Result(run=run, day=day, hand_moves=80) for run in runs)
        entries = Entry.objects.bulk_create(_entry(result, board) for result in results for board in BoardName.values)
        PlayedDay.objects.bulk_create(_played(day, run) for run in runs)
        counts.update(Cell(day, entry.board, entry.registered, tally.bucket_of(entry.time_ms)) for entry in entries)
    tally.add(counts, folded=True)


def add_history(player: Player, games: int) -> None:
    """Numbered deals from 1 up, ten minutes apart, that end two days ago. Two in three are won."""
    dice, ended_at = random.Random(games), days.ends_at(days.today() - timedelta(days=2))
    moves = [engine.DRAW] * 120
    played = b"".join(journal.encode_entry(move, 1500) for move in moves)
    runs = []
    for number in range(1, games + 1):
        started_at = ended_at - timedelta(minutes=10) * (games + 1 - number)
        run = Run(player=player, kind="numbered", deal=str(number), deck=DECK, started_at=started_at, start_uptime_ms=0)
        run.seq, run.journal_tail, run.elapsed_ms = len(moves), played, dice.randrange(100_000, 500_000)
        run.first_move_at = run.active_at = started_at
        run.won_at = started_at + timedelta(milliseconds=run.elapsed_ms) if number % 3 else None
        runs.append(run)
    Run.objects.bulk_create(runs, BATCH)


def _played(day: date, run: Run) -> PlayedDay:
    who = {"player_id": run.player_id, "registered": not run.player.is_guest, "banned": False}
    return PlayedDay(day=day, home=52, solved=True, boards=2, began_at=run.started_at, **who)


def _entry(result: Result, board: str) -> Entry:
    run = result.run
    return Entry(
        day=result.day,
        board=board,
        player_id=run.player_id,
        registered=not run.player.is_guest,
        result_id=result.pk,
        time_ms=run.elapsed_ms,
        moves=run.moves,
        tries=1,
    )


@transaction.atomic
def copy_day(source: date, target: date) -> None:
    """The same players with the same times on another day, copied inside the database."""
    last = {model: model.objects.aggregate(last=Max("id"))["last"] for model in (Run, Result, Entry, PlayedDay, Tally)}
    changed = {"day": f"'{target}'", "deal": f"'{target}'", "key": f"'copy' || (id + {last[Run]})"}
    changed |= {"run_id": f"run_id + {last[Run]}", "result_id": f"result_id + {last[Result]}"}
    with connection.cursor() as cursor:
        for model in last:
            changed["id"] = f"id + {last[model]}"
            columns = [field.column for field in model._meta.concrete_fields]
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({', '.join(map(str, columns))}) "
                f"SELECT {', '.join(changed.get(column, column) for column in map(str, columns))} "
                f"FROM {model._meta.db_table} WHERE {'deal' if model is Run else 'day'} = '{source}'"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), list(last)):
            cursor.execute(statement)
