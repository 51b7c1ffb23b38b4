import json
import random
import subprocess
import sys
from functools import reduce

import numpy as np
import pytest

from benchmarks.solver_check import borderline_positions
from game import engine
from game.management.commands.advise import LONGEST_LINE
from game.solver import honest
from game.solver.compiled import lookahead, packing
from game.solver.honest import planning
from game.solver.honest.calibration import UNDECIDED
from game.solver.honest.games import follow_advice, tries_to_win
from game.solver.honest.plans import Plan
from game.solver.moves import moves_between_columns, talon_plays, waste_offset
from game.solver.search import Search, warm_up
from game.solver.verdict import Verdict
from tests.solver.disguise import disguised
from tests.support.server import Server

EACH_GAME = pytest.mark.parametrize("rules", engine.RULES.values(), ids=engine.RULES)
LOST_DEAL = 37


def advice_for(game, seen=None, quick=True):
    return honest.advise(seen or engine.seen_cards(game), game.line, game.position.rules, quick=quick)


def played_by_advice(number, rules=engine.CLASSIC):
    return list(follow_advice(engine.numbered_deck(number), rules, quick=True))


def after_the_first_pass(number):
    return engine.replay(engine.numbered_deck(number), ["D"] * 12)


def forget_plans():
    planning._best_plan.cache_clear()
    planning._survey.cache_clear()


def test_it_wins_far_more_deals_than_the_simulated_player_which_wins_one_in_ten():
    assert sum(played_by_advice(number)[-1][0].position.won for number in range(1, 13)) >= 6


@EACH_GAME
def test_each_answer_is_the_rest_of_the_plan_which_ends_at_the_next_unseen_card(rules):
    for game, advice in played_by_advice(2, rules):
        seen = engine.seen_cards(game)
        for done, action in enumerate(advice.plan):
            assert advice_for(game) == (action, advice.chance, advice.plan[done:])
            assert engine.seen_cards(game) == seen or seen.count(None) <= 1
            game = game.act(action)
        assert engine.seen_cards(game) != seen or game.position.won
    assert game.position.won
    assert advice == (None, 1, [])


def test_a_plan_makes_up_for_draws_that_lost_nothing():
    start = after_the_first_pass(1).position
    draws, move = next((len(way) - 1, way[-1]) for way in talon_plays(start) if len(way) > 2)
    plan = Plan(start, (*["D"] * draws, move), UNDECIDED)
    drawn_past = reduce(engine.play, ["D"] * (draws + 1), start)
    assert plan.rest_from(drawn_past) == [*["D"] * 12, move]


@EACH_GAME
@pytest.mark.parametrize("number", range(1, 5))
def test_advice_never_returns_to_a_position_after_a_players_own_moves(number, rules):
    chance, games = random.Random(number), played_by_advice(number, rules)
    game = chance.choice(games[-12:-1])[0]
    for _ in range(3):
        for _ in range(chance.randrange(1, 12)):
            shifts = [move for move, _ in moves_between_columns(game.position)]
            game = game.act(chance.choice(shifts or engine.legal_moves(game.position) or ["undo"]))
        visited = set()
        while len(visited) < 25 and (move := advice_for(game).move):
            assert (game.position, game.unseen_stock) not in visited
            visited.add((game.position, game.unseen_stock))
            game = game.act(move)


def test_after_endless_moves_between_columns_the_advice_still_makes_progress():
    for game, advice in played_by_advice(2)[-2:-1]:
        for action in advice.plan:
            if not game.position.reserve and () in game.position.columns and game.position.talon:
                break
            game = game.act(action)
    column = next(index for index, pile in enumerate(game.position.columns) if len(pile) > 1) + 1
    gap = game.position.columns.index(()) + 1
    game = engine.replay(game.deck, game.line + [f"{column}{gap}", f"{gap}{column}"] * 50)
    visited, home = set(), game.position.cards_home
    while game.position.cards_home == home:
        assert game.position not in visited
        visited.add(game.position)
        game = game.act(advice_for(game).move)


def test_the_order_of_unseen_cards_changes_no_plan():
    """The planner gets the real position here, so this holds even apart from the stand-in deck."""
    for number in range(1, 4):
        game = after_the_first_pass(number)
        one, other = game.position, disguised(game).position
        assert one.reserve != other.reserve
        plans = [planning.best_plan(position, 12, planning.THOROUGH) for position in (one, other)]
        assert plans[0][1:] == plans[1][1:]
        assert planning.glance(one) == planning.glance(other)


def test_a_whole_game_is_played_alike_whatever_lies_face_down():
    history = played_by_advice(2)
    game = history[-6][0]
    other = disguised(game).deck
    assert other != game.deck
    forget_plans()
    again = [advice for _, (_, advice) in zip(history[:-5], follow_advice(other, quick=True), strict=False)]
    assert again == [advice for _, advice in history[:-5]]


def test_a_search_that_could_reach_an_unseen_card_finds_a_way_to_it():
    """Its own pruning drops lines, but never the last one."""
    tree, reached = lookahead.allocate(20_000), 0
    for position in (position for number in range(1, 41) for position in borderline_positions(number)):
        if position.reserve and Search(1).decide(position).verdict == Verdict.WINNABLE:
            deal, start = packing.pack(position)
            found = lookahead.explore(tree, deal, warm_up(), start, len(position.reserve) - 1, 0, planning.GLANCE)
            assert found != lookahead.NO_END
            reached += 1
    assert reached >= 5


