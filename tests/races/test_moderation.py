import pytest
from django.contrib.admin.models import LogEntry

from game import modes
from game.races import cleanup, limits
from game.races.models import Racer
from game.runs import steps
from game.runs.live import LiveRun
from leaderboard.moderation import set_banned
from tests.races.stage import SOLUTION, moves_to_have_home, person

pytestmark = pytest.mark.django_db

RESULTS = "/admin/races/racer/"


@pytest.fixture
def paced(stage, settings):
    stage.start()
    settings.CANFIELD_LIMITS = True
    return stage


def moderate(admin_client, action, visitor):
    racer = visitor.player.racers.earliest("id")
    assert admin_client.post(RESULTS, {"action": action, "_selected_action": racer.pk}).status_code == 302


def finish(stage):
    """Ann wins at once, Bob after a minute, and Cy gives up."""
    ann, bob, cy = stage.people
    stage.play(ann)
    stage.wait(60)
    stage.play(bob)
    stage.give_up(cy)


def stored_places():
    return dict(Racer.objects.filter(race__number=1).values_list("player__name", "place"))


def test_a_win_that_is_too_fast_gets_no_place_points_or_replay_until_it_is_accepted(paced, admin_client):
    ann = paced.people[0]
    finish(paced)
    assert paced.column("status") == [("Bob", "accepted"), ("Cy", "accepted"), ("Ann", "held")]
    assert paced.scores() == {"Ann": 0, "Bob": 3, "Cy": 1}
    assert stored_places() == {"Ann": None, "Bob": 1, "Cy": 2}
    assert dict(paced.column("replay"))["Ann"] is None
    assert not modes.installed["race"].is_public(ann.player.runs.get())
    assert [race["status"] for race in modes.export(ann.player)["withheld_races"]] == ["held"]

    queue = admin_client.get(f"{RESULTS}?status__exact=held").text
    assert "Ann" in queue and "Bob" not in queue
    moderate(admin_client, "restore", ann)
    assert paced.scores() == {"Ann": 3, "Bob": 2, "Cy": 0}
    assert stored_places() == {"Ann": 1, "Bob": 2, "Cy": 3}
    assert [entry.get_change_message() for entry in LogEntry.objects.all()] == ["Result of Ann: held → accepted."]


def test_a_held_win_does_not_lead_while_the_race_runs_and_its_moves_stay_secret(paced, admin_client):
    ann = paced.people[0]
    run = paced.play(ann)
    assert paced.column("place") == [("Bob", 1), ("Cy", 1), ("Ann", 3)]
    page = f"{RESULTS}{ann.player.racers.get().pk}/change/"
    assert f"<td>{SOLUTION[-1]}</td>" not in admin_client.get(page).text
    admin_client.post(page, {"status": "accepted"})
    assert paced.column("place")[0] == ("Ann", 1)
    assert paced.scores()["Ann"] == 0 and dict(paced.column("replay"))["Ann"] is None

    paced.give_up(*paced.people)
    assert f"<td>{SOLUTION[-1]}</td>" in admin_client.get(page).text
    assert run.deck[:8] not in admin_client.get(page).text


def test_a_win_that_is_stored_after_the_end_is_checked_too(paced):
    ann = paced.people[0]
    last_move = LiveRun(paced.play(ann, SOLUTION[:-1])).step(SOLUTION[-1])
    paced.wait(601)
    assert paced.scores()["Ann"] == 2
    steps.store_alone(last_move)
    assert (dict(paced.column("status"))["Ann"], paced.scores()["Ann"]) == ("held", 0)


def test_hiding_a_result_of_an_earlier_race_takes_its_points_out_of_the_rooms_score(stage, admin_client):
    ann, bob, cy = stage.people
    stage.start()
    finish(stage)
    stage.start()
    stage.play(ann, moves_to_have_home(5))
    stage.give_up(ann, bob, cy)
    before = stage.scores()
    assert before == {"Ann": 5, "Bob": 2, "Cy": 0}
    moderate(admin_client, "hide", ann)
    assert stage.scores() == {"Ann": 2, "Bob": 3, "Cy": 1}
    moderate(admin_client, "restore", ann)
    assert stage.scores() == before


def test_a_result_can_be_hidden_after_its_room_has_expired(stage, time, admin_client):
    stage.start()
    finish(stage)
    time.run(limits.IDLE_ROOM_LIFE.total_seconds() + 60)
    assert cleanup.expire_idle_rooms() == 1
    moderate(admin_client, "hide", stage.people[0])
    assert stored_places() == {"Ann": None, "Bob": 1, "Cy": 2}


def test_a_ban_moves_the_others_up_and_lifting_it_moves_them_back(stage):
    ann = stage.people[0]
    stage.start()
    finish(stage)
    set_banned(ann.player, True)
    assert stage.column("place") == [("Bob", 1), ("Cy", 2)]
    assert (stored_places()["Bob"], stored_places()["Cy"]) == (1, 2)
    set_banned(ann.player, False)
    assert stored_places() == {"Ann": 1, "Bob": 2, "Cy": 3}
    assert stage.scores() == {"Ann": 3, "Bob": 2, "Cy": 0}


def test_banning_the_last_racer_ends_the_race_and_gives_them_no_result(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.give_up(ann, bob)
    set_banned(cy.player, True)
    assert stage.race["ended"]
    set_banned(cy.player, False)
    assert stored_places() == {"Ann": 1, "Bob": 1, "Cy": None}


def test_signing_in_as_another_racer_does_not_clear_a_held_win(paced):
    ann, _, cy = paced.people
    paced.play(cy)
    modes.installed["race"].hand_over(ann.player, cy.player, None)
    assert dict(paced.column("status")) == {"Bob": "accepted", "Cy": "held"}


def test_a_banned_guests_points_do_not_reach_the_account_when_the_race_moves_ahead_of_the_seat(stage):
    ann, account = stage.people[0].player, person("Account").player
    stage.start()
    finish(stage)
    set_banned(ann, True)
    ann.refresh_from_db()
    modes.installed["race"].hand_over(ann, account, [stage.race["deal"]])
    assert stage.scores()["Account"] == 0
    assert dict(stage.column("status"))["Account"] == "hidden"
