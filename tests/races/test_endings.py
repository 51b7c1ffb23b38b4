"""Why a race goes on or ends, its podium, and outages."""

import pytest

from game.play.messages import RunFacts
from game.races import limits, rooms
from game.refusals import Illegal, Unavailable
from tests.races.stage import SOLUTION, moves_to_have_home, play

pytestmark = pytest.mark.django_db


def end_by_time(stage):
    stage.wait(601)


def end_by_request(stage):
    rooms.end_deserted_race(stage.id, stage.people[0].player)


def end_by_leaving(stage):
    rooms.leave(stage.id, stage.people[2].player)


@pytest.mark.parametrize(
    ("end", "ending"), [(end_by_time, "time"), (end_by_request, "deserted"), (end_by_leaving, "done")]
)
def test_the_podium_shows_and_says_why_though_the_others_are_ready_for_the_next_race(stage, end, ending):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann)
    stage.give_up(bob)
    stage.get_ready(ann, bob)
    stage.vanish(cy)
    stage.wait(300)
    assert stage.race["ending"] is None
    end(stage)
    rooms.start(stage.id, ann.player)
    stage.wait(limits.PODIUM.total_seconds() - 1)
    assert (stage.room["phase"], stage.room["podium"]) == ("waiting", True)
    assert (stage.race["number"], stage.race["ended"], stage.race["ending"]) == (1, True, ending)
    stage.time.run(2)
    assert rooms.lock(stage.id).is_due
    stage.wait(0)
    assert (stage.room["phase"], stage.race["number"]) == ("countdown", 2)


def test_a_clock_set_back_does_not_keep_the_podium_up(stage, time):
    ann, bob, cy = stage.people
    stage.start()
    stage.give_up(ann, bob)
    stage.get_ready(ann, bob)
    rooms.leave(stage.id, cy.player)
    time.set_back(3600)
    stage.wait(0)
    assert stage.room["phase"] == "countdown"


def test_the_order_is_settled_once_the_last_racer_can_pass_nobody(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann)
    ten, eleven = moves_to_have_home(10), moves_to_have_home(11)
    stage.play(bob, ten)
    assert not stage.race["settled"], "two still play"
    stage.give_up(bob)
    stage.play(cy, ten)
    assert not stage.race["settled"], "level with Bob"
    stage.play(cy, eleven[len(ten) :])
    assert stage.race["settled"] and not stage.race["ended"]


def test_a_race_tells_how_long_the_server_was_down_in_it(stage):
    stage.start()
    stage.wait(60)
    assert stage.race["outage_ms"] == 0
    stage.go_down(20)
    stage.wait(10)
    stage.go_down(5)
    assert stage.race["outage_ms"] == pytest.approx(25_000, abs=2)
    stage.give_up(*stage.people)
    stage.wait(1)
    stage.go_down(60)
    assert stage.race["outage_ms"] == pytest.approx(25_000, abs=2)
    stage.start()
    assert stage.race["outage_ms"] == 0


def test_an_outage_that_outlasts_the_time_limit_is_known_though_the_race_ends_before_any_heartbeat(stage, time):
    stage.start()
    stage.wait(500)
    time.run(7200)
    rooms.advance(stage.id)
    assert (stage.race["ending"], stage.race["outage_ms"]) == ("time", pytest.approx(100_000, abs=2))


def test_wins_that_an_outage_held_up_share_a_place(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.go_down(60)
    for racer, seconds in ((bob, 1), (ann, 4), (cy, 40)):
        stage.wait(seconds)
        stage.play(racer)
    stage.wait(1)
    assert stage.column("place") == [("Ann", 1), ("Bob", 1), ("Cy", 3)]
    assert stage.scores() == {"Ann": 2, "Bob": 2, "Cy": 1}


def test_a_win_that_an_outage_keeps_until_after_the_limit_counts(stage, time):
    ann, bob, _cy = stage.people
    stage.start()
    run = stage.play(ann, SOLUTION[:-1])
    stage.wait(500)
    time.run(200)
    with pytest.raises(Unavailable):
        RunFacts.of(run)
    rooms.advance(stage.id)
    stage.beat()
    assert RunFacts.of(run).why_no_moves is None
    stage.wait(4)
    run = play(run, SOLUTION[-1:])
    assert run.elapsed_ms < run.time_limit_ms
    stage.play(bob)
    stage.wait(7)
    assert (stage.race["ending"], stage.column("place")) == ("time", [("Ann", 1), ("Bob", 1), ("Cy", 3)])


def test_the_first_to_reconnect_after_an_outage_cannot_end_the_race_on_the_others(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann)
    stage.vanish(bob)
    stage.vanish(cy)
    stage.go_down(200)
    stage.wait(59)
    with pytest.raises(Illegal, match="still playing"):
        rooms.end_deserted_race(stage.id, ann.player)
    stage.wait(2)
    assert stage.room["deserted"]
