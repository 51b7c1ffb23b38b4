from contextlib import suppress

import pytest

from game.limits import Rate
from game.models import Player
from game.races import cleanup, limits, rooms
from game.races.codes import new_code, parse_code
from game.races.models import Race, Room
from game.refusals import BadRequest, Illegal, NotFound, RateLimited
from tests.races.stage import person

pytestmark = pytest.mark.django_db

SHORT_ABSENCE = limits.SHORT_ABSENCE.total_seconds()
LONG_ABSENCE = SHORT_ABSENCE + limits.PRESENCE.total_seconds() + 1


def test_the_countdown_starts_when_the_last_player_is_ready(stage):
    ann, bob, cy = stage.people
    stage.get_ready(ann, bob)
    assert stage.room["phase"] == "waiting"
    stage.get_ready(cy)
    assert stage.room["phase"] == "countdown"
    assert [name for name, _ in stage.column("place")] == ["Ann", "Bob", "Cy"]
    assert not any(seat["ready"] for seat in stage.room["players"])


def test_the_room_waits_for_its_deck(stage):
    for visitor in stage.people:
        rooms.set_ready(stage.id, visitor.player, True)
    assert stage.room["phase"] == "dealing"


def test_nobody_races_alone(stage):
    ann, bob, cy = stage.people
    for visitor in (bob, cy):
        rooms.leave(stage.id, visitor.player)
    stage.get_ready(ann)
    assert stage.room["phase"] == "waiting"
    with pytest.raises(Illegal, match="two players"):
        rooms.start(stage.id, ann.player)


def test_a_player_who_has_gone_is_not_waited_for(stage):
    ann, bob, cy = stage.people
    stage.get_ready(ann, bob)
    stage.vanish(cy)
    stage.wait(LONG_ABSENCE)
    assert [name for name, _ in stage.column("place")] == ["Ann", "Bob"]


@pytest.mark.parametrize(("seconds_away", "still_ready"), [(SHORT_ABSENCE, True), (LONG_ABSENCE, False)])
@pytest.mark.parametrize("by_socket", [True, False])
def test_being_ready_outlasts_a_dropped_connection_but_not_a_long_absence(stage, seconds_away, still_ready, by_socket):
    ann = stage.people[0]
    stage.get_ready(ann)
    stage.vanish(ann)
    stage.wait(seconds_away)
    rooms.come_back([(stage.id, ann.player.pk)]) if by_socket else rooms.join(stage.id, ann)
    assert [stage.room["players"][0][field] for field in ("ready", "present")] == [still_ready, True]


def test_a_crowd_comes_back_in_a_few_queries_but_only_to_seats_that_are_theirs(stage, django_assert_max_num_queries):
    ann, bob, cy = (visitor.player for visitor in stage.people)
    rooms.leave(stage.id, cy)
    with django_assert_max_num_queries(3):
        kept = rooms.come_back([(stage.id, ann.pk), (stage.id, bob.pk), (stage.id, cy.pk), (stage.id + 1, ann.pk)])
    assert kept == [True, True, False, False]


@pytest.mark.parametrize("is_racing", [False, True])
@pytest.mark.parametrize("seconds_away", [1, LONG_ABSENCE])
@pytest.mark.parametrize("seats", [3, 4])
def test_a_look_without_the_lock_tells_whether_joining_gives_a_seat(stage, monkeypatch, seats, seconds_away, is_racing):
    monkeypatch.setattr(limits, "SEATS", seats)
    if is_racing:
        stage.start()
    stage.vanish(stage.people[0])
    stage.wait(seconds_away)
    newcomer = person("Di")
    has_room = rooms.has_room_for(stage.id, newcomer.player)
    with suppress(Illegal):
        rooms.join(stage.id, newcomer)
    assert has_room == rooms.has_seat(stage.id, newcomer.player) == (seats == 4 or (seconds_away > 1 and not is_racing))


@pytest.mark.parametrize("was_ready", [False, True])
def test_a_short_absence_keeps_the_seat_the_role_and_the_start(stage, was_ready):
    ann, bob, cy = stage.people
    rooms.set_ready(stage.id, ann.player, was_ready)
    stage.vanish(ann)
    stage.wait(SHORT_ABSENCE)
    stage.get_ready(bob, cy)
    assert (stage.room["phase"], stage.room["host"]) == ("waiting", ann.player.pk)
    assert stage.room["players"][0]["expected"] and not stage.room["players"][0]["present"]
    stage.come_back(ann)
    if not was_ready:
        stage.get_ready(ann)
    assert [name for name, _ in stage.column("place")] == ["Ann", "Bob", "Cy"]


def test_an_early_start_takes_along_someone_who_is_ready_and_briefly_away(stage):
    ann, bob, _ = stage.people
    stage.get_ready(ann, bob)
    stage.vanish(bob)
    stage.wait(SHORT_ABSENCE)
    rooms.start(stage.id, ann.player)
    assert [name for name, _ in stage.column("place")] == ["Ann", "Bob"]


def test_a_score_is_kept_for_a_return_but_the_role_of_host_is_not(stage):
    ann, bob, cy = stage.people
    stage.start()
    stage.play(ann)
    rooms.leave(stage.id, ann.player)
    stage.give_up(bob, cy)
    assert stage.scores() == {"Bob": 0, "Cy": 0}
    for _again in range(2):
        rooms.leave(stage.id, ann.player)
        rooms.join(stage.id, ann)
        assert stage.scores() == {"Bob": 0, "Cy": 0, "Ann": 3}
    assert stage.room["host"] == bob.player.pk


