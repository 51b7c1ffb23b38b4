from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.contests.admin import ModeratedAdmin
from game.duels import moderation
from game.duels.models import Duelist
from game.replays.templatetags.durations import as_time


@admin.register(Duelist)
class DuelResultAdmin(ModeratedAdmin):
    readonly_fields = ["began", "player_link", "time", "cards", "pace", "timings"]
    fields = ["status", *readonly_fields]
    list_display = ["began", "player_link", "status", "time", "cards", "pace"]
    list_filter = ["status"]
    list_select_related = ["player", "run"]
    search_fields = ["player__name", "duel__deal"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Duelist]:
        return super().get_queryset(request).filter(lasted_ms__isnull=False)

    def set_status(self, result: Duelist, status: str) -> None:
        moderation.set_status(result, status)

    @admin.display(description=_("began"), ordering="starts_at")
    def began(self, result: Duelist) -> object:
        return result.starts_at

    @admin.display(description=_("time"), ordering="time_ms")
    def time(self, result: Duelist) -> str | None:
        return None if result.time_ms is None else as_time(result.time_ms)

    @admin.display(description=_("Cards home"), ordering="cards_home")
    def cards(self, result: Duelist) -> int:
        return result.cards_home
