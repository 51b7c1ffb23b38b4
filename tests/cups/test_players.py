"""Moderation, merging, deleting and the download."""

import json

import pytest
from django.core.management import CommandError, call_command

from game import modes
from game.contests.models import Status
from game.cups.models import Play
from leaderboard import moderation
from leaderboard.accounts import departures
from tests.cups.stage import BREAK, Stage, terms
from tests.leaderboard import world


def depart(player, heir=None):
    departures.begin(player, heir)
    departures.finish(player.pk)


@pytest.fixture
def played(time, people):
    stage = Stage(time, people, rounds=1)
    stage.start()
    for player, cards in zip(people, (9, 7, 4), strict=True):
        stage.stop_at(player, cards)
    return stage


def test_a_win_that_is_too_fast_takes_the_title_only_once_it_is_accepted(time, people, settings):
    ann, bob, _cy = people
    stage = Stage(time, [ann, bob], rounds=1)
    stage.start()
    settings.CANFIELD_LIMITS = True
    run = stage.win(ann)
    stage.stop_at(bob, 4)
    assert (stage.seen()["champion"], run.play.status) == ("Bob", Status.HELD)
    assert world.client_of(bob).get(f"/replay/{run.key}/").status_code == 404
    modes.installed["cup"].set_status(run.play, Status.ACCEPTED)
    assert stage.seen()["champion"] == "Ann"


def test_a_ban_passes_the_title_on_until_it_is_lifted(played, people):
    moderation.set_banned(people[0], True)
    assert (played.seen()["champion"], played.standings()) == ("Bob", [(1, "Bob", 1), (2, "Cy", 0)])
    assert world.client_of(people[0]).post("/api/cups/", terms()).status_code == 409
    moderation.set_banned(people[0], False)
    assert played.seen()["champion"] == "Ann"


def test_the_trophy_and_the_cup_follow_a_guest_into_an_account(played, people):
    account = world.account("Anna")
    depart(people[0], account)
    assert (played.seen(account)["champion"], played.cup.organiser) == ("Anna", account)
    assert "Friday cup" in world.client_of(account).get(account.get_absolute_url()).text


def test_two_entrants_who_merge_keep_the_better_result(played, people):
    depart(people[0], people[2])
    played.organiser = people[2]
    assert played.standings() == [(1, "Cy", 1), (2, "Bob", 0)]


def test_a_guest_who_signs_in_between_rounds_plays_on(time, people):
    ann, bob, cy = people
    stage = Stage(time, [ann, bob])
    stage.start()
    stage.win(bob)
    stage.win(ann)
    depart(bob, cy)
    stage.run(BREAK + 1)
    stage.win(cy)
    stage.win(ann)
    assert stage.standings() == [(1, "Cy", 4), (2, "Ann", 2)]


def test_in_an_open_cup_a_merge_keeps_the_sitting_that_saw_the_deal_first(time, people):
    ann, scout, cy = people
    stage = Stage(time, people, days=1, rounds=1)
    stage.start()
    stage.sit(scout)
    stage.stop_at(scout, 4)
    stage.sit(ann)
    stage.win(ann)
    depart(scout, ann)
    stage.sit(cy)
    stage.stop_at(cy, 6)
    assert stage.standings() == [(1, "Cy", 1), (2, "Ann", 0)]


def test_deleting_the_organiser_leaves_the_cup_to_the_others(played, people):
    depart(people[0])
    seen = played.seen(people[1])
    assert "Ann" not in json.dumps(seen)
    assert (len(seen["standings"]), Play.objects.count()) == (2, 2)


def test_the_download_has_the_cup_its_rounds_and_the_title(played, people):
    data = world.downloaded(world.client_of(people[0]))
    assert [(cup["name"], cup["champion"]) for cup in data["cups"]] == [("Friday cup", True)]
    assert [(one["place"], one["cards_home"]) for one in data["cup_rounds"]] == [(1, 9)]
    assert data["cups_made"][0]["key"] == played.key


def test_a_round_does_not_wait_for_a_deleted_player(time, people):
    ann, bob, _cy = people
    stage = Stage(time, [ann, bob])
    stage.start()
    stage.win(ann)
    depart(bob)
    assert (stage.stands(), stage.standings()) == (("between", 1), [(1, "Ann", 1)])


def test_the_operator_is_told_that_a_round_has_no_deck_yet(time, people):
    stage = Stage(time, people)
    stage.cup.rounds.update(deck="", solution="")
    with pytest.raises(CommandError, match="no deck yet"):
        call_command("deal", stage.deal(1))


@pytest.mark.parametrize(
    "goes", [depart, lambda player: moderation.set_banned(player, True)], ids=["deleted", "banned"]
)
def test_an_open_cup_does_not_wait_for_the_sitting_of_a_player_who_is_gone(time, people, goes):
    ann, bob, _cy = people
    stage = Stage(time, [ann, bob], days=7, rounds=1)
    stage.start()
    stage.sit(ann)
    stage.stop_at(ann, 4)
    goes(bob)
    assert (stage.seen()["phase"], stage.seen()["champion"]) == ("ended", "Ann")


def test_signing_in_before_the_start_ranks_nobody_above_a_later_entrant(time, people):
    ann, bob, cy = people
    stage = Stage(time, [ann, bob])
    depart(bob, world.account("Bobby"))
    stage.ask(cy, "enter")
    assert stage.standings() == [(1, "Ann", 0), (1, "Bobby", 0), (1, "Cy", 0)]