def test_someone_who_leaves_without_having_raced_leaves_nothing_behind(stage):
    rooms.leave(stage.id, stage.people[2].player)
    assert not stage.people[2].player.seats.exists()


def test_past_the_limit_on_wrong_codes_a_right_one_works_only_for_those_who_were_in_the_room(
    stage, settings, monkeypatch
):
    monkeypatch.setattr(limits, "UNKNOWN_CODES_PER_ADDRESS", Rate(f"codes-{new_code()}", "3/hour"))
    settings.CANFIELD_LIMITS = True
    code, guesser = stage.room["code"], person("Guesser")
    for _ in range(3):
        assert rooms.find(code, guesser).pk == stage.id
        with pytest.raises(NotFound):
            rooms.find("AAAAAA", guesser)
    for guess in (code, "AAAAAA"):
        with pytest.raises(RateLimited, match="wrong codes"):
            rooms.find(guess, guesser)
    assert rooms.find(code, stage.people[0]).pk == stage.id


def test_only_the_host_starts_early_and_sets_the_time_limit(stage):
    ann, bob, cy = stage.people
    stage.get_ready(bob, cy)
    with pytest.raises(Illegal, match="host"):
        rooms.start(stage.id, bob.player)
    with pytest.raises(Illegal, match="host"):
        rooms.set_time_limit(stage.id, bob.player, 5)
    with pytest.raises(BadRequest):
        rooms.set_time_limit(stage.id, ann.player, 7)
    rooms.set_time_limit(stage.id, ann.player, 5)
    rooms.start(stage.id, ann.player)
    assert stage.race["limit_ms"] == 300_000
    assert [name for name, _ in stage.column("place")] == ["Bob", "Cy"]


def test_the_next_player_hosts_when_the_host_is_long_away_or_leaves(stage):
    ann, bob, cy = stage.people
    stage.vanish(ann)
    stage.wait(LONG_ABSENCE)
    assert stage.room["host"] == bob.player.pk
    rooms.leave(stage.id, bob.player)
    assert stage.room["host"] == cy.player.pk


def test_presence_stored_before_the_clock_was_set_back_does_not_linger(stage, time):
    stage.vanish(stage.people[0])
    time.set_back(3600)
    stage.wait(1)
    assert [seat["present"] for seat in stage.room["players"]] == [False, True, True]


def test_fifty_race_and_the_next_can_only_watch_until_a_seat_is_deserted(stage):
    for number in range(limits.SEATS - len(stage.people)):
        stage.people.append(person(f"Player {number}"))
        stage.connected.append(stage.people[-1].player)
        rooms.join(stage.id, stage.people[-1])
    late = person("Late")
    with pytest.raises(Illegal, match="full"):
        rooms.join(stage.id, late)
    stage.start()
    assert len(stage.race["racers"]) == 50

    stage.vanish(stage.people[1])
    stage.wait(60)
    with pytest.raises(Illegal, match="full"):
        rooms.join(stage.id, late)
    stage.wait(600)
    rooms.join(stage.id, late)
    assert "Late" in stage.scores() and "Bob" not in stage.scores()


def test_a_banned_player_can_neither_make_nor_join_a_room(stage):
    banned = person("Banned")
    Player.objects.filter(pk=banned.player.pk).update(banned=True)
    banned.player.refresh_from_db()
    with pytest.raises(Illegal, match="banned"):
        rooms.join(stage.id, banned)
    with pytest.raises(Illegal, match="banned"):
        rooms.create(banned, 10)


def test_making_rooms_is_limited(settings, monkeypatch):
    monkeypatch.setattr(limits.NEW_ROOMS_PER_PLAYER, "name", "rooms-that-no-other-test-has-made")
    settings.CANFIELD_LIMITS = True
    maker = person("Maker")
    for _ in range(limits.NEW_ROOMS_PER_PLAYER.limit.amount):
        rooms.create(maker, 10)
    with pytest.raises(RateLimited, match="rooms"):
        rooms.create(maker, 10)


def test_an_idle_room_expires_but_its_races_stay(stage, time):
    stage.start()
    stage.give_up(*stage.people)
    hours = limits.IDLE_ROOM_LIFE.total_seconds()
    stage.wait(hours + 1)
    assert cleanup.expire_idle_rooms() == 0, "people are still in it"
    time.run(hours + 60)
    assert cleanup.expire_idle_rooms() == 1
    assert not Room.objects.exists()
    assert Race.objects.get().racers.count() == 3
    with pytest.raises(NotFound):
        rooms.join(stage.id, stage.people[0])


@pytest.mark.parametrize(
    "typed",
    [
        "K7M4QX",
        " k7m4qx\n",
        "K7M 4QX",
        "k7m-4qx",
        "#K7M4QX",
        "Ｋ７Ｍ４ＱＸ",
        "https://cards.example/races/K7M4QX/",
        "cards.example/races/k7m4qx?from=chat",
        "Race me at Canfield: https://cards.example/races/K7M4QX/",
    ],
)
def test_a_code_is_read_as_people_type_or_paste_it(typed):
    assert parse_code(typed) == "K7M4QX"


@pytest.mark.parametrize("typed", ["", "K7M4Q", "K7M4QXX", "https://cards.example/races/", "山田たろうさん", "\0"])
def test_what_is_no_code_is_explained(typed):
    with pytest.raises(BadRequest, match="six"):
        parse_code(typed)


def test_a_new_code_reads_back():
    assert all(parse_code(code) == code for code in (new_code() for _ in range(100)))
