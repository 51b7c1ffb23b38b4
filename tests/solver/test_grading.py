import random

import pytest

from game import engine
from game.solver import grading, jobs
from game.solver.player import choose, try_deal
from tests.solver.disguise import disguised


def numbered_decks(first=1):
    return map(engine.numbered_deck, range(first, first + 100_000))


@pytest.mark.parametrize("number", range(1, 21))
def test_the_simulated_player_cannot_tell_decks_apart_by_unseen_cards(number):
    game = engine.Game.start(engine.numbered_deck(number))
    while actions := choose(game, random.Random(game.moves)):
        assert choose(disguised(game), random.Random(game.moves)) == actions
        game = engine.replay(game.deck, game.line + actions)


@pytest.mark.parametrize("grade", [1, 4, 7])
def test_a_deal_of_a_grade_is_won_about_as_often_as_the_grade_says(grade):
    deal = grading.find_deal(grade, grade, 600, numbered_decks())
    assert deal.grade == grade == grading.grade_of(deal.win_rate)
    assert engine.replay(deal.deck, deal.solution).position.won
    chance = random.Random(99)
    wins = sum(try_deal(deal.deck, chance).position.won for _ in range(200))
    assert wins > 0
    assert wins / 200 == pytest.approx(deal.win_rate, abs=0.12)


def test_without_time_the_deal_is_still_fair_and_honestly_graded():
    deal = grading.find_deal(7, 7, -1, numbered_decks())
    assert deal.win_rate >= 0.05
    assert deal.grade == grading.grade_of(deal.win_rate)


def test_a_deal_that_only_the_solver_wins_gets_no_grade():
    assert grading.graded(engine.numbered_deck(1), random.Random(0)) is None


def test_the_levels_differ_in_tries_that_did_not_grade_them():
    wins = []
    for level in grading.GRADES_OF:
        number, deal = jobs.graded_number(level, 600, range(1, 1000))
        assert grading.level_of(deal.grade) == level
        assert engine.replay(engine.numbered_deck(number), deal.solution).position.won
        chance = random.Random(1)
        wins.append(sum(try_deal(deal.deck, chance).position.won for _ in range(100)))
    assert wins[0] > wins[1] > wins[2] > 0
