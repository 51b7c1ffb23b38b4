"""The lesson's game, played by the engine."""

import random
import re

from game import engine
from game.solver import grading
from game.solver.player import try_deal
from tests.support.lesson import lesson_steps
from tests.support.server import ROOT


def test_the_lesson_is_a_legal_game_that_ends_in_a_win():
    deck = engine.parse_deck(" ".join(lesson_steps()["DECK"]))
    assert engine.replay(deck, [action for step in lesson_steps()["STEPS"] for action in step["actions"]]).position.won


def test_each_step_has_its_words_and_the_keys_of_its_moves():
    page = (ROOT / "templates/game/lesson.html").read_text()
    steps = lesson_steps()["STEPS"]
    without_a_button = [step["actions"] for step in steps if step["name"] not in ("middle-game", "finish")]
    keys = ["".join("U" if action == "undo" else action[:2] for action in actions) for actions in without_a_button]
    assert re.findall(r'(?:with name|data-step)="([\w-]+)"', page) == [*(step["name"] for step in steps), "won"]
    assert re.findall(r'keys="(\w+)"', page) == keys


def test_the_games_offered_afterwards_are_very_easy():
    chance = random.Random(1)
    for deck in map(engine.numbered_deck, lesson_steps()["EASY_DEALS"]):
        assert grading.grade_of(sum(try_deal(deck, chance).position.won for _ in range(20)) / 20) == 1
