"""Long histories, stored far faster than playing would. Runs in `canfield shell`, on the measured installation."""

import random
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connection

from benchmarks.crowd import add_wins, make_players
from game import clock, days, engine
from game.duels.models import Duel, Duelist, DuelOutcome, Rating, SpareDeck
from game.models import Player, Run
from game.players.cookie import browser_of
from game.races.models import Race, Racer
from game.runs import journal
from leaderboard import limits
from leaderboard.models import Result
from leaderboard.ranking import recording
from tests.support.vectors import WINS

# The rest are numbered deals.
ONE_DAILY_IN, ONE_DUEL_IN, ONE_RACE_IN = 20, 10, 40
DEAL = min(WINS)
DECK = engine.format_deck(engine.numbered_deck(DEAL))
JOURNAL = b"".join(journal.encode_entry(engine.parse_action(move), 1500) for move in WINS[DEAL])


def guest(token: str, games: int) -> None:
    veteran = Player.objects.create(name="Veteran")
    veteran.devices.create(browser=browser_of(token))
    _fill(veteran, games)


def account(name: str, password: str, games: int) -> None:
    """Its numbered deals and dailies are ones that a guest with more games has played too."""
    _fill(Player.objects.create(user=User.objects.create_user(name, password=password), name=name), games)


def spare_decks(count: int) -> None:
    SpareDeck.objects.bulk_create(SpareDeck(deck=DECK, solution=" ".join(WINS[DEAL])) for _ in range(count))


def busy_month() -> None:
    """The largest that a request counts by itself. Prints its name, and the id of one of its players."""
    last = days.today().replace(day=1) - timedelta(days=1)
    players = make_players(limits.RESULTS_COUNTED_AT_ONCE // last.day - 20)
    for back in range(last.day):
        add_wins(last - timedelta(days=back), players)
    print(f"{last:%Y-%m}", players[0].pk)


def _fill(player: Player, games: int) -> None:
    rival = Player.objects.create(name="Rival")
    with recording.updating_boards(player.pk):
        dates = [days.today() - timedelta(days=back + 1) for back in range(games // ONE_DAILY_IN)]
        runs = _runs(player, "daily", [day.isoformat() for day in dates])
        Result.objects.bulk_create(
            Result(run=run, day=day, hand_moves=80) for run, day in zip(runs, dates, strict=True)
        )
        _add_duels(player, rival, games // ONE_DUEL_IN)
        _add_races(player, rival, games // ONE_RACE_IN)
        _runs(player, "numbered", [str(number + 1) for number in range(games - player.runs.count())])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")  # As autovacuum would have, long since.


def _runs(player: Player, kind: str, deals: list[str]) -> list[Run]:
    dice, runs = random.Random(player.pk), []
    for back, deal in enumerate(deals):
        run = Run(player=player, kind=kind, deal=deal, deck=DECK, journal_tail=JOURNAL, start_uptime_ms=0)
        run.seq = run.moves = len(WINS[DEAL])
        run.cards_home, run.most_home, run.elapsed_ms = 52, 52, dice.randrange(120_000, 350_000)
        run.started_at = run.first_move_at = clock.now() - timedelta(days=back + 1)
        run.won_at = run.active_at = run.started_at + timedelta(milliseconds=run.elapsed_ms)
        runs.append(run)
    return Run.objects.bulk_create(runs, 1000)


def _add_duels(player: Player, rival: Player, count: int) -> None:
    duels = Duel.objects.bulk_create(Duel(deck=DECK, settled=True, met_at=clock.now()) for _ in range(count))
    ended = {"against": "live", "lasted_ms": 1, "end_shown": True, "starts_at": clock.now(), "start_uptime_ms": 0}
    for side, (one, other) in enumerate([(player, rival), (rival, player)]):
        runs = _runs(one, "duel", [duel.deal for duel in duels])
        parts = (Duelist(duel=duel, player=one, run=run, **ended) for duel, run in zip(duels, runs, strict=True))
        DuelOutcome.objects.bulk_create(
            DuelOutcome(duelist=part, player=one, opponent=other, against="live", ending="faster", result=result)
            for index, part in enumerate(Duelist.objects.bulk_create(parts))
            for result in [("won", "lost")[(index + side) % 2]]
        )
        Rating.objects.create(player=one, duels=count)


def _add_races(player: Player, rival: Player, count: int) -> None:
    ended = {"time_limit_ms": 600_000, "lasted_ms": 1, "starts_at": clock.now(), "start_uptime_ms": 0}
    races = Race.objects.bulk_create(Race(number=1, deck=DECK, **ended) for _ in range(count))
    for place, one in enumerate([player, rival], 1):
        runs = _runs(one, "race", [race.deal for race in races])
        Racer.objects.bulk_create(
            Racer(race=race, player=one, run=run, place=place) for race, run in zip(races, runs, strict=True)
        )
