"""What each restart of a daily asks."""

from django.db.models import QuerySet

from game.coach.models import Coaching
from game.queries.prepared import prepared


@prepared
def coaching_on(player_id: int, deal: str) -> QuerySet[Coaching, tuple[int]]:
    return Coaching.objects.filter(player=player_id, deal=deal).values_list("pk")
