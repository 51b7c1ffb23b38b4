from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.contests.admin import ModeratedAdmin
from game.models import Player
from leaderboard import moderation
from leaderboard.models import Result


@admin.register(Result)
class ResultAdmin(ModeratedAdmin):
    readonly_fields = ["day", "player_link", "time", "hand_moves", "pace", "hinted", "timings"]
    fields = ["status", *readonly_fields]
    list_display = ["day", "player_link", "status", "time", "pace", "hinted"]
    list_filter = ["status", "day"]
    list_select_related = ["run__player"]
    search_fields = ["run__player__name"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup == "run__player" or super().lookup_allowed(lookup, value, request)

    def set_status(self, result: Result, status: str) -> None:
        moderation.set_status(result, status)

    def player_of(self, result: Result) -> Player:
        return result.run.player

    @admin.display(description=_("ms a card"))
    def pace(self, result: Result) -> int:
        return result.run.elapsed_ms // max(result.hand_moves, 1)

    @admin.display(description=_("with a hint"))
    def hinted(self, result: Result) -> str:
        return "✓" if result.run.hinted_at else ""
