import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from game import engine


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server(request, module_serve):
    if request.param == "sqlite":
        return module_serve()
    return module_serve(DATABASE_URL=request.getfixturevalue("postgres").new_database())


@pytest.fixture
def tabs(server):
    player = server.player()
    with player.socket() as first, player.socket() as second:
        first.open(13)
        second.open(13)
        yield first, second


def test_the_tab_that_is_behind_gets_the_current_state(tabs):
    first, second = tabs
    ahead = first.play(["3F", "2F"])
    refusal = second.act("D")

    assert refusal["code"] == "out_of_order"
    assert (refusal["state"]["view"], refusal["state"]["actions"]) == (ahead["view"], ["3F", "2F"])


def test_what_a_refused_tab_sent_ahead_is_not_played_on_the_others_position(tabs):
    first, second = tabs
    first.act("3F")
    second.send_ahead(["D", "D", "D"])

    assert [second.receive()["code"] for _ in range(3)] == ["out_of_order"] * 3
    assert first.open(13)["actions"] == ["3F"]


def test_what_followed_an_illegal_move_is_not_played_on_the_others_position(tabs):
    first, second = tabs
    assert second.act("1F")["code"] == "illegal_move"
    first.act("3F")

    assert second.act("D", 2)["code"] == "out_of_order"


def test_tabs_can_take_turns(tabs):
    for seq, move in enumerate(["3F", "2F", "RF", "43"], 1):
        assert tabs[seq % 2].act(move, seq)["seq"] == seq


@pytest.mark.parametrize("seed", range(8))
def test_two_tabs_that_race_leave_one_tabs_line(tabs, seed):
    chance = random.Random(seed)
    lines = []
    for _ in tabs:
        game = engine.replay(engine.numbered_deck(13), ["D"] * seed)
        for _ in range(30):
            game = game.act(chance.choice(engine.legal_moves(game.position)))
        lines.append(game.line)

    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda tab, line: tab.send_ahead(line), tabs, lines))
    replies = [[tab.receive() for _ in line] for tab, line in zip(tabs, lines, strict=True)]
    stored = tabs[0].open(13)["actions"]

    assert stored in lines
    for line, answers in zip(lines, replies, strict=True):
        accepted = [reply["type"] for reply in answers].count("state")
        assert line[:accepted] == stored[:accepted]
        assert [reply["code"] for reply in answers[accepted:]] == ["out_of_order"] * (len(line) - accepted)


def test_tabs_that_start_and_restart_together_share_a_run(server):
    player = server.player()
    tabs = [player.socket() for _ in range(6)]
    for tab in tabs:
        tab.send({"type": "open", "deal": 5})
    opened = {tab.receive("state", "error")["run"] for tab in tabs}
    for tab in tabs:
        tab.send({"type": "restart", "run": tab.state["run"]})
    restarted = {tab.receive("state", "error")["run"] for tab in tabs}
    for tab in tabs:
        tab.close()

    assert len(opened) == len(restarted) == 1
    assert opened != restarted
