import pytest

from game import days, engine
from leaderboard import moderation
from leaderboard.groups import membership
from tests.leaderboard.world import client_of, guest, win
from tests.support.vectors import WINS

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def noon_without_limits(today, settings):
    settings.CANFIELD_LIMITS = False


def ghosts(player, deal="today"):
    return [tuple(ghost.values()) for ghost in client_of(player).get(f"/api/ghosts/{deal}/").json()["ghosts"]]


def test_the_ghosts_are_the_leader_your_best_run_and_your_friends():
    me, friend, leader, stranger = (guest(name) for name in ("Me", "Friend", "Leader", "Stranger"))
    membership.join(friend, membership.create(me, "Family"))
    for player, time_ms in ((me, 90_000), (me, 80_000), (me, 85_000), (friend, 70_000), (leader, 50_000)):
        win(player, time_ms)
    win(stranger, 60_000)
    expected = [("leader", "Leader", 50_000), ("best", "Me", 80_000), (f"friend-{friend.pk}", "Friend", 70_000)]
    assert ghosts(me) == ghosts(me, days.today()) == expected
    assert client_of(me).get(f"/api/ghosts/today/friend-{stranger.pk}/").status_code == 404


def test_a_run_is_offered_once_and_a_choice_that_carries_over_still_finds_it():
    me, friend = guest("Me"), guest("Friend")
    membership.join(friend, membership.create(me, "Family"))
    win(friend, 70_000)
    assert ghosts(me) == [("leader", "Friend", 70_000)]
    assert client_of(me).get(f"/api/ghosts/today/friend-{friend.pk}/").json()["time_ms"] == 70_000
    assert ghosts(friend) == [("best", "Friend", 70_000)]


def test_a_ghost_that_you_have_beaten_stays_the_same_ghost():
    me = guest("Me")
    win(guest("Leader"), 70_000)
    win(me, 80_000)
    run = win(me, 60_000)
    raced = [client_of(me).get(f"/api/ghosts/today/{name}/?run={run.key}").json() for name in ("leader", "best")]
    assert [(ghost["name"], ghost["time_ms"]) for ghost in raced] == [("Leader", 70_000), ("Me", 80_000)]
    assert ghosts(me) == [("leader", "Leader", 70_000, True), ("best", "Me", 60_000)]


def test_a_run_never_races_itself():
    me = guest("Me")
    run = win(me, 60_000)
    for name in ("leader", "best"):
        assert client_of(me).get(f"/api/ghosts/today/{name}/").status_code == 200
        assert client_of(me).get(f"/api/ghosts/today/{name}/?run={run.key}").status_code == 404


def test_a_hidden_result_is_no_ghost():
    moderation.set_status(win(guest("Cheat"), 1000).result, "hidden")
    assert ghosts(guest()) == []
    assert client_of(guest()).get("/api/ghosts/today/leader/").status_code == 404


def test_a_numbered_deal_has_only_your_own_best_run():
    me = guest("Me")
    win(guest("Other"), 10_000, deal="13")
    win(me, 20_000, deal="13")
    assert ghosts(me, 13) == [("best", "Me", 20_000)]


def test_a_pace_holds_the_time_of_each_record_and_no_more():
    actions = [step for move in WINS[13][:-1] for step in (move, engine.UNDO, move)][:120] + WINS[13][40:]
    win(guest("Leader"), 1000 * len(actions), actions=actions)
    ghost = client_of(guest()).get("/api/ghosts/today/leader/").json()
    assert set(ghost) == {"id", "name", "time_ms", "pace"}
    assert (ghost["pace"][0], ghost["pace"][-1]) == ([0, 1, 13], [ghost["time_ms"], 52, 0])
    assert len(ghost["pace"]) <= 65
    for ms, home, reserve in ghost["pace"]:
        position = engine.replay(engine.numbered_deck(13), actions[: ms // 1000]).position
        assert (position.cards_home, len(position.reserve)) == (home, reserve)


@pytest.mark.parametrize(("deal", "status"), [("race-abc", 400), ("nonsense", 400), ("2999-01-01", 404)])
def test_a_bad_deal_is_refused(deal, status):
    assert client_of(guest()).get(f"/api/ghosts/{deal}/").status_code == status
