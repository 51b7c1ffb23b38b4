from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING, Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game import modes
from game.contests.mode import ContestMode
from game.contests.models import ContestClock, Entrant, Status
from game.models import Player, Run
from game.replays.templatetags.durations import as_time
from game.runs import journal
from game.runs.pace import hand_moves

FULL_BAR_MS = 2000

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class ExistingRowsAdmin(ModelAdmin):
    """For rows that the game makes, and that only their player deletes."""

    show_full_result_count = False
    list_per_page = 25

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


class ModeratedAdmin(ExistingRowsAdmin):
    """For results that moderators accept or hide: rows with a `status` and a `run`. Each change is logged.

    A subclass gives `set_status`, and lists its fields: `player_link`, `time`, `pace` and `timings` are made here.
    """

    radio_fields = {"status": admin.HORIZONTAL}
    actions = ["restore", "hide"]
    save_on_top = True

    def set_status(self, result: Any, status: str) -> None:
        """Stores it, with all that follows, in a transaction. `result.status` may be the old or the new."""
        raise NotImplementedError

    def player_of(self, result: Any) -> Player:
        player: Player = result.player
        return player

    def is_secret(self, run: Run) -> bool:
        """Moderators play too, so they see no moves of a secret deal."""
        return modes.of(run).is_secret(run.deal)

    @admin.display(description=_("player"))
    def player_link(self, result: Any) -> str:
        player = self.player_of(result)
        return format_html('<a href="{}">{}</a>', reverse("admin:game_player_change", args=[player.pk]), player.name)

    @admin.display(description=_("time"), ordering="run__elapsed_ms")
    def time(self, result: Any) -> str | None:
        return as_time(result.run.elapsed_ms) if result.run else None

    @admin.display(description=_("ms a card"))
    def pace(self, result: Any) -> int | None:
        run: Run | None = result.run
        return run.elapsed_ms // max(hand_moves(journal.entries_of(run)), 1) if run else None

    @admin.display(description=_("move timings"))
    def timings(self, result: Any) -> str:
        if not result.run:
            return self.get_empty_value_display()
        entries = journal.entries_of(result.run)
        gaps = [later - earlier for earlier, later in pairwise([0, *(entry.elapsed_ms for entry in entries)])]
        context = {
            "steps": list(zip(entries, gaps, strict=True)),
            "median_ms": round(median(gaps or [0])),
            "full_bar_ms": FULL_BAR_MS,
            "shows_moves": not self.is_secret(result.run),
        }
        return render_to_string("admin/contests/timings.html", context)

    @admin.action(description=_("Accept or restore the selected results"), permissions=["change"])
    def restore(self, request: HttpRequest, results: QuerySet[Any]) -> None:
        self._change_all(request, results, Status.ACCEPTED)

    @admin.action(description=_("Hide the selected results"), permissions=["change"])
    def hide(self, request: HttpRequest, results: QuerySet[Any]) -> None:
        self._change_all(request, results, Status.HIDDEN)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        self.set_status(obj, obj.status)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        return self._note(form.instance, form.initial["status"], form.instance.status)

    @transaction.atomic
    def change_status(self, request: HttpRequest, result: Any, status: str) -> None:
        note = self._note(result, result.status, status)
        self.set_status(result, status)
        self.log_change(request, result, note)

    def _change_all(self, request: HttpRequest, results: QuerySet[Any], status: str) -> None:
        changing = list(results.exclude(status=status))
        for result in changing:
            self.change_status(request, result, status)
        self.message_user(request, _("Results changed: %(count)d.") % {"count": len(changing)})

    def _note(self, result: Any, old: str, new: str) -> str:
        return f"Result of {self.player_of(result).name}: {old} → {new}."


class EntrantAdmin(ModeratedAdmin):
    """For the entrants of a kind of contest who have a result. A subclass gives the `kind`, and `with_result`."""

    kind: str
    with_result: Q
    readonly_fields = ["deal", "began", "player_link", "time", "cards", "pace", "timings"]
    fields = ["status", *readonly_fields]
    list_display = ["deal", "began", "player_link", "status", "time", "cards", "pace"]
    list_filter = ["status"]

    @property
    def mode(self) -> ContestMode:
        return cast(ContestMode, modes.installed[self.kind])

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        results = super().get_queryset(request).filter(self.with_result)
        return results.select_related(self.mode.contest_field, "player", "run")

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["player__name", f"{self.mode.contest_field}__deal"]

    def set_status(self, result: Entrant, status: str) -> None:
        self.mode.set_status(result, status)

    @admin.display(description=_("Deal"), ordering="pk")
    def deal(self, result: Entrant) -> str:
        return str(getattr(result, self.mode.contest_field))

    @admin.display(description=_("began"), ordering="pk")
    def began(self, result: Entrant) -> object:
        return (result if isinstance(result, ContestClock) else getattr(result, self.mode.contest_field)).starts_at

    @admin.display(description=_("time"), ordering="time_ms")
    def time(self, result: Entrant) -> str | None:
        return None if result.time_ms is None else as_time(result.time_ms)

    @admin.display(description=_("Cards home"), ordering="cards_home")
    def cards(self, result: Entrant) -> int:
        return result.cards_home
