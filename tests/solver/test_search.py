import csv
import random
import statistics
from functools import reduce
from itertools import accumulate

import numpy as np
import pytest

from benchmarks.solver_check import borderline_positions
from game import engine
from game.solver.compiled import beam, judge, layout, lookahead, packing
from game.solver.moves import moves_between_columns
from game.solver.plain import plain_search
from game.solver.search import Search, solve, warm_up
from game.solver.verdict import Verdict
from tests.support.vectors import GAMES, VECTORS

REFERENCE = list(csv.DictReader((VECTORS / "verdicts.tsv").read_text().splitlines(), delimiter="\t"))
AMPLE_SECONDS = 60
EACH_GAME = pytest.mark.parametrize("rules", engine.RULES.values(), ids=engine.RULES)


def opening(number):
    return engine.opening_position(engine.numbered_deck(number))


def wins(position, solution):
    return reduce(engine.play, solution, position).won


def test_verdicts_match_an_independent_exhaustive_search_and_solutions_are_short():
    lengths = []
    for row in REFERENCE:
        if row["verdict"] != "unknown":
            position = opening(int(row["deal"]))
            answer = solve(position, AMPLE_SECONDS)
            assert answer.verdict == row["verdict"], row
            if answer.verdict == Verdict.WINNABLE:
                assert wins(position, answer.solution)
                lengths.append(len(answer.solution))
    assert statistics.median(lengths) <= 150


@EACH_GAME
def test_positions_on_the_edge_of_being_lost_get_the_plain_searchs_verdict(rules):
    compared = {Verdict.WINNABLE: 0, Verdict.UNWINNABLE: 0}
    for position in (position for number in range(1, 81) for position in borderline_positions(number, rules)):
        expected = plain_search(position, 1000).verdict
        if expected != Verdict.UNKNOWN:
            assert Search(AMPLE_SECONDS).decide(position).verdict == expected, position
            compared[expected] += 1
    assert min(compared.values()) >= 10


@EACH_GAME
def test_the_plain_search_agrees_with_one_that_tries_every_legal_move(rules):
    def every_position(start):
        known, waiting = {start}, [start]
        while waiting and len(known) < 1500:
            position = waiting.pop()
            new = {engine.play(position, move) for move in engine.legal_moves(position)} - known
            known |= new
            waiting += new
        return known, not waiting

    lost = 0
    for position in (position for number in range(1, 41) for position in borderline_positions(number, rules)):
        known, complete = every_position(position)
        if complete:
            expected = Verdict.WINNABLE if any(other.won for other in known) else Verdict.UNWINNABLE
            assert plain_search(position, 10_000).verdict == expected
            lost += expected == Verdict.UNWINNABLE
    assert lost


@pytest.mark.parametrize("game", [game for game in GAMES if game["won"]], ids=lambda game: game["deal"])
def test_no_position_of_a_won_game_is_called_lost(game):
    chance, moves = random.Random(game["deal"]), game["moves"]
    for made in chance.sample(range(len(moves)), 5):
        position = reduce(engine.play, moves[:made], opening(game["deal"]))
        assert Search(0.2).decide(position).verdict != Verdict.UNWINNABLE


