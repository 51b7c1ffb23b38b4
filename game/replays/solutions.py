"""Links to solutions. A link holds the moves, so it shows the same win for good and takes no search."""

from string import ascii_letters, digits, punctuation
from urllib.parse import urlencode

from django.utils.translation import gettext_lazy as _

from game import engine
from game.dailies import NotMade
from game.engine.notation import ACTION_CODES, ACTIONS
from game.modes import Deal, Mode
from game.refusals import BadRequest, Illegal, NotFound

MOST_MOVES = 1000
# One for each action, by its code in the journal.
LETTERS = ascii_letters + digits

NO_SOLUTIONS = _("There are solutions for numbered deals and for days that have closed.")
STILL_SECRET = _("The coach keeps quiet about a deal until its day has closed or its race is over.")
BROKEN_LINK = _("This link holds no whole solution. It may have been cut off.")


def check_is_open(mode: Mode, key: str) -> None:
    """Raises a Refusal unless anyone may see a solution of the deal."""
    if mode.why_no_hints:
        raise NotFound(NO_SOLUTIONS)
    if mode.is_secret(key):
        raise Illegal(STILL_SECRET)


def link_to(key: str, rules: engine.Rules, solution: list[engine.Action] | None = None) -> str:
    """Without moves, it leads to the solution that is stored with the deal."""
    query = {"rules": rules.name} if rules != engine.CLASSIC else {}
    if solution:
        query["moves"] = "".join(LETTERS[ACTION_CODES[action]] for action in solution)
    return f"/solution/{key}/" + (f"?{urlencode(query)}" if query else "")


def linked_solution(mode: Mode, key: str, rules: engine.Rules, letters: str) -> tuple[engine.Deck, list[engine.Action]]:
    """Secrecy comes first: whether some moves are legal would tell of the cards."""
    check_is_open(mode, key)
    try:
        deal = mode.deal(key, None)
    except NotMade:
        raise NotFound(_("Nobody has played that day yet, so it has no solution to show.")) from None
    try:
        actions = _actions(deal, letters.strip(punctuation + " "))
        if engine.replay(deal.deck, actions, rules).position.won:
            return deal.deck, actions
    except (ValueError, IndexError):
        pass
    raise BadRequest(BROKEN_LINK)


def _actions(deal: Deal, letters: str) -> list[engine.Action]:
    if not letters:
        return (deal.solution or "").split()
    return [ACTIONS[LETTERS.index(letter)] for letter in letters[:MOST_MOVES]]
