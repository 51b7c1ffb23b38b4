import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import clock, engine, modes
from game.contests.progress import EntrantProgress
from game.contests.racing import COUNTDOWN_MS
from game.contests.ranking import RacerResult, placings
from game.models import Player, Run
from game.races import cleanup, limits, rooms
from game.races.history import races_of
from game.refusals import Illegal, NotFound
from game.runs import starting, steps
from game.runs.live import LiveRun
from tests.races.stage import SOLUTION, moves_to_have_home, person, play

pytestmark = pytest.mark.django_db


def test_only_racers_get_the_cards_and_not_before_the_countdown_ends(stage):
    ann, late = stage.people[0], person("Late")
    stage.get_ready()
    rooms.join(stage.id, late)
    stage.wait(4.9)
    with pytest.raises(Illegal, match="not started"):
        stage.open(ann)
    stage.wait(0.2)
    assert stage.open(ann).time_limit_ms == 600_000
    with pytest.raises(NotFound):
        stage.open(late)


def test_every_run_is_on_the_one_clock_of_the_race(stage):
    ann, bob, _ = stage.people
    stage.start()
    first = stage.open(ann)
    stage.wait(30)
    runs = [first, starting.restart(ann, first.key), stage.open(bob)]
    assert len({(run.deck, run.clock_start) for run in runs}) == 1
    assert play(runs[1], SOLUTION).elapsed_ms == pytest.approx(30_000, abs=2)


def test_there_are_no_hints(stage):
    stage.start()
    with pytest.raises(Illegal, match="no hints"):
        starting.mark_hinted(stage.people[0], stage.open(stage.people[0]).key)


def test_the_last_finish_ends_the_race_in_the_order_of_the_times(stage):
    ann, bob, cy = stage.people
    stage.start()
    for visitor in (cy, ann, bob):
        assert modes.installed["race"].is_secret(stage.race["deal"])
        stage.wait(20)
        stage.play(visitor)
    assert stage.race["ended"] and not modes.installed["race"].is_secret(stage.race["deal"])
    assert stage.column("place") == [("Cy", 1), ("Ann", 2), ("Bob", 3)]
    assert stage.scores() == {"Cy": 3, "Ann": 2, "Bob": 1}
    assert [(race["place"], race["points"]) for race in races_of(ann.player)] == [(2, 2)]


def test_at_the_time_limit_the_furthest_try_decides(stage):
    ann, bob, cy = stage.people
    stage.start()
    starting.restart(ann, stage.play(ann, moves_to_have_home(30)).key)
    stage.play(ann, moves_to_have_home(5))
    stage.play(bob, [*moves_to_have_home(10), engine.UNDO])
    stage.play(cy)
    stage.wait(599)
    assert stage.room["phase"] == "racing"
    stage.wait(2)
    assert stage.race["ended"]
    assert stage.column("home") == [("Cy", 52), ("Ann", 30), ("Bob", 10)]
    assert stage.race["racers"][1]["replay"] == f"/replay/{ann.player.runs.earliest('id').key}/"
    with pytest.raises(Illegal, match="over"):
        starting.restart(bob, stage.open(bob).key)


def test_a_race_that_nobody_watches_is_found_overdue(stage, time):
    stage.start()
    time.run(599)
    assert cleanup.overdue_rooms() == []
    time.run(2)
    assert cleanup.overdue_rooms() == [stage.id]
    rooms.advance(stage.id)
    assert cleanup.overdue_rooms() == []
    assert stage.column("place") == [("Ann", 1), ("Bob", 1), ("Cy", 1)]


def test_the_sweep_is_due_only_while_a_race_runs_and_when_a_room_may_expire(stage, time):
    stage.start()
    assert cleanup.next_sweep() == clock.now()
    stage.give_up(*stage.people)
    expires_at = clock.now() + limits.IDLE_ROOM_LIFE
    time.run(3600)
    assert cleanup.next_sweep() == expires_at


def test_a_win_made_in_time_counts_though_it_is_stored_after_the_end(stage):
    ann, bob, _ = stage.people
    stage.start()
    run = stage.play(ann, SOLUTION[:-1])
    stage.play(bob, SOLUTION[:-1])
    stage.wait(599)
    last_move = LiveRun(run).step(SOLUTION[-1])
    stage.wait(5)
    assert stage.scores() == {"Ann": 1, "Bob": 1, "Cy": 0}
    steps.store_alone(last_move)
    assert stage.column("place") == [("Ann", 1), ("Bob", 2), ("Cy", 3)]
    assert stage.scores() == {"Ann": 3, "Bob": 1, "Cy": 0}


def test_playing_on_after_the_end_changes_nothing(stage):
    ann = stage.people[0]
    stage.start()
    run = stage.play(ann, SOLUTION[:5])
    stage.give_up(*stage.people)
    result = stage.room
    stage.wait(1)
    play(run, SOLUTION[5:])
    assert stage.room == result


