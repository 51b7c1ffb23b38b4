"""Trying lines of play on a guess at the reserve's order. Here a node's LINK is the line that it came from."""

from game.solver.compiled import beam as passes
from game.solver.compiled.beam import CURRENT, DROPPED, EXPANDED, SIGHT, TRAIL_SIZE, WORK_LEFT, Beam
from game.solver.compiled.jit import Words, entry_point, inner
from game.solver.compiled.judge import SCORE_SCALE, Weights, score
from game.solver.compiled.layout import LINK, PILES, RESERVE_CARD, RESERVE_CARDS, reserve_size, work_left
from game.solver.compiled.steps import list_steps

ALL_LOST, NONE_FOUND = -1, -2
# After so many layers, a position that the judge is this sure of counts as won. That halves the work.
FEWEST_LAYERS, SURE = 16, 3 * SCORE_SCALE
# Lost endgames allow thousands of moves between columns, which would take most of the time.
SHIFTS_PER_PLACE = 5


@entry_point
def first_to_win(beam: Beam, deal: Words, weights: Weights, ends: Words, order: Words, width: int) -> int:
    """One pass from all of `ends`, which come with the most work left first. Gives the LINK of one that wins.

    It overwrites the reserve of `deal`. The judge sees only the top card, so it favours lines that a player would try.
    """
    for place in range(len(order)):
        deal[RESERVE_CARD, place] = order[place]
        deal[RESERVE_CARDS, place + 1] = deal[RESERVE_CARDS, place] | 1 << order[place]
    counters, steps, entered = beam.counters, beam.steps, 1
    passes.begin(beam, ends[0], width, 0)
    counters[SIGHT] = 1
    sure_from = work_left(ends[len(ends) - 1, PILES]) - FEWEST_LAYERS
    while True:
        while entered < len(ends) and work_left(ends[entered, PILES]) == counters[WORK_LEFT]:
            passes.add(beam, CURRENT, ends[entered])
            entered += 1
        if counters[CURRENT] and counters[WORK_LEFT] <= max(sure_from, 0) and _is_as_good_as_won(beam, deal, weights):
            return int(beam.nodes[CURRENT, 0, LINK])
        chosen = counters[CURRENT]
        while counters[EXPANDED] < counters[CURRENT] and (counters[EXPANDED] < chosen or not passes.has_enough(beam)):
            if counters[EXPANDED] > chosen + SHIFTS_PER_PLACE * (width + 4):
                counters[DROPPED] = 1
                break
            node = beam.nodes[CURRENT, counters[EXPANDED]]
            counters[EXPANDED] += 1
            for index in range(list_steps(deal, node, steps, counters[DROPPED] != 0)):
                layer, steps[index, LINK] = passes.layer_of(beam, steps[index]), node[LINK]
                passes.add(beam, layer, steps[index])
        counters[TRAIL_SIZE] += counters[EXPANDED]
        if not counters[0] and not counters[1] and entered == len(ends):
            return NONE_FOUND if counters[DROPPED] else ALL_LOST
        passes.next_layer(beam, deal, weights)


@inner
def _is_as_good_as_won(beam: Beam, deal: Words, weights: Weights) -> bool:
    best = beam.nodes[CURRENT, 0]
    sight = min(reserve_size(best[PILES]), 1)
    return bool(not beam.counters[WORK_LEFT] or score(deal, best, sight, weights, beam.ranking.facts) >= SURE)
