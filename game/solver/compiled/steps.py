"""The positions that follow from one, less those that a sound pruning rules out. docs/solver.md has the proofs.

A step is a card move with the draws that lead up to it. Its *progress* is 1 for each card that leaves the reserve or
the talon and 1 for each that goes home, so 0, 1 or 2. Nothing reverses progress.
"""

from game.solver.compiled.jit import Words, count_bits, inner, lowest_bit
from game.solver.compiled.layout import (
    ALL_CARDS,
    ALL_TALON,
    COST_SHIFT,
    CUT,
    DRAWS_ONE,
    EVERY_MOVE,
    HOME_SHIFT,
    LINK,
    MOVE_BITS,
    NO_CARD,
    PILES,
    RANK,
    RESERVE_CARD,
    RESERVE_SHIFT,
    SCOPE_SHIFT,
    TALON_PLACE,
    TO_FOUNDATION,
    TO_GAP,
    TURNED,
    WHOLE_COLUMN,
    Columns,
    bottom_kind,
    cards_home,
    joined,
    length,
    next_kind,
    reserve_size,
    rotated,
    talon_cards,
    top_card,
    top_cards,
    wanted_home,
    with_card,
    with_twins,
    without_top,
)

MAX_STEPS = 96  # 52 to a gap, 12 others from the talon, 5 from the reserve and 27 from columns, at most
ONE_ACTION = 1 << COST_SHIFT
ONE_RESERVE_CARD = 1 << RESERVE_SHIFT


@inner
def list_steps(deal: Words, node: Words, steps: Words, cutting: bool) -> int:
    """Writes the nodes that follow to `steps`, and counts them. Their LINK holds the move and its progress.

    With `cutting`, a gap takes any number of a column's cards in one step, but only to uncover a card that is of use.
    That gets through endings far sooner, and can miss a win.
    """
    columns, piles = (node[0], node[1], node[2], node[3]), node[PILES]
    scope = node[TURNED] >> SCOPE_SHIFT & EVERY_MOVE
    turned = (node[TURNED] | EVERY_MOVE << SCOPE_SHIFT) + ONE_ACTION
    wanted = wanted_home(piles)
    reserve_top = deal[RESERVE_CARD, reserve_size(piles) - 1] if reserve_size(piles) else NO_CARD + 1

    count = 0
    if wanted >> reserve_top & 1:
        after = _sent_home(piles, reserve_top) - ONE_RESERVE_CARD
        _write(deal, steps[0], columns, after, turned, reserve_top | TO_FOUNDATION, 2)
        if _is_safe_home(piles, reserve_top):
            return 1
        count = scope >> 4

    for source in range(4):
        card = top_card(columns[source])
        if columns[source] and wanted >> card & 1:
            safe = _is_safe_home(piles, card)
            if safe or scope >> source & 1:
                left = _replaced(columns, source, without_top(columns[source]))
                _write(
                    deal, steps[0 if safe else count], left, _sent_home(piles, card), turned, card | TO_FOUNDATION, 1
                )
                if safe:
                    return 1
                count += 1

    for target in range(4):
        if scope >> target & 1 and columns[target] and next_kind(columns[target]) == reserve_top >> 1:
            built = _replaced(columns, target, with_card(columns[target], reserve_top))
            move = reserve_top | top_card(columns[target]) << 6
            _write(deal, steps[count], built, piles - ONE_RESERVE_CARD, turned, move, 1)
            count += 1

    _, reachable = talon_cards(deal, piles, turned)
    count = _steps_from_talon(deal, steps, count, columns, piles, turned, scope, reachable)
    count = _steps_between_columns(deal, steps, count, columns, piles, turned)
    if not columns[0]:
        for source in range(1, 4):
            to_uncover = _of_use(columns, source, wanted, reachable) if cutting else ALL_CARDS
            count = _cuts(deal, steps, count, columns, piles, turned, source, to_uncover, cutting and not columns[1])
    return count


@inner
def _is_safe_home(piles: int, card: int) -> bool:
    """Whether nothing will ever need to lie on `card`. A card of the base rank always may be needed."""
    rank, suit = int(RANK[card]), card & 3
    other_colour = min(cards_home(piles, suit ^ 2), cards_home(piles, suit ^ 3))
    if rank >= 2 and min(other_colour, cards_home(piles, suit ^ 1)) >= rank - 1:
        return True
    return 1 <= rank <= other_colour


