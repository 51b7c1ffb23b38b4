"""Finding the asker's place in a group, for its views."""

from game.players.middleware import VisitorRequest
from leaderboard import limits
from leaderboard.groups import membership, organising
from leaderboard.models import Membership


def member(request: VisitorRequest, key: str) -> Membership:
    """Counts the request. Raises a Refusal."""
    found = membership.own_membership(request.visitor.player, key)
    rate = limits.GROUP_CHANGES_PER_PLAYER if request.method == "POST" else limits.GROUP_PAGES_PER_PLAYER
    rate.spend(found.player_id)
    return found


def organiser(request: VisitorRequest, key: str) -> Membership:
    found = member(request, key)
    organising.check_organiser(found)
    return found
