from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.contests.admin import ModeratedAdmin
from game.races import moderation
from game.races.models import Racer


@admin.register(Racer)
class RacerAdmin(ModeratedAdmin):
    readonly_fields = ["deal", "player_link", "time", "most_home", "pace", "timings"]
    fields = ["status", *readonly_fields]
    list_display = ["deal", "player_link", "status", "time", "most_home", "pace"]
    list_filter = ["status"]
    list_select_related = ["race", "player", "run"]
    search_fields = ["player__name", "race__deal"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Racer]:
        """A racer has a run from their win on, or else from the end of the race."""
        return super().get_queryset(request).filter(run__isnull=False)

    def set_status(self, result: Racer, status: str) -> None:
        moderation.set_status(result, status)

    @admin.display(description=_("Race"), ordering="race")
    def deal(self, result: Racer) -> str:
        return result.race.deal

    @admin.display(description=_("cards home"), ordering="cards_home")
    def most_home(self, result: Racer) -> int:
        return result.cards_home
