from datetime import UTC, datetime, timedelta

import pytest

from game import clock
from game.contests.outages import before_deciding
from game.cups import entering, jobs, limits
from game.cups.feed import ShownCup
from game.cups.models import Cup
from game.cups.state import read_cup
from game.refusals import Illegal, NotFound
from tests.cups.stage import BREAK, LEAD, Stage, plant_decks, terms
from tests.leaderboard import world


def test_rounds_are_scored_as_races_and_add_up_to_a_champion(time, people):
    ann, bob, cy = people
    stage = Stage(time, people)
    assert stage.seen()["standings"][0] == {"rank": 1, "name": "Ann", "player": ann.pk, "points": 0}
    stage.wait(LEAD - 1)
    assert (stage.stands(), stage.seen()["deal"]) == (("waiting", 0), None)
    with pytest.raises(Illegal):
        stage.open(ann, stage.deal(1))

    stage.run(1.01)
    stage.win(bob)
    stage.win(ann)
    assert stage.stands() == ("playing", 1)
    with pytest.raises(NotFound):
        stage.open(bob, stage.deal(2))
    stage.stop_at(cy, 10)
    assert (stage.stands(), stage.seen()["deal"]) == (("between", 1), None)
    assert stage.standings() == [(1, "Bob", 3), (2, "Ann", 2), (3, "Cy", 0)]

    stage.run(BREAK + 0.01)
    stage.win(ann)
    stage.stop_at(cy, 10)
    assert (stage.stands(), stage.seen()["champion"]) == (("playing", 2), None)
    stage.run(300)
    assert (stage.stands(), stage.seen()["champion"]) == (("ended", 2), "Ann")
    assert stage.standings() == [(1, "Ann", 5), (2, "Bob", 3), (3, "Cy", 1)]


def test_a_cup_keeps_its_timetable_with_nobody_there_and_then_has_no_champion(time, people):
    stage = Stage(time, people, rounds=3)
    stage.run(LEAD + 2 * (300 + BREAK) + 7)
    assert stage.stands() == ("playing", 3)
    assert read_cup(stage.cup).live_heat.clock_ms == pytest.approx(7000, abs=10)
    stage.run(86_400)
    assert (stage.stands(), stage.seen()["champion"]) == (("ended", 3), None)


def test_the_job_sleeps_until_the_break_before_the_first_round(time, people):
    assert jobs._look() == ([], None)
    stage = Stage(time, people)
    assert jobs._look() == ([], stage.cup.starts_at - timedelta(seconds=BREAK))
    stage.run(86_400)
    assert jobs._look()[0] == [stage.cup.pk]
    stage.wait(0)
    assert jobs._look() == ([], None)


def test_a_latecomer_joins_the_next_round_until_the_last_has_begun(time, people):
    ann, bob, cy = people
    stage = Stage(time, people, entering=[ann])
    stage.run(LEAD + 1)
    assert stage.ask(bob, "enter").status_code == 200
    with pytest.raises(NotFound):
        stage.open(bob)
    stage.win(ann)
    assert stage.ask(cy, "enter").status_code == 200
    stage.run(BREAK + 0.01)
    assert stage.ask(world.guest("Dee"), "enter").status_code == 409
    stage.win(bob)
    stage.win(cy)
    stage.stop_at(ann, 5)
    assert stage.standings() == [(1, "Bob", 3), (2, "Cy", 2), (3, "Ann", 1)]


def test_equal_points_go_by_cards_and_then_by_time(time, people):
    ann, bob, _cy = people
    for loser_cards, slower_by, champion in ((11, 0, "Ann"), (10, 5, "Ann"), (9, 0, "Bob")):
        stage = Stage(time, [ann, bob])
        stage.start()
        stage.win(ann)
        stage.stop_at(bob, 10)
        stage.run(BREAK + 0.01 + slower_by)
        stage.win(bob)
        stage.stop_at(ann, loser_cards)
        assert [points for *_rest, points in stage.standings()] == [2, 2]
        assert stage.seen()["champions"] == [champion]


def test_players_who_stay_equal_share_the_title(time, people):
    stage = Stage(time, people, rounds=1)
    stage.start()
    for player, cards in zip(people, (9, 9, 4), strict=True):
        stage.stop_at(player, cards)
    assert stage.standings() == [(1, "Ann", 1), (1, "Bob", 1), (3, "Cy", 0)]
    assert stage.seen()["champions"] == ["Ann", "Bob"]


def test_a_resent_giving_up_does_not_cost_the_next_round(time, people):
    stage = Stage(time, people[:1])
    stage.start()
    run = stage.stop_at(people[0], 4)
    stage.run(BREAK + 1)
    entering.give_up(stage.cup.pk, people[0], run.deal)
    assert stage.stands() == ("playing", 2)