def test_it_gives_up_a_lost_game():
    game, advice = played_by_advice(LOST_DEAL)[-1]
    assert (advice, game.position.won) == ((None, 0, []), False)
    assert honest.chance(engine.seen_cards(game), game.line) == 0


def test_the_chance_is_small_where_every_guess_is_proved_lost():
    chances = []
    for deck in map(engine.numbered_deck, range(1, 80)):
        verdict, _, positions = Search(60, positions=2000).decide(engine.opening_position(deck))
        if verdict == "unwinnable" and positions < 300:
            for unseen in range(4, 13):
                chances.append(honest.chance([None] * unseen + list(deck[unseen:]), []))
    assert any(0 < chance < 0.05 for chance in chances)


def test_cards_from_other_tries_count():
    deck = engine.numbered_deck(2)
    advice = honest.advise(deck, [])
    assert advice.chance == honest.chance(deck, []) == 1
    assert engine.replay(deck, advice.plan).position.won
    assert honest.advise(engine.numbered_deck(LOST_DEAL), []).move is None


@pytest.mark.parametrize("unseen", [2, 4, 7])
def test_a_long_way_to_the_next_unseen_card_is_found(unseen):
    for deck in map(engine.numbered_deck, range(1, 13)):
        if Search(60, positions=20_000).decide(engine.opening_position(deck)).solution:
            plan = honest.advise([None] * unseen + list(deck[unseen:]), [], quick=True).plan
            assert len(engine.replay(deck, plan).position.reserve) == unseen


def test_undone_moves_do_not_change_the_advice():
    game = after_the_first_pass(2)
    seen = engine.seen_cards(game)
    assert honest.advise(seen, [*game.line, "D", "D", "undo", "undo"], quick=True) == advice_for(game)


def test_out_of_step_in_the_first_pass_it_also_weighs_playing_from_the_waste():
    moves = set()
    for number in range(1, 31):
        game = engine.Game.start(engine.numbered_deck(number))
        while game.unseen_stock:
            plays = [move for move in engine.legal_moves(game.position) if move[0] == "W"]
            if plays and waste_offset(game.position):
                moves.add(advice_for(game).move[0])
            game = game.act(plays[0] if plays else "D")
    assert moves == {"D", "W"}


def test_the_chance_is_higher_in_games_that_are_then_won():
    games = [played_by_advice(number) for number in range(1, 13)]
    chances = {True: [], False: []}
    for history in games:
        for game, _ in history[12:-1]:
            chances[history[-1][0].position.won].append(honest.chance(engine.seen_cards(game), game.line))
    assert 0 <= np.mean(chances[False]) < np.mean(chances[True]) - 0.15 <= 0.85


def test_a_second_try_uses_what_the_first_one_showed():
    number = next(number for number in range(1, 13) if not played_by_advice(number)[-1][0].position.won)
    tries = tries_to_win(engine.numbered_deck(number))
    assert len(tries) > 1
    assert tries[1][:12] != tries[0][:12] == ["D"] * 12


def test_importing_it_loads_no_numba():
    code = "import sys, game.solver.honest.games; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_command_answers_each_line_at_once_as_this_process_would_and_goes_on_after_bad_ones(tmp_path):
    game = after_the_first_pass(2)
    game = game.act(advice_for(game, quick=False).move)
    seen, start = engine.seen_cards(game), engine.seen_cards(engine.Game.start(game.deck))
    bad = [
        (b"", "expected"),
        (b"\xff{", "expected"),
        (b"[" * 50_000, "expected"),
        (b"x" * (2 * LONGEST_LINE + 5), "at most"),
        ({"seen": seen}, "actions"),
        ({"seen": seen[1:], "actions": []}, "52 places"),
        ({"seen": ["XX", *seen[1:]], "actions": []}, "52 places"),
        ({"seen": [seen[-1], *seen[1:]], "actions": []}, "twice"),
        ({"seen": start, "actions": ["D"]}, "place 18"),
        ({"seen": [None] * 52, "actions": []}, "place 12"),
        ({"seen": seen, "actions": ["D", "11"]}, "action 2: 11 is not legal"),
        ({"seen": seen, "actions": ["hop"]}, "action 1"),
        ({"seen": seen, "actions": ["D"] * 20_001}, "20000"),
        ({"seen": seen, "actions": [], "rules": "easy"}, "classic, draw-one"),
    ]
    canfield, pipe = Server(tmp_path), subprocess.PIPE
    with subprocess.Popen([*canfield.program, "advise"], env=canfield.environment, stdin=pipe, stdout=pipe) as process:

        def ask(question):
            process.stdin.write((question if isinstance(question, bytes) else json.dumps(question).encode()) + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        for question, words in bad:
            assert words in ask(question)["error"]
        for rules, actions in ((engine.CLASSIC, game.line), (engine.DRAW_ONE, [])):
            move, chance, _ = honest.advise(seen, actions, rules)
            answer = ask({"type": "state", "seen": seen, "actions": actions, "rules": rules.name})
            assert answer == {"move": move, "chance": round(chance, 4)}
        assert ask({"seen": start, "actions": []})["move"] == "D"
    assert process.returncode == 0