@inner
def _steps_from_talon(
    deal: Words, steps: Words, count: int, columns: Columns, piles: int, turned: int, scope: int, reachable: int
) -> int:
    waste, size = turned & 63, count_bits(piles & ALL_TALON)
    for target in range(5):
        if not scope >> target & 1:
            continue
        if target == 4:
            cards, landing = reachable & wanted_home(piles), TO_FOUNDATION
        elif columns[target]:
            cards, landing = reachable & 3 << 2 * next_kind(columns[target]), top_card(columns[target]) << 6
        else:
            cards, landing = reachable if target == 0 else 0, TO_GAP
        while cards:
            card = lowest_bit(cards)
            cards &= cards - 1
            place = 1 << deal[TALON_PLACE, card]
            beneath = count_bits(piles & (place - 1))
            drawn = turned - waste + beneath + _draws(turned, beneath + 1, size) * ONE_ACTION
            if target == 4:
                _write(deal, steps[count], columns, _sent_home(piles ^ place, card), drawn, card | landing, 2)
            else:
                built = _replaced(columns, target, with_card(columns[target], card))
                _write(deal, steps[count], built, piles ^ place, drawn, card | landing, 1)
            count += 1
    return count


@inner
def _draws(turned: int, wanted_waste: int, size: int) -> int:
    waste = turned & 63
    if turned & DRAWS_ONE:
        return wanted_waste - waste + (size + 1 if wanted_waste < waste else 0)
    if wanted_waste >= waste and ((wanted_waste - waste) % 3 == 0 or wanted_waste == size):
        return (wanted_waste - waste + 2) // 3
    return (size - waste + 2) // 3 + 1 + (wanted_waste + 2) // 3


@inner
def _steps_between_columns(deal: Words, steps: Words, count: int, columns: Columns, piles: int, turned: int) -> int:
    for source in range(4):
        lifted = columns[source]
        if not lifted:
            continue
        card, bottom = top_card(lifted), bottom_kind(lifted)
        for target in range(4):
            column = columns[target]
            if target == source or not column:
                continue
            kind, move = next_kind(column), card | top_card(column) << 6
            if bottom == kind:
                whole = move | (WHOLE_COLUMN if length(lifted) > 1 else 0)
                after = _replaced(_replaced(columns, source, 0), target, joined(column, lifted))
                _write(deal, steps[count], after, piles, turned, whole, 0)
                _narrow_scope(steps[count], after[source], after[target])
                count += 1
            if length(lifted) > 1 and card >> 1 == kind:
                after = _replaced(_replaced(columns, source, without_top(lifted)), target, with_card(column, card))
                _write(deal, steps[count], after, piles, turned, move, 0)
                _narrow_scope(steps[count], after[source], after[target])
                count += 1
    return count


@inner
def _cuts(
    deal: Words,
    steps: Words,
    count: int,
    columns: Columns,
    piles: int,
    turned: int,
    source: int,
    to_uncover: int,
    deep: bool,
) -> int:
    """Moves cards to the first column, which stands for all gaps. More than one takes a second gap to pass them by."""
    column = rest = columns[source]
    for lifted in range(1, length(column) if deep else min(length(column), 2)):
        rest = without_top(rest)
        if to_uncover >> top_card(rest) & 1:
            after = _replaced(_replaced(columns, source, rest), 0, top_cards(column, lifted))
            _write(deal, steps[count], after, piles, turned + 2 * (lifted - 1) * ONE_ACTION, top_card(rest) | CUT, 0)
            _narrow_scope(steps[count], rest, after[0])
            count += 1
    return count


@inner
def _of_use(columns: Columns, source: int, wanted: int, reachable: int) -> int:
    """The cards that could go home or to another column, could take a card, or have a twin to take their load."""
    lifted, tops = reachable, 0
    for index in range(1, 4):
        if columns[index] and index != source:
            tops |= 1 << top_card(columns[index])
            lifted |= 1 << 2 * bottom_kind(columns[index])
    return wanted | with_twins(tops | rotated(tops, 2) | rotated(lifted | tops, 50))


@inner
def _narrow_scope(step: Words, source: int, target: int) -> None:
    """After a step without progress, a move that leaves its two columns alone might as well have come before it."""
    if not step[LINK] >> MOVE_BITS:
        step[TURNED] ^= EVERY_MOVE << SCOPE_SHIFT
        for index in range(4):
            if step[index] == source or step[index] == target:
                step[TURNED] |= 1 << (SCOPE_SHIFT + index)


@inner
def _write(deal: Words, step: Words, columns: Columns, piles: int, turned: int, move: int, progress: int) -> None:
    a, b, c, d = _sorted(columns)
    if not a and reserve_size(piles):
        piles -= ONE_RESERVE_CARD
        a, b, c, d = _sorted((with_card(0, deal[RESERVE_CARD, reserve_size(piles)]), b, c, d))
        progress += 1
    step[0], step[1], step[2], step[3] = a, b, c, d
    step[PILES], step[TURNED], step[LINK] = piles, turned, move | progress << MOVE_BITS


@inner
def _sorted(columns: Columns) -> Columns:
    a, b, c, d = columns
    a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
    a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
    return a, min(b, c), max(b, c), d


@inner
def _replaced(columns: Columns, index: int, column: int) -> Columns:
    a, b, c, d = columns
    return (
        column if index == 0 else a,
        column if index == 1 else b,
        column if index == 2 else c,
        column if index == 3 else d,
    )


@inner
def _sent_home(piles: int, card: int) -> int:
    return piles + (1 << (HOME_SHIFT + 4 * (card & 3)))