def test_the_score_runs_on_through_a_rematch(stage):
    ann, bob, cy = stage.people
    deals = set()
    for winner in (ann, bob, ann):
        stage.start()
        deals.add(stage.race["deal"])
        stage.play(winner)
        stage.give_up(ann, bob, cy)
    assert stage.race["number"] == len(deals) == 3
    assert stage.scores() == {"Ann": 6, "Bob": 3, "Cy": 0}


def test_the_cards_of_one_who_gives_up_stand_against_those_who_play_on(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann, moves_to_have_home(20))
    stage.give_up(ann, cy)
    stage.play(bob, moves_to_have_home(19))
    stage.wait(60)
    assert stage.room["phase"] == "racing"
    stage.wait(600)
    assert stage.column("place") == [("Ann", 1), ("Bob", 2), ("Cy", 3)]


def test_the_host_leaving_does_not_spoil_the_race(stage):
    ann, bob, cy = stage.people
    stage.start()
    rooms.leave(stage.id, ann.player)
    stage.play(bob)
    assert stage.room["phase"] == "racing"
    stage.wait(1)
    stage.play(cy)
    assert stage.race["ended"]
    assert stage.column("gave_up") == [("Bob", False), ("Cy", False), ("Ann", True)]


def test_a_race_can_be_ended_only_when_all_who_still_play_are_long_gone(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann)
    stage.vanish(bob)
    stage.wait(120)
    with pytest.raises(Illegal, match="still playing"):
        rooms.end_deserted_race(stage.id, ann.player)
    stage.give_up(cy)
    assert stage.room["deserted"] and stage.room["phase"] == "racing"
    rooms.end_deserted_race(stage.id, ann.player)
    assert stage.race["ended"]


def test_deleted_and_banned_racers_drop_out_and_hold_nobody_up(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(bob)
    stage.wait(1)
    stage.play(ann)
    Player.objects.filter(pk=bob.player.pk).update(banned=True)
    stage.vanish(cy)
    cy.player.delete()
    stage.wait(1)
    assert stage.race["ended"]
    assert stage.column("place") == [("Ann", 1)]
    assert stage.scores() == {"Ann": 1}


@pytest.mark.parametrize("account_races_too", [False, True])
def test_a_guest_who_signs_in_midway_races_on_as_the_account(stage, account_races_too):
    ann, bob, cy = stage.people
    account = cy if account_races_too else person("Account")
    stage.start()
    run = stage.play(ann, SOLUTION[:10])
    Run.objects.filter(player=ann.player).update(player=account.player)
    modes.installed["race"].hand_over(ann.player, account.player, None)
    stage.vanish(ann)
    ann.player.delete()

    assert stage.open(account) == run
    stage.play(account, SOLUTION[10:])
    stage.give_up(bob, cy)
    assert stage.column("place")[0] == (account.name, 1)
    assert stage.scores()[account.name] == (2 if account_races_too else 3)


def test_a_restart_does_not_let_a_clock_that_was_set_back_forget_the_later_try(stage, time):
    ann, bob, _ = stage.people
    stage.start()
    starting.restart(ann, stage.play(ann, moves_to_have_home(10)).key)
    stage.wait(100)
    stage.play(ann, [engine.DRAW])
    time.reboot()
    time.set_back(3600)
    assert stage.play(bob).elapsed_ms >= 100_000


@pytest.mark.parametrize("reboot", [False, True])
def test_a_clock_set_back_gives_no_better_time_and_no_longer_race(stage, time, reboot):
    ann, bob, _ = stage.people
    stage.start()
    stage.wait(100)
    stage.play(ann)
    if reboot:
        time.reboot()
    time.set_back(3600)
    time.run(0.01)
    assert stage.play(bob).elapsed_ms >= 100_000
    stage.wait(499)
    assert stage.room["phase"] == "racing"
    stage.wait(2)
    assert stage.race["ended"]


def test_a_countdown_does_not_stall_when_the_clock_is_set_back(stage, time):
    stage.get_ready()
    time.reboot()
    time.set_back(3600)
    stage.wait(0)
    stage.wait(COUNTDOWN_MS / 1000 + 0.01)
    assert stage.room["phase"] == "racing"


WON = st.builds(EntrantProgress, st.none(), st.integers(1, 3), st.just(52), st.just(0))
NOT_WON = st.builds(EntrantProgress, st.none(), st.none(), st.integers(1, 3), st.integers(0, 1))
FIELDS = st.lists(st.builds(RacerResult, WON | NOT_WON, st.booleans(), st.none()), max_size=12)


@given(FIELDS)
def test_places_agree_with_a_plain_sort(field):
    def key(run):
        if not run.counts:
            return (float("inf"), 0, 0)
        return (run.progress.time_ms or float("inf"), -run.progress.cards_home, run.progress.reserve_left)

    order = sorted(map(key, field))
    for racer, (place, points) in placings(dict(enumerate(field))).items():
        own = key(field[racer])
        assert place == order.index(own) + 1
        assert points == order[::-1].index(own) + (field[racer].won and field[racer].counts)
