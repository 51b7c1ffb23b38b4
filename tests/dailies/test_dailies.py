import json
import random
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps

from game import dailies, engine
from game.dailies import making
from game.models import DailyDeal, Run
from game.solver.grading import FairDeal, grade_of, graded
from tests.coach.support import has_loaded_numba
from tests.leaderboard import world
from tests.support.vectors import WINS
from tests.support.waiting import wait_for

MONDAY = date(2031, 1, 6)
READ_DEALS = """
import json
from game.models import DailyDeal, Run
print(json.dumps(list(DailyDeal.objects.order_by("day").values()), default=str))
"""


def stored_deals(server):
    return {deal["day"]: deal for deal in json.loads(server.shell(READ_DEALS))}


def assert_fair(deal):
    assert engine.replay(engine.parse_deck(deal["deck"]), deal["solution"].split()).position.won
    assert deal["grade"] == grade_of(deal["win_rate"]) is not None


def test_the_week_runs_from_an_easy_monday_to_a_hard_sunday_until_an_operator_chooses(db):
    assert [making.grade_for(MONDAY + timedelta(days=ahead)) for ahead in range(8)] == [1, 2, 3, 4, 5, 6, 7, 1]


def test_a_cold_server_serves_todays_deal_without_numba(serve, tmp_path):
    server = serve(seeded=False, shortcuts=(), NUMBA_CACHE_DIR=str(tmp_path / "cold"))
    today = stored_deals(server)[str(server.now().date())]
    assert_fair(today)
    server.player().win("daily", today["solution"].split())
    assert not has_loaded_numba(server.process.pid)


def test_the_days_ahead_are_topped_up_and_stored_deals_stay(serve):
    server = serve(start=False, shortcuts=())
    before, today = stored_deals(server), server.now().date()
    server.set_clock(server.now() + timedelta(days=4))
    server.start()
    last_day = today + timedelta(days=4 + 14)
    assert str(last_day) not in before
    wait_for(lambda: str(last_day) in stored_deals(server), seconds=500)
    after = stored_deals(server)
    made = after.pop(str(last_day))
    assert after == before
    assert_fair(made)
    assert abs(made["grade"] - last_day.isoweekday()) <= 1


def test_the_command_shows_the_stored_deal(shared_server):
    assert json.loads(shared_server.command("daily", "--json").stdout) == shared_server.daily()


def test_a_crowd_that_opens_a_past_day_gets_one_deal(shared_server):
    day = str(shared_server.now().date() - timedelta(days=900))
    assert shared_server.player().get(f"/api/challenge/{day}/").json()["grade"] is None
    sockets = [shared_server.player().socket() for _ in range(5)]
    for socket in sockets:
        socket.send({"type": "open", "deal": day})
    views = [socket.receive()["view"] for socket in sockets]
    for socket in sockets:
        socket.close()
    assert all(view == views[0] for view in views)
    assert_fair(stored_deals(shared_server)[day])


def test_todays_challenge_tells_the_grade_and_the_times_and_nothing_else(shared_server):
    challenge = shared_server.player(headers={"Accept-Language": "nl"}).get("/api/challenge/today/").json()
    assert challenge.keys() == {"date", "grade", "grade_name", "targets_ms", "solution_opens_at"}
    assert (challenge["grade"], challenge["grade_name"]) == (3, "Vrij makkelijk")


@pytest.mark.django_db
def test_silver_and_gold_follow_from_the_usual_win_and_bronze_is_for_any():
    deal = graded(engine.numbered_deck(3), random.Random(0), tries=20)
    assert len(deal.solution) < deal.usual_actions < 300
    making._store(MONDAY, deal._replace(usual_actions=240))
    medal_for = dailies.challenge_of(MONDAY).medal_for
    times = (360_000, 360_001, 540_000, 540_001, 90_000_000)
    assert [*map(medal_for, times)] == ["gold", "silver", "silver", "bronze", "bronze"]


@pytest.mark.django_db
def test_the_upgrade_eases_the_days_made_ahead_and_leaves_played_ones_their_times():
    tuesday = MONDAY + timedelta(days=1)
    for day in MONDAY, tuesday:
        DailyDeal.objects.create(day=day, solution="D " * 132, grade=1)
    Run.objects.filter(pk=world.start(world.guest()).pk).update(deal=str(MONDAY))
    import_module("game.migrations.0020_usual_win").ease_unplayed_days(apps, None)
    assert dailies.challenge_of(MONDAY).targets_ms == {"gold": 135_000, "silver": 235_000, "bronze": 86_400_000}
    assert dailies.challenge_of(tuesday).targets_ms == {"gold": 375_000, "silver": 565_000, "bronze": 86_400_000}


@pytest.mark.django_db
def test_only_a_deal_whose_solution_wins_is_stored_and_the_first_stays():
    first, second = (FairDeal(engine.numbered_deck(number), WINS[number], 1, 0.5) for number in list(WINS)[:2])
    with pytest.raises(ValueError, match="does not win"):
        making._store(MONDAY, first._replace(solution=first.solution[:-1]))
    for deal in first, second:
        making._store(MONDAY, deal)
    assert dailies.stored_deal(MONDAY).deck == first.deck
