from itertools import pairwise
from statistics import median
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game import days
from game.contests.admin import ExistingRowsAdmin
from game.replays.templatetags.durations import as_time
from game.runs import journal
from leaderboard import moderation
from leaderboard.models import Result

FULL_BAR_MS = 2000


@admin.register(Result)
class ResultAdmin(ExistingRowsAdmin):
    readonly_fields = ["day", "player", "time", "hand_moves", "pace", "hinted", "timings"]
    fields = ["status", *readonly_fields]
    radio_fields = {"status": admin.HORIZONTAL}
    list_display = ["day", "player", "status", "time", "pace", "hinted"]
    list_filter = ["status", "day"]
    list_select_related = ["run__player"]
    search_fields = ["run__player__name"]
    actions = ["restore", "hide"]
    save_on_top = True

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest) -> bool:
        return lookup == "run__player" or super().lookup_allowed(lookup, value, request)

    @admin.display(description=_("player"))
    def player(self, result: Result) -> str:
        player = result.run.player
        return format_html('<a href="{}">{}</a>', reverse("admin:game_player_change", args=[player.pk]), player.name)

    @admin.display(description=_("time"), ordering="run__elapsed_ms")
    def time(self, result: Result) -> str:
        return as_time(result.run.elapsed_ms)

    @admin.display(description=_("ms a card"))
    def pace(self, result: Result) -> int:
        return result.run.elapsed_ms // max(result.hand_moves, 1)

    @admin.display(description=_("with a hint"))
    def hinted(self, result: Result) -> str:
        return "✓" if result.run.hinted_at else ""

    @admin.display(description=_("move timings"))
    def timings(self, result: Result) -> str:
        entries = journal.entries_of(result.run)
        gaps = [later - earlier for earlier, later in pairwise([0, *(entry.elapsed_ms for entry in entries)])]
        context = {
            "steps": list(zip(entries, gaps, strict=True)),
            "median_ms": round(median(gaps or [0])),
            "full_bar_ms": FULL_BAR_MS,
            "shows_moves": days.is_closed(result.day),
        }
        return render_to_string("admin/leaderboard/timings.html", context)

    @admin.action(description=_("Accept or restore the selected results"), permissions=["change"])
    def restore(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_status(request, results, Result.Status.ACCEPTED)

    @admin.action(description=_("Hide the selected results"), permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[Result]) -> None:
        self._set_status(request, results, Result.Status.HIDDEN)

    def save_model(self, request: HttpRequest, obj: Result, form: Any, change: bool) -> None:
        moderation.set_status(obj, obj.status)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        return _note(form.instance, form.initial["status"], form.instance.status)

    def _set_status(self, request: HttpRequest, results: QuerySet[Result], status: str) -> None:
        changing = list(results.exclude(status=status))
        for result in changing:
            with transaction.atomic():
                moderation.set_status(result, status)
                self.log_change(request, result, _note(result, result.status, status))
        self.message_user(request, _("Results changed: %(count)d.") % {"count": len(changing)})


def _note(result: Result, old: str, new: str) -> str:
    return f"Result of {result.run.player.name}: {old} → {new}."