def test_a_column_that_goes_twice_round_the_circle_is_packed_whole():
    ranks = "KQJT98765432A"
    column = tuple(ranks[index % 13] + ("CD", "SH")[index // 26][index % 2] for index in range(51))
    position = engine.Position("AH", (0, 0, 1, 0), (column, (), (), ()), (), (), 0)
    assert Search(0.5).decide(position).verdict in (Verdict.UNKNOWN, plain_search(position, 2000).verdict)


@EACH_GAME
def test_every_cut_is_a_legal_line_that_leads_where_the_search_thinks_in_as_many_actions(rules):
    tree, manner, deepest = lookahead.allocate(400), lookahead.Manner(400, 1 << 20, 0, 0), 0
    for number in range(1, 31):
        start = engine.opening_position(engine.numbered_deck(number), rules)
        line = accumulate(
            Search(AMPLE_SECONDS, positions=20_000).decide(start).solution or [], engine.play, initial=start
        )
        ending = next((position for position in line if position.columns.count(()) == 2), None)
        if not ending:
            continue
        deal, node = packing.pack(ending)
        lookahead.explore(tree, deal, warm_up(), node, -1, 0, manner)
        for index, node in enumerate(tree.nodes[: tree.counters[lookahead.SIZE]]):
            if node[layout.LINK] & 63 << 6 == layout.CUT:
                moves = lookahead.moves_to(tree, index)
                before, actions = (packing.unpack_line(ending, part, must_win=False) for part in (moves[:-1], moves))
                assert packing.pack(reduce(engine.play, actions, ending))[1][:4].tolist() == node[:4].tolist()
                assert len(actions) == node[layout.TURNED] >> layout.COST_SHIFT
                deepest = max(deepest, len(actions) - len(before))
    assert deepest > 20


@pytest.mark.parametrize("rules", engine.RULES.values(), ids=engine.RULES)
def test_a_shortened_solution_never_brings_the_cards_back_to_where_they_lay(rules):
    start, chance = engine.opening_position(engine.numbered_deck(2), rules), random.Random(1)
    solution, position, winding = solve(start, 10).solution, start, []
    for action in solution:
        shifts = [move for move, _ in moves_between_columns(position)]
        there = chance.choice(shifts) if shifts else None
        back = there and there[1] + there[0] + there[2:]
        moved = there and engine.play(position, there)
        if there and back in engine.legal_moves(moved) and engine.play(moved, back) == position:
            winding += [there, action, back] if action == "D" else [there, back, action]
        else:
            winding.append(action)
        position = engine.play(position, action)
    assert len(winding) > len(solution) + 20

    line = Search(10, positions=0).shorten(start, winding)
    reached = list(accumulate(line, engine.play, initial=start))
    layouts = [at._replace(turned=0) for action, at in zip([None, *line], reached, strict=True) if action != "D"]
    assert (len(set(layouts)), len(line), reached[-1].won) == (len(layouts), len(solution), True)


def test_the_opening_passes_win_nearly_all_deals_that_can_be_won():
    winnable = [opening(int(row["deal"])) for row in REFERENCE if row["verdict"] == "winnable"]
    won = sum(Search(AMPLE_SECONDS, positions=4000).decide(position).solution is not None for position in winnable)
    assert won >= 0.95 * len(winnable)


def test_a_won_position_is_winnable_in_no_moves():
    position = engine.Position("AH", (13,) * 4, ((),) * 4, (), (), 0)
    assert solve(position, 1)[:2] == (Verdict.WINNABLE, [])


def test_without_time_or_memory_the_answer_is_unknown_and_never_lost():
    assert solve(opening(154), 0).verdict == Verdict.UNKNOWN
    assert solve(opening(154), AMPLE_SECONDS, megabytes=1).verdict == Verdict.UNKNOWN
    assert solve(opening(154), AMPLE_SECONDS).verdict == Verdict.UNWINNABLE


@pytest.mark.parametrize("megabytes", [1, 64, 512])
def test_the_tables_fit_the_memory_budget(megabytes):
    *arrays, ranking = beam.allocate(megabytes << 20)
    assert 0.9 < sum(array.nbytes for array in (*arrays, *ranking)) / (megabytes << 20) <= 1


def test_a_line_that_does_not_win_is_never_passed_on():
    search, position = beam.allocate(8 << 20), opening(2)
    deal, start = packing.pack(position)
    beam.begin(search, start, 128, 0)
    assert beam.advance(search, deal, warm_up(), 10**9) == beam.WON
    with pytest.raises(AssertionError):
        packing.unpack_line(position, beam.winning_moves(search)[:-1])


def test_the_judges_sums_cannot_overflow_their_lanes():
    weights = np.load(judge.WEIGHTS_FILE).astype(int)
    assert judge.FACTS * np.abs(weights[:-1]).max() < 1 << 15
    highest_units = np.maximum(np.sort(weights[:-1], axis=0)[-1], 0) * judge.FACTS
    assert highest_units @ np.abs(weights[-1]) < 1 << 31


def test_a_limit_on_positions_ends_a_search():
    assert Search(AMPLE_SECONDS, positions=100).decide(opening(154)).verdict == Verdict.UNKNOWN


@pytest.mark.parametrize("width", [3, 24, 600])
def test_a_layer_leaves_no_slot_behind(width):
    weights, search = warm_up(), beam.allocate(16 << 20)
    for number in range(1, 11):
        deal, start = packing.pack(opening(number))
        beam.begin(search, start, width, 0)
        beam.narrow_when_hopeful(search)
        while beam.advance(search, deal, weights, 5 * width) == beam.RUNNING:
            for layer, slots in enumerate(search.slots[:, : search.counters[beam.SLOT_COUNT]]):
                assert sorted(slots[slots >= 0].tolist()) == list(range(search.counters[layer]))
