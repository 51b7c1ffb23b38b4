import pytest

from game import engine, modes
from game.engine.notation import CARD_MOVES
from game.runs import starting
from leaderboard.ranking.outcomes import outcome_of
from tests.races.stage import SOLUTION, person, play


@pytest.fixture
def outcome(time, settings):
    settings.CANFIELD_LIMITS = True

    def of_a_win_with_gaps(seconds_before):
        mode, key = modes.find("today")
        run = starting.open_deal(mode, person("Ann"), key)
        for index, action in enumerate(SOLUTION):
            time.run(seconds_before(index, action))
            play(run, [action])
        return outcome_of(run)

    return of_a_win_with_gaps


def test_moves_that_arrive_in_a_heap_at_the_start_are_held_however_long_the_rest_takes(outcome):
    assert outcome(lambda index, _: 0 if index < 100 else 2) == "held"


def test_a_quick_opening_ranks(outcome):
    assert outcome(lambda index, _: 0.02 if index < 20 else 0.5) == "ranked"


def test_moves_that_arrive_in_a_heap_after_time_offline_rank(outcome):
    assert outcome(lambda index, _: 60 if index == 20 else 0 if 20 < index < 120 else 0.5) == "ranked"


@pytest.mark.parametrize(("seconds", "expected"), [(0.255, "ranked"), (0.24, "held")])
def test_safe_cards_that_go_home_at_once_are_not_held_against_the_player(outcome, seconds, expected):
    game, automatic = engine.Game.start(engine.numbered_deck(13)), set()
    for index, action in enumerate(SOLUTION):
        before, game = game.position.foundations, game.act(action)
        for was, now in zip(before, game.position.foundations, strict=True):
            if was < now and was <= min(before):
                automatic.add(index)
    assert len(automatic) > 10
    assert outcome(lambda index, action: seconds * (action in CARD_MOVES and index not in automatic)) == expected
