"""Finding the asker's place in a group, for its views."""

from typing import Any

from game.players.middleware import VisitorRequest
from leaderboard import limits
from leaderboard.groups import membership, organising
from leaderboard.models import Membership


def memberships(request: VisitorRequest) -> list[Membership]:
    """Looks them up once for each request, since the entrance of a closed site needs them too."""
    holder: Any = request
    if not hasattr(holder, "memberships"):
        holder.memberships = membership.memberships_of(request.visitor.player)
    found: list[Membership] = holder.memberships
    return found


def member(request: VisitorRequest, key: str) -> Membership:
    """Counts the request. Raises a Refusal."""
    found = membership.with_key(memberships(request), key)
    rate = limits.GROUP_CHANGES_PER_PLAYER if request.method == "POST" else limits.GROUP_PAGES_PER_PLAYER
    rate.spend(found.player_id)
    if request.method != "POST":
        found.group.remember_roster()
    return found


def organiser(request: VisitorRequest, key: str) -> Membership:
    found = member(request, key)
    organising.check_organiser(found)
    return found
