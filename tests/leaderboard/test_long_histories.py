"""Statistics that are stored: always what a plain count gives, and read in a fixed number of queries."""

import random
from datetime import timedelta
from functools import reduce
from itertools import takewhile
from statistics import mean

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.crowd import add_history
from game import clock, days, engine, modes, pruning
from game.models import DailyDeal, Player, Run
from game.runs import journal, starting
from game.runs.live import LiveRun
from leaderboard import limits, moderation
from leaderboard.accounts import departures
from leaderboard.accounts.merging import become_account
from leaderboard.groups import membership
from leaderboard.models import Result, StoredFigure
from leaderboard.ranking.board import Board
from leaderboard.ranking.recording import updating_boards
from leaderboard.standings import closing
from leaderboard.statistics.games import PlayerGames
from leaderboard.statistics.overview import statistics
from leaderboard.statistics.wins import personal_best
from tests.leaderboard import contests
from tests.leaderboard.world import DECK, account, client_of, guest, start, win
from tests.races.stage import SOLUTION, Clock, person, play
from tests.support.vectors import by_draw_one

WAYS_TO_WIN = {"classic": SOLUTION, "draw-one": by_draw_one(13, SOLUTION)}
RARER = ["draw one", "draw one", "undo", "hide", "merge", "clock"]


def score_of(run):
    actions = takewhile(lambda action: action != engine.UNDO, (entry.action for entry in journal.entries_of(run)))
    return 5 * reduce(engine.Game.act, actions, run.new_game()).position.cards_home - 50


def plain_count(player, rules):
    runs = list(player.runs.filter(rules=rules, first_move_at__isnull=False).order_by("first_move_at", "pk"))
    hidden = set(Result.objects.filter(status="hidden").values_list("run", flat=True))
    wins = sorted((run for run in runs if run.won_at and run.pk not in hidden), key=lambda run: run.won_at)
    first = {run.deal: run for run in reversed(runs)}
    began = {deal: run.first_move_at for deal, run in first.items()}
    won = {run.deal: max(run.won_at, began[run.deal]) for run in reversed(wins)}
    events = sorted([(at, False, deal) for deal, at in began.items()] + [(at, True, deal) for deal, at in won.items()])
    streaks, unfinished = [0], None
    for _at, is_win, deal in events:
        streaks.append(streaks[-1] + 1 if is_win else 0 if unfinished else streaks[-1])
        unfinished = deal if not is_win else None if deal == unfinished else unfinished
    return {
        "played": len(began),
        "won": len({run.deal for run in runs if run.won_at}),
        "best_ms": min((run.elapsed_ms for run in wins), default=None),
        "winning_streak": {"current": streaks[-1], "longest": max(streaks)},
        "casino_balance": sum(map(score_of, first.values())),
        "times": [min(run.elapsed_ms for run in wins if run.deal == deal) for _, is_win, deal in events if is_win],
        "tries": [(run.key, run.moves) for run in sorted(runs, key=lambda run: -run.pk)],
        "averages": [
            round(mean(run.elapsed_ms for run in wins)) if wins else None,
            round(len(runs) / len(began), 1) if runs else None,
        ],
        "has_daily_streak": any(run.in_time and run.most_home > 1 and run.pk not in hidden for run in runs),
    }


def shown(player, rules="classic"):
    found = statistics(player)
    games = found if rules == "classic" else found["draw_one"]
    return {name: games[name] for name in ("played", "won", "best_ms", "winning_streak", "casino_balance")} | {
        "times": [time["time_ms"] for time in games["times"]],
        "tries": [(one["run"], one["moves"]) for one in games["tries"]],
        "averages": [games["averages"]["time_ms"], games["averages"]["tries_a_game"]],
        "has_daily_streak": games is found and found["daily_streak"]["longest"] > 0,
    }


def open_deal(visitor, deal, rules="classic"):
    mode, key = modes.find(deal)
    run = starting.open_deal(mode, visitor, key, rules)
    Run.objects.filter(pk=run.pk).update(deck=DECK)
    return Run.objects.get(pk=run.pk)


@pytest.fixture
def time(db, monkeypatch):
    stopped = Clock(monkeypatch)
    stopped.wall = clock.now().replace(hour=6, microsecond=0).timestamp()
    DailyDeal.objects.create(day=days.today(), deck=DECK, solution="D")
    return stopped


@pytest.mark.parametrize("seed", range(6))
def test_whatever_happens_the_statistics_are_what_a_plain_count_gives(time, monkeypatch, seed):
    monkeypatch.setattr(limits, "TRIES_COUNTED_EACH_TIME", seed % 3)
    chance, visitors = random.Random(seed), [person("Ann"), person("Guest")]
    for _step in range(60):
        time.run(chance.randint(1, 90))
        visitor = chance.choice(visitors)
        runs = list(visitor.player.runs.order_by("pk"))
        unwon, results = [run for run in runs if not run.won_at], list(Result.objects.order_by("pk"))
        what = chance.choice(["open"] * 4 + ["move"] * 5 + ["win"] * 3 + ["restart"] * 2 + RARER)
        if what == "open":
            open_deal(visitor, chance.choice(["today", *range(1, 6 + 10 * (seed % 2))]))
        elif what == "draw one":
            open_deal(visitor, chance.randint(1, 3), "draw-one")
        elif what in ("move", "win", "undo") and unwon:
            run = chance.choice(unwon)
            rest = WAYS_TO_WIN[run.rules][len(LiveRun(run).game.line) :]
            play(run, {"win": rest, "move": rest[:2], "undo": [rest[0], engine.UNDO]}[what])
        elif what == "restart" and runs:
            starting.restart(visitor, chance.choice(runs).key)
        elif what == "hide" and results:
            moderation.set_status(chance.choice(results), chance.choice(["hidden", "accepted"]))
        elif what == "merge":
            leaving = visitors.pop().player
            departures.begin(leaving, visitors[0].player)
            departures.finish(leaving.pk)
            visitors.append(person("Guest"))
        elif what == "clock":
            time.set_back(100.5)
        for visitor in chance.sample(visitors, chance.randint(0, 2)):
            for rules in engine.RULES:
                assert shown(visitor.player, rules) == plain_count(visitor.player, rules)
    assert StoredFigure.objects.exists()


