"""The stored summary behind the statistics: always what a plain count gives, at a cost that does not grow."""

import random
from datetime import timedelta
from functools import partial, reduce
from itertools import takewhile
from statistics import mean

import pytest
from django.db import connection

from benchmarks.leaderboard_crowd import add_history
from game import clock, days, engine, modes, pruning
from game.models import DailyDeal, Player, Run
from game.players import recent
from game.runs import journal, starting, steps
from game.runs.live import LiveRun
from leaderboard import moderation
from leaderboard.accounts import departures
from leaderboard.models import Result, Summary
from leaderboard.statistics import personal_best, statistics
from leaderboard.summary import figures, keeping
from leaderboard.summary.keeping import history_of
from tests.leaderboard.world import DECK, client_of, guest, start, win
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
        "has_daily_streak": any(run.in_time for run in wins),
    }


def summed(player, rules="classic"):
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
def test_whatever_happens_the_summary_is_what_a_plain_count_gives(time, monkeypatch, seed):
    monkeypatch.setattr(keeping, "MOST_LEFT_UNSUMMED", seed % 3)
    monkeypatch.setattr(keeping, "ROWS_PER_QUERY", 5)
    chance, visitors = random.Random(seed), [person("Ann"), person("Guest")]
    for _step in range(60):
        time.run(chance.randint(1, 90))
        visitor = chance.choice(visitors)
        runs = list(visitor.player.runs.order_by("pk"))
        unwon, results = [run for run in runs if not run.won_at], list(Result.objects.order_by("pk"))
        what = chance.choice(["open"] * 4 + ["move"] * 5 + ["win"] * 3 + ["restart"] * 2 + RARER)
        if what == "open":
            open_deal(visitor, chance.choice(["today", *range(1, 6)]))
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
                assert summed(visitor.player, rules) == plain_count(visitor.player, rules)
    assert Summary.objects.exists()


def test_a_socket_that_held_its_run_all_along_cannot_move_unnoticed(time, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_LEFT_UNSUMMED", 0)
    visitor = person("Ann")
    held = LiveRun(open_deal(visitor, 13))
    assert statistics(visitor.player)["played"] == 0
    assert steps._store_steps([held.step(engine.DRAW)]) == [False]
    play(Run.objects.get(), [engine.DRAW])
    assert statistics(visitor.player)["played"] == 1


def test_figures_are_not_stored_over_a_run_or_a_summary_that_changed_meanwhile(time, monkeypatch):
    monkeypatch.setattr(keeping, "MOST_LEFT_UNSUMMED", 0)
    visitor, store = person("Ann"), keeping._store

    def overtaken_by(happening):
        def late_store(*arguments):
            monkeypatch.setattr(keeping, "_store", store)
            time.run(1)
            happening()
            store(*arguments)

        monkeypatch.setattr(keeping, "_store", late_store)
        statistics(visitor.player)

    run = open_deal(visitor, 1)
    overtaken_by(lambda: play(run, [engine.DRAW]))
    assert statistics(visitor.player)["played"] == 1
    open_deal(visitor, 2)
    overtaken_by(lambda: (play(open_deal(visitor, 3), [engine.DRAW]), statistics(visitor.player)))
    assert statistics(visitor.player)["played"] == 2


@pytest.mark.parametrize("stored", ["", "{", '{"format": 0}', '{"games": 1}'])
def test_a_summary_in_another_format_is_counted_again(today, stored):
    player = guest()
    add_history(player, 30)
    expected = statistics(player)
    assert Summary.objects.update(figures=stored) == 1
    assert statistics(player) == expected


def test_pruned_games_leave_the_summary_and_it_keeps_no_guest_alive(today):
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


def test_a_win_is_compared_with_the_best_before_it_however_many_records_followed(today):
    player, count = guest(), figures.KEPT_RECORDS + 5
    runs = [win(player, 90_000 - step, deal=str(step + 1), after_ms=step * 100_000) for step in range(count)]
    bests = [personal_best(run, history_of(player))["previous_ms"] for run in runs]
    assert bests == [None, *(run.elapsed_ms for run in runs[:-1])]


def work_of(request):
    """On SQLite the steps of its virtual machine, and on PostgreSQL the rows that it reads."""
    if connection.vendor == "sqlite":
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        request()
        connection.connection.set_progress_handler(None, 1)
        return len(taken)
    rows_read = "SELECT SUM(seq_tup_read + COALESCE(idx_tup_fetch, 0)) FROM pg_stat_xact_user_tables"
    with connection.cursor() as cursor:
        # Tables this small would be read whole.
        cursor.execute("ANALYZE; SET LOCAL enable_seqscan = off")
        [before] = cursor.execute(rows_read).fetchone()
        request()
        return int(cursor.execute(rows_read).fetchone()[0] - before)


def test_a_long_history_costs_no_more_than_a_short_one(today, monkeypatch):
    monkeypatch.setattr(recent, "COUNTED", 10)
    costs, players = {}, [guest(), guest()]
    for player, games in zip(players, (100, 1000), strict=True):
        add_history(player, games)
        for back in range(games // 10):
            win(player, 60_000, day=today - timedelta(days=40 + back))
        statistics(player)
    wins = [[win(player, 60_000), win(player, 60_000, deal="999999", after_ms=90_000)] for player in players]
    for player, (daily, numbered) in zip(players, wins, strict=True):
        client = client_of(player)
        paths = ["/api/statistics/", "/profile/", player.get_absolute_url()]
        paths += [
            f"/{view}/{run.key}/"
            for view in ("api/result", "leaderboard/win", "api/casino", "api/splits")
            for run in (daily, numbered)
        ]
        assert {client.get(path).status_code for path in paths} == {200}
        costs[player] = {path: work_of(partial(client.get, path)) for path in paths}
    for (path, short), long in zip(costs[players[0]].items(), costs[players[1]].values(), strict=True):
        assert long <= short * 1.1 + 5, path


def test_playing_on_never_needs_a_full_count(today, monkeypatch):
    player = guest()
    add_history(player, 30)
    statistics(player)
    monkeypatch.delattr(keeping, "_count_again")
    for game in range(45):
        win(player, 1000, deal=str(game + 15), after_ms=game * 2000)
        assert summed(player)["played"] == max(30, game + 15)
    assert player.runs.filter(summed_for=0).count() <= keeping.MOST_LEFT_UNSUMMED
