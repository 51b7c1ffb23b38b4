import pytest

from game import engine
from leaderboard.statistics.overview import statistics
from tests.leaderboard.world import client_of, guest, start
from tests.pages.test_rules_in_node import RULES, with_rules
from tests.races.stage import SOLUTION, moves_to_have_home, play

THREE_HOME = moves_to_have_home(3)
UNTIL_FINISH = next(
    SOLUTION[:made]
    for made in range(len(SOLUTION))
    if engine.can_finish(engine.replay(engine.numbered_deck(13), SOLUTION[:made]).position)
)
# The talon is back where it was after 13 draws. These fill more than a page of the journal.
IDLING = ["D"] * 13 * 21
SCORES = [
    (["D"], -45),
    (THREE_HOME, -35),
    ([*THREE_HOME, "undo"], -35),
    ([*THREE_HOME, "D", "undo", *SOLUTION[len(THREE_HOME) :]], -35),
    (SOLUTION, 210),
    ([*UNTIL_FINISH, "finish"], 210),
    ([*IDLING, *THREE_HOME], -35),
    (["D", "undo", *IDLING, *THREE_HOME], -45),
]


@pytest.mark.parametrize(("actions", "score"), SCORES)
def test_a_try_scores_up_to_its_first_undo(today, actions, score):
    player = guest()
    play(start(player, deal="13"), actions)
    assert statistics(player)["casino_balance"] == score


def test_the_page_scores_alike():
    scores = with_rules(
        f"""async ([deck, games]) => {{
          const {{casinoScore}} = await import("{RULES}/../../../leaderboard/js/casino-score.js");
          return games.map((actions) => casinoScore(new Game(deck, actions)));
        }}""",
        [engine.numbered_deck(13), [actions for actions, _score in SCORES]],
    )
    assert scores == [score for _actions, score in SCORES]


def test_only_the_first_try_with_a_move_counts(today):
    player = guest()
    client = client_of(player)
    looked_at, first, second = (start(player, deal="13") for _ in range(3))
    assert client.get(f"/api/casino/{looked_at.key}/").json() == {"counts": True, "score": None, "balance": 0}
    play(first, THREE_HOME)
    play(second, SOLUTION)
    assert client.get(f"/api/casino/{first.key}/").json() == {"counts": True, "score": -35, "balance": -35}
    assert client.get(f"/api/casino/{second.key}/").json() == {"counts": False, "score": -35, "balance": -35}
    assert client_of(guest()).get(f"/api/casino/{first.key}/").status_code == 404