def test_an_outage_over_the_limit_gives_overtime_and_the_wins_after_it_share_a_place(time, people):
    ann, bob, _cy = people
    stage = Stage(time, [ann, bob], rounds=1)
    stage.start()
    stage.wait(295)
    time.run(8)
    before_deciding.send(None)
    stage.win(ann)
    stage.win(bob)
    assert stage.standings() == [(1, "Ann", 1), (1, "Bob", 1)]


def test_only_the_organiser_removes_and_the_round_stops_waiting(time, people):
    ann, bob, cy = people
    stage = Stage(time, people)
    stage.start()
    stage.win(ann)
    stage.win(bob)
    stage.open(cy)
    assert stage.ask(bob, f"remove/{cy.pk}").status_code == 403
    assert stage.ask(ann, f"remove/{cy.pk}").status_code == 200
    assert (stage.stands(), stage.standings()) == (("between", 1), [(1, "Ann", 2), (2, "Bob", 1)])
    assert stage.ask(cy, "enter").status_code == 403


def test_leaving_and_calling_off_are_for_before_the_start(time, people):
    ann, bob, cy = people
    stage = Stage(time, people, weekly="on")
    stage.wait(LEAD - 10)
    assert stage.ask(cy, "leave").status_code == 200
    stage.wait(11)
    assert (stage.ask(bob, "leave").status_code, stage.ask(bob, "call-off").status_code) == (409, 403)
    assert stage.ask(ann, "call-off").status_code == 200
    stage.wait(1000)
    assert (len(stage.standings()), Cup.objects.count()) == (2, 1)
    later = Stage(time, people)
    later.ask(ann, "call-off")
    assert later.seen()["code"] == "not_found"


def test_a_cup_has_started_with_its_cards_also_where_the_wall_clock_is_behind(time, people):
    ann, bob, cy = people
    stage = Stage(time, people)
    stage.start()
    time.set_back(60)
    assert stage.ask(cy, "leave").status_code == 409
    stage.win(ann)
    stage.stop_at(bob, 10)
    stage.stop_at(cy, 5)
    assert stage.standings() == [(1, "Ann", 3), (2, "Bob", 1), (3, "Cy", 0)]
    stage.ask(ann, "call-off")
    assert stage.stands() == ("between", 1)


def test_a_weekly_cup_keeps_its_local_time_and_stops_after_quiet_weeks(time, people):
    # Amsterdam skips 02:30 on 26 March 2028.
    stage = Stage(time, people, starts="2028-03-19T02:30", zone="europe/amsterdam", weekly="on")
    starts = []
    while cup := Cup.objects.exclude(due_at=None).first():
        starts.append(cup.starts_at)
        stage.key = cup.key
        plant_decks()
        stage.wait((cup.starts_at - clock.now()).total_seconds() + 3600)
    days_and_hours = ((3, 19, 1), (3, 26, 1), (4, 2, 0), (4, 9, 0))
    assert starts == [datetime(2028, *parts, 30, tzinfo=UTC) for parts in days_and_hours]


def test_a_viewer_of_a_large_field_is_sent_the_leaders_and_their_own_row(time, people, monkeypatch):
    monkeypatch.setattr(limits, "RUNNERS_SENT", 1)
    ann, bob, cy = people
    stage = Stage(time, people)
    stage.start()
    stage.win(bob)
    stage.stop_at(ann, 6)
    sent = ShownCup(read_cup(stage.cup)).summary_for(cy.pk)
    assert [(row["name"], row["place"]) for row in sent["runners"]] == [("Bob", 1), ("Cy", 3)]
    assert (sent["field"], sent["playing"]) == (3, 1)


@pytest.mark.parametrize(
    "wrong",
    [
        *({"rounds": count} for count in (0, 8, "two")),
        *({"minutes": count} for count in (0, 61, "")),
        *({"starts": text} for text in ("soon", "2020-01-01T20:00Z", "2027-13-01T20:00Z", "9999-12-31T23:59-05:00")),
        *({"zone": name} for name in ("Mars/Base", "../etc", "Europe", "localtime", "__init__/x")),
        {"name": " "},
        {"audience": "1"},
        {"days": 7, "weekly": "on"},
    ],
    ids=str,
)
def test_bad_terms_are_refused_with_the_field_at_fault(people, wrong):
    refusal = world.client_of(people[0]).post("/api/cups/", terms(**wrong))
    assert (refusal.status_code, Cup.objects.count()) == (400, 0)
    assert refusal.json()["message"].startswith(f"{[*wrong][-1]}: ")


def test_the_terms_may_come_as_json(people):
    made = world.client_of(people[0]).post("/api/cups/", terms(weekly=False), content_type="application/json")
    assert not Cup.objects.get(key=made.json()["key"]).weekly


def test_a_full_cup_takes_nobody_until_a_place_is_free(time, people, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ENTRANTS", 2)
    ann, bob, cy = people
    stage = Stage(time, [ann, bob])
    assert [stage.ask(player, "enter").status_code for player in (bob, cy)] == [200, 409]
    stage.ask(bob, "leave")
    assert stage.ask(cy, "enter").status_code == 200
