"""Mistakes and luck. The positions are those in which the right answer does not hang on the coach's estimates."""

from itertools import accumulate

import pytest

from game import engine
from game.solver import analysis, honest, long_ways
from game.solver.analysis import Judged, Luck, Mistake, Stretch
from game.solver.plain import plain_search
from game.solver.reasons import Kind, Reason
from tests.coach.support import THROWN_AWAY, stuck_line

DECK = engine.numbered_deck(THROWN_AWAY)


def games_along(deck, line, rules=engine.CLASSIC):
    return list(accumulate(line, engine.Game.act, initial=engine.Game.start(deck, rules)))


def findings(deck, line, rules=engine.CLASSIC):
    stretches = analysis.cut([*map(engine.seen_cards, games_along(deck, line, rules))])
    return analysis.findings_of(stretches, [analysis.judge(one, line[: one.end], rules, False) for one in stretches])


def coachs_game(number, rules):
    game = engine.Game.start(engine.numbered_deck(number), rules)
    while plan := long_ways.advise(engine.seen_cards(game), game.line, rules)[0]:
        for move in plan:
            game = game.act(move)
    return game


def verdict_after(line):
    return plain_search(engine.replay(DECK, line).position, 200_000).verdict


def test_throwing_away_a_sure_win_is_a_mistake_that_costs_the_game_but_not_all_accuracy():
    line = stuck_line(THROWN_AWAY)
    found = findings(DECK, line)
    at, (better, *_), chance, cost, reason = found.mistakes[-1]
    assert (chance, cost, reason) == (1, 1, Reason(Kind.BLOCKED_COLUMN, "8C", None, "9D", "2C"))
    assert 50 < found.accuracy < 100
    assert found.decisions <= sum(move != "D" for move in line[: at + 1])
    assert (verdict_after([*line[:at], better]), verdict_after(line[: at + 1])) == ("winnable", "unwinnable")
    assert (len(found.chances), found.chances[at], set(found.chances[at + 1 :])) == (len(line) + 1, 1, {0})


@pytest.mark.parametrize(("number", "rules"), [(1, "classic"), (3, "classic"), (4, "classic"), (4, "draw-one")])
def test_the_coachs_own_game_has_no_mistake_however_the_cards_fall(number, rules):
    game = coachs_game(number, engine.RULES[rules])
    found = findings(game.deck, game.line, engine.RULES[rules])
    assert (found.mistakes, found.accuracy, found.chances[-1]) == ([], 100, game.position.won)


def test_a_move_that_turns_up_a_card_is_judged_alike_whichever_card_it_was():
    line = stuck_line(THROWN_AWAY)
    games = games_along(DECK, line)
    made = next(made for made, game in enumerate(games) if game.unseen_reserve == 3)
    seen = engine.seen_cards(games[made - 1])
    outcomes = [honest.chance([*seen[:3], card, *seen[4:]], line[:made]) for card in DECK[:4]]
    assert len(set(outcomes)) > 1
    assert analysis.expected_chance(seen, line[:made], engine.CLASSIC) == pytest.approx(sum(outcomes) / 4)


def test_luck_is_the_step_between_stretches_and_leaves_the_accuracy_alone():
    seen = [[None] * unseen + list(DECK[unseen:]) for unseen in (12, 11, 10, 9)]
    stretches = [Stretch(0, 2, seen[0]), Stretch(2, 3, seen[1]), Stretch(3, 4, seen[2]), Stretch(4, 4, seen[3])]
    mistake = Mistake(1, ["D"], 0.7, 0.2)
    judged = [
        Judged([0.7, 0.7, 0.5], [mistake], 1, decisions=2),
        Judged([0.9, 0.9], [], 0, decisions=1),
        Judged([0.85, 0.8], [], 0),
        Judged([0], [], 0),
    ]
    found = analysis.findings_of(stretches, judged)
    assert found.chances == [0.7, 0.7, 0.9, 0.85, 0]
    assert found.luck == [Luck(1, [DECK[11]], 0.5, 0.4), Luck(3, [DECK[9]], 0.8, -0.8)]
    assert (found.mistakes, found.accuracy) == ([mistake], round(100 * (1 + 0.5 / 0.7 + 1) / 3))


def test_a_card_that_was_left_for_the_sake_of_the_reserve_is_praised():
    game = coachs_game(1, engine.CLASSIC)
    good_moves, games = findings(game.deck, game.line).good_moves, games_along(game.deck, game.line)
    assert good_moves
    for at, reason in good_moves:
        position = games[at].position
        assert position.goes_home(reason.card)
        assert games[at + 1].position.goes_home(reason.card)
        assert position.reserve[-1] == reason.frees not in game.position.reserve


def test_with_every_card_seen_the_way_back_ends_at_a_win():
    line = stuck_line(THROWN_AWAY)
    moves, chance = analysis.way_back(list(DECK), line, engine.CLASSIC)
    assert (chance, verdict_after(line[:moves]), verdict_after(line[: moves + 1])) == (1, "winnable", "unwinnable")


def test_a_plan_stops_at_the_last_unseen_card_though_the_coach_can_tell_it():
    line = stuck_line(THROWN_AWAY)
    games = games_along(DECK, line)
    made = next(made for made, game in enumerate(games) if (game.unseen_reserve, game.unseen_stock) == (1, 0))
    plan, chance = long_ways.advise(engine.seen_cards(games[made]), line[:made], engine.CLASSIC)
    assert chance == 1
    assert [game.unseen_reserve for game in games_along(DECK, line[:made] + plan)[-2:]] == [1, 0]


@pytest.mark.parametrize(("number", "unseen"), [(9, 5), (40, 3)])
def test_the_coach_finds_its_way_to_an_unseen_card_under_many_seen_ones(number, unseen):
    deck = engine.numbered_deck(number)
    seen = [None] * unseen + list(deck[unseen:])
    plan, chance = long_ways.advise(seen, [], engine.CLASSIC)
    assert [game.unseen_reserve < unseen for game in games_along(deck, plan)[-2:]] == [False, True]
    assert min(chance, long_ways.chance(seen, [], engine.CLASSIC)) > 0
