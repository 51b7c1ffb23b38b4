from tests.cups.served import make_cup, skip, solution_of, until_phase


def test_a_cup_runs_over_two_servers_whose_clocks_differ_and_through_a_restart(serve, postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    one, other = serve(**shared), serve(**shared)
    skip(other, seconds=-30)
    ann, bob = one.player(), other.player()
    path = make_cup(one, ann)
    for player in (ann, bob):
        assert player.post(f"/api{path}enter/").status == 200

    def skip_both(**time):
        for server in (one, other):
            skip(server, **time)

    with bob.socket(f"/ws{path}") as following:
        assert following.receive("cup")["phase"] == "waiting"
        skip_both(minutes=10)
        while (told := following.receive("cup"))["phase"] != "playing":
            pass
        deal = told["play"]["deal"]
        ann.win(deal, solution_of(one, deal))
        while not (told := following.receive("cup"))["runners"][0]["time_ms"]:
            pass
        following.send({"type": "give_up", "deal": deal})
        following.receive("ok")
    assert [row["points"] for row in ann.get(f"/api{path}").json()["standings"]] == [2, 0]

    other.kill()
    one.restart()
    skip_both(minutes=1)
    assert until_phase(ann, path, "playing")["round"] == 2
    with ann.socket(f"/ws{path}") as following:
        skip_both(minutes=10)
        while not (champions := following.receive("standings")["champions"]):
            pass
    assert [champion["points"] for champion in champions] == [2]
