"""Two servers on one PostgreSQL and one Redis, with each racer's sockets on different ones."""

import pytest

from game.limits import Rate
from game.races.codes import new_code
from game.refusals import RateLimited
from tests.races.room_socket import begin, gather, skip_countdown, solution_of
from tests.support.waiting import wait_for


def two_servers(serve, postgres, redis):
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "CANFIELD_SECRET_KEY": "k" * 50}
    one = serve(**services)
    return one, serve(seeded=False, clock=one.now(), **services)


def test_a_race_spans_servers_and_outlasts_redis_the_database_and_a_server(serve, postgres, redis):
    one, other = two_servers(serve, postgres, redis)
    ann, bob = gather(one.player(), other.player())
    deal = begin([ann, bob])
    skip_countdown(one, other)
    assert bob.until_phase("racing")["race"]["deal"] == deal
    assert one.shell("from game.races.models import Race; print(Race.objects.count())") == "1"
    solution = solution_of(one, deal)

    def follow(table, moves):
        home = sum(table.play(moves)["view"]["foundations"].values())
        bob.until(lambda _: bob.racer(ann)["home"] == home)

    table = ann.table()
    follow(table, solution[:-15])
    redis.stop()
    follow(table, solution[-15:-10])
    redis.start()

    with postgres.stopped():
        assert bob.ask("give_up")["code"] == "unavailable"
    one.kill()

    table = ann.player.at(other).socket()
    wait_for(lambda: table.open(deal)["type"] == "state")
    assert table.state["seq"] == len(solution) - 10
    follow(table, solution[-10:])
    assert bob.table().play(solution)["status"] == "won"
    result = bob.until_phase("waiting")
    assert result["race"]["outage_ms"]
    # Both wins came just after the outage, so they share the first place.
    assert [(racer["id"], racer["place"]) for racer in result["race"]["racers"]] == [(ann.id, 1), (bob.id, 1)]


def test_giving_up_on_one_server_stops_the_moves_on_another_even_without_redis(serve, postgres, redis):
    one, other = two_servers(serve, postgres, redis)
    ann, bob = gather(one.player(), one.player())
    solution = solution_of(one, deal := begin([ann, bob]))
    skip_countdown(one, other)
    table = ann.player.at(other).socket()
    wait_for(lambda: table.open(deal)["type"] == "state")
    table.play(solution[:-1])
    redis.stop()
    try:
        assert ann.ask("give_up") == {"type": "ok"}
        assert table.act(solution[-1])["message"] == "You have given up this race."
    finally:
        redis.start()


def test_racers_who_get_ready_and_finish_together_make_one_race_and_one_result(serve, postgres, redis):
    site = serve(workers=2, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url)
    racers = gather(*(site.player() for _ in range(8)))
    for racer in racers:
        racer.socket.send({"type": "ready"})
    deals = {racer.until_phase("countdown", "racing")["race"]["deal"] for racer in racers}
    assert len(deals) == 1
    solution = solution_of(site, deals.pop())
    tables = [racer.table() for racer in racers]
    for table in tables:
        table.play(solution[:-1])
    for table in tables:
        table.send_ahead(solution[-1:])
    times = [table.receive("state", "error")["elapsed_ms"] for table in tables]

    for racer in racers:
        room = racer.until_phase("waiting")
        assert [seat["score"] for seat in room["players"]] == [1 + sum(other > own for other in times) for own in times]


def test_the_count_of_wrong_codes_is_checked_in_redis_and_not_in_the_process(redis, settings):
    settings.REDIS_URL, settings.CANFIELD_LIMITS = redis.url, True
    wrong_codes = Rate(f"codes-{new_code()}", "1/hour")
    wrong_codes.check("192.0.2.1")
    wrong_codes.spend("192.0.2.1")
    with pytest.raises(RateLimited):
        wrong_codes.check("192.0.2.1")
    settings.REDIS_URL = ""
    wrong_codes.check("192.0.2.1")
