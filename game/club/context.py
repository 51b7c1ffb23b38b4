from django.db import DatabaseError
from django.http import HttpRequest

from game.club.models import Club, club_of


def club(request: HttpRequest) -> dict[str, Club]:
    """A context processor. A page that tells of an outage does without."""
    try:
        return {"club": club_of(request)}
    except DatabaseError:
        return {}