def test_a_count_is_not_stored_under_the_stamp_of_another_state(today, monkeypatch):
    monkeypatch.setattr(limits, "TRIES_COUNTED_EACH_TIME", 0)
    player, count = guest(), PlayerGames.count
    result = win(player, 60_000).result
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(PlayerGames, "count", lambda figure: (win(player, 5000, deal="1"), count(figure))[1])
        statistics(player)
    player.runs.exclude(result=result).delete()
    assert statistics(player)["best_ms"] == 60_000


def test_pruned_games_leave_the_statistics_and_those_keep_no_guest_alive(today, monkeypatch):
    monkeypatch.setattr(limits, "TRIES_COUNTED_EACH_TIME", 0)
    long_ago = clock.now() - timedelta(days=500)
    stays, goes = guest(), guest()
    start(stays, first_move_at=long_ago, active_at=long_ago)
    for player in (stays, goes):
        for number in range(1, 31):
            start(player, deal=str(number), first_move_at=long_ago, active_at=long_ago)
        assert statistics(player)["played"] >= 30
    Player.objects.update(seen_at=long_ago)
    assert [pruning._prune_guest(player.pk) for player in (stays, goes)] == [False, True]
    assert statistics(stays)["played"] == 1
    assert StoredFigure.objects.get().player == stays


def test_a_win_is_compared_with_the_best_before_it_however_many_records_followed(today):
    player, count = guest(), 25
    runs = [win(player, 90_000 - step, deal=str(step + 1), after_ms=step * 100_000) for step in range(count)]
    bests = [personal_best(run)["previous_ms"] for run in runs]
    assert bests == [None, *(run.elapsed_ms for run in runs[:-1])]


def queries_of(client, path):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)


def test_a_long_history_is_counted_once_and_never_for_the_win_dialog(today, monkeypatch):
    players, counted, count = [guest(), guest()], [], PlayerGames.count
    monkeypatch.setattr(PlayerGames, "count", lambda figure: counted.append(figure.player) or count(figure))
    queries, wins = [], {player: win(player, 60_000) for player in players}
    win(guest(), 50_000)
    for player, games in zip(players, (300, 1000), strict=True):
        add_history(player, games)
        runs, client = [wins[player], win(player, 60_000, deal="999999", after_ms=90_000)], client_of(player)
        dialog = [f"/{view}/{run.key}/" for view in ("api/result", "leaderboard/ending", "api/splits") for run in runs]
        of_dialog = [queries_of(client, path) for path in dialog]
        assert player not in counted
        assert client.get("/api/statistics/").json()["played"] == games + 2
        paths = ["/api/statistics/", "/profile/", player.get_absolute_url(), f"/api/casino/{runs[0].key}/"]
        queries.append(of_dialog[1:] + [queries_of(client, path) for path in paths])
        win(player, 50_000, deal="999998", after_ms=200_000)
        assert client.get("/api/statistics/").json()["best_ms"] == 50_000
    assert counted == players
    assert queries[0] == queries[1]


def test_a_veterans_pages_and_download_take_no_query_for_each_game(today):
    player, rival = account("Ann"), account("Bob")
    membership.join(rival, membership.create(player, "Family"))
    client, counts = client_of(player), []
    client.get("/profile/")
    for first in (0, 3):
        for number in range(first, first + 3):
            for one in (player, rival):
                win(one, 60_000, day=today - timedelta(days=number), actions=[engine.DRAW] * 300)
            contests.duel(player, "won", rival, after=1500, change=1)
            contests.race(player, rival)
        with CaptureQueriesContext(connection) as of_download:
            client.get("/profile/download/").getvalue()
        downloaded_in = len(of_download)
        paths = "/profile/", player.get_absolute_url(), rival.get_absolute_url()
        counts.append([downloaded_in, *(queries_of(client, path) for path in paths)])
    assert counts[0] == counts[1]
    assert max(counts[0][1:]) <= 15


def test_finding_the_periods_to_close_takes_no_query_for_each_of_them(today, django_assert_max_num_queries):
    player = account("Ann")
    membership.create(player, "Family")
    for weeks in range(1, 11):
        win(player, 60_000, day=today - timedelta(weeks=weeks))
    with django_assert_max_num_queries(3):
        assert len(closing.unstored_periods()) >= 10


@pytest.mark.parametrize("way", ["signing up", "a program's own change"])
def test_a_guest_who_becomes_an_account_is_counted_as_one_on_every_day(today, way):
    player, user = guest(), User.objects.create_user("Ann")
    won, stuck, only_opened = (today - timedelta(days=back) for back in (1, 2, 3))
    win(player, 60_000, day=won)
    start(player, stuck, most_home=7)
    start(player, only_opened)

    def boards(**whom):
        found = (Board(day, **whom) for day in (won, stuck, only_opened))
        return [(board.started, board.solved, len(board.rows()), len(board.unsolved())) for board in found]

    assert boards(accounts_only=True) == [(0, 0, 0, 0)] * 3
    if way == "signing up":
        become_account(player, user)
    else:
        with updating_boards(player.pk) as stored:
            stored.user = user
            stored.save()
    assert boards(accounts_only=True) == boards() == [(1, 1, 1, 0), (1, 0, 0, 1), (1, 0, 0, 0)]
