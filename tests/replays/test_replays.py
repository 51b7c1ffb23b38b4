import pytest
from django.utils import translation

from game import days, engine
from game.races import cleanup
from game.replays.templatetags.durations import as_time
from game.runs import starting
from leaderboard import moderation
from tests.races.stage import DEAL, SOLUTION, Stage, person, play
from tests.replays.support import browser, close_the_day, daily_run, open_day, open_deal

pytestmark = pytest.mark.django_db


@pytest.fixture
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


def can_watch(visitor, run):
    client = browser(visitor)
    (status,) = {client.get(f"{prefix}/replay/{run.key}/").status_code for prefix in ("", "/api")}
    return {200: True, 404: False}[status]


def test_your_own_run_replays_with_its_timing_and_only_the_cards_that_you_saw(time):
    me = person("Me")
    run = daily_run(me, [])
    for seconds, action in ((2, "D"), (0.25, "undo"), (60, "D")):
        time.run(seconds)
        play(run, [action])
    recording = browser(me).get(f"/api/replay/{run.key}/").json()
    assert (recording["actions"], recording["times_ms"]) == (["D", "undo", "D"], [2000, 2250, 62_250])
    assert recording["seen"] == [None] * 12 + list(engine.numbered_deck(DEAL)[12:21]) + [None] * 31
    assert f"/replay/{run.key}/" in browser(me).get("/replays/").text
    assert run.key not in browser().get("/replays/?page=nonsense").text


def test_a_ranked_run_opens_to_others_when_its_day_closes_and_not_at_midnight(time):
    me, other = person("Me"), person("Other")
    run = daily_run(me)
    daily_run(other)
    time.run(12.5 * 3600 - 1)
    assert can_watch(me, run) and not can_watch(other, run) and not can_watch(None, run)
    time.run(1)
    assert can_watch(other, run) and can_watch(None, run)


def test_runs_that_do_not_rank_stay_private(time):
    people = [person(name) for name in ("Unfinished", "Hinted", "Hidden", "Banned", "Numbered", "Late")]
    unfinished, hinted, hidden, banned, numbered, late = people
    day = days.today().isoformat()
    runs = [
        daily_run(unfinished, SOLUTION[:9]),
        play(starting.mark_hinted(hinted, daily_run(hinted, []).key), SOLUTION),
        daily_run(hidden),
        daily_run(banned),
        play(open_deal(numbered, str(DEAL)), SOLUTION),
    ]
    moderation.set_status(runs[2].result, "hidden")
    moderation.set_banned(banned.player, True)
    close_the_day(time)
    runs.append(play(open_deal(late, day), SOLUTION))
    assert [can_watch(None, run) for run in runs] == [False] * len(people)
    assert all(map(can_watch, people, runs))


def test_a_withheld_replay_looks_like_one_that_does_not_exist(time):
    withheld = browser().get(f"/api/replay/{daily_run(person('Me')).key}/")
    for key in ("0" * 16, "nonsense", "%00"):
        missing = browser().get(f"/api/replay/{key}/")
        assert (missing.status_code, missing.json()) == (withheld.status_code, withheld.json())


def test_a_races_counted_runs_open_when_it_ends_and_outlive_the_room(time):
    stage = Stage(time, "Ann", "Bob")
    ann, bob = stage.people
    stage.start()
    abandoned = stage.play(bob, SOLUTION[:3])
    won, counted = stage.play(ann), play(starting.restart(bob, abandoned.key), SOLUTION[:5])
    assert can_watch(ann, won) and not can_watch(bob, won)
    assert stage.column("replay") == [("Ann", None), ("Bob", None)]

    stage.give_up(bob)
    assert stage.column("replay") == [("Ann", f"/replay/{won.key}/"), ("Bob", f"/replay/{counted.key}/")]
    time.run(1)
    play(counted, SOLUTION[5:])
    time.run(24 * 3600)
    assert cleanup.expire_idle_rooms() == 1
    assert can_watch(None, won) and not can_watch(None, abandoned)
    assert browser().get(f"/api/replay/{counted.key}/").json()["actions"] == SOLUTION[:5]


def test_a_name_stays_text(time):
    me = person("</script><b>")
    page = browser(me).get(f"/replay/{daily_run(me).key.upper()}/").text
    assert "&lt;/script&gt;&lt;b&gt;" in page and "</script><b>" not in page


@pytest.mark.parametrize(
    ("ms", "language", "text"), [(0, "en", "0:00.0"), (187_499, "nl", "3:07,4"), (3_787_000, "en", "1:03:07.0")]
)
def test_times_are_written_as_on_the_table(ms, language, text):
    with translation.override(language):
        assert as_time(ms) == text
