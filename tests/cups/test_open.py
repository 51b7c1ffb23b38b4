import pytest

from game.cups import limits
from game.cups.feed import ShownCup
from game.cups.state import read_cup
from game.refusals import NotFound
from tests.cups.stage import Stage
from tests.leaderboard import world

DAY, BREAK = 86_400, limits.SITTING_BREAK_MS / 1000 + 0.01


@pytest.fixture
def stage(time, people):
    return Stage(time, people, days=2)


def test_the_entrants_are_fixed_at_the_start(stage, people):
    assert stage.ask(people[0], "sit").status_code == 409
    stage.start()
    late = world.guest("Dee")
    assert [stage.ask(late, action).status_code for action in ("enter", "sit")] == [409, 409]
    assert stage.ask(people[1], "leave").status_code == 409
    assert [row["name"] for row in stage.seen(late)["standings"]] == ["Ann", "Bob", "Cy"]


def test_each_has_one_sitting_on_their_own_clock_and_one_begun_in_time_is_played_out(stage, people):
    ann, bob, cy = people
    stage.start()
    stage.sit(ann)
    stage.run(20)
    stage.win(ann)
    with pytest.raises(NotFound):
        stage.open(bob, stage.deal(1))
    stage.wait(DAY)
    stage.sit(ann)
    assert stage.seen(ann)["deal"] is None

    stage.wait(DAY - 60)
    stage.sit(bob)
    stage.win(bob)
    stage.wait(100)
    assert (stage.seen()["phase"], stage.ask(cy, "sit").status_code) == ("playing", 409)
    stage.stop_at(bob, 3)
    assert stage.standings() == [(1, "Bob", 3), (2, "Ann", 1), (3, "Cy", 0)]
    assert stage.seen()["champion"] == "Bob"


def test_it_ends_early_once_everyone_has_played(time, people):
    stage = Stage(time, people[:2], days=2, rounds=1)
    stage.start()
    for player, cards in zip(people, (5, 8), strict=False):
        stage.sit(player)
        stage.stop_at(player, cards)
    assert stage.seen()["champion"] == "Bob"


def test_nothing_that_others_can_see_depends_on_a_result_until_the_end(stage, people):
    ann, bob, _cy = people
    stage.start()
    stage.sit(ann)
    client, operator = world.client_of(bob), world.account("Op", is_staff=True, is_superuser=True)

    def seen_by_others():
        reading = ShownCup(read_cup(stage.cup))
        sent = reading.summary_for(bob.pk) | {"clock_ms": None}
        pages = [client.get(path).text for path in (f"/players/{ann.pk}/", f"/api/cups/{stage.key}/")]
        listed = world.client_of(operator).get("/admin/cups/play/").context["cl"].result_count
        return sent, reading.standings, pages[0].partition("<main")[2], pages[1], listed

    before = seen_by_others()
    run = stage.win(ann)
    stage.run(BREAK)
    stage.stop_at(ann, 7)
    assert seen_by_others() == before
    assert client.get(f"/api/replay/{run.key}/").status_code == 404
    own = world.client_of(ann)
    assert own.post(f"/api/replay/{run.key}/link/").status_code == 409
    download = world.downloaded(own)
    assert (download["cup_rounds"], download["cups"][0]["points"]) == ([], 0)
    assert None in download["runs"][-1]["deck"]

    stage.wait(2 * DAY)
    assert all(now != then for now, then in zip(seen_by_others(), before, strict=True))
    assert client.get(f"/api/replay/{run.key}/").status_code == 200
