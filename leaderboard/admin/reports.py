"""The queue of reports. A decision on one closes all the open reports of the same thing."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.widgets import AdminRadioSelect
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from game.contests.admin import ExistingRowsAdmin
from leaderboard.admin import remedies
from leaderboard.models import Report
from leaderboard.reports.subjects import describe

State = Report.State
DECISIONS = {
    "dismiss": _("Dismiss: nothing is wrong"),
    "uphold": _("Uphold: replace the name, clear the note or hide the result"),
    "ban": _("Uphold, and ban the player too"),
}


class DecisionForm(forms.ModelForm):  # type: ignore[type-arg]
    decision = forms.ChoiceField(
        label=_("Decision"), choices=DECISIONS.items(), widget=AdminRadioSelect({"class": "radiolist"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.player is None:
            field: Any = self.fields["decision"]
            field.choices = [choice for choice in field.choices if choice[0] != "ban"]


class StateFilter(admin.SimpleListFilter):
    """Shows the open reports unless asked for others."""

    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return State.choices

    def value(self) -> str:
        return super().value() or State.OPEN

    def choices(self, changelist: Any) -> Iterator[Any]:
        _all, *states = super().choices(changelist)
        yield from states

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(state=self.value())


@admin.register(Report)
class ReportAdmin(ExistingRowsAdmin):
    form = DecisionForm
    readonly_fields = ["subject", "reported", "belongs_to", "comment", "reporter", "made_at", "state"]
    list_display = ["subject", "reported", "belongs_to", "comment", "reporter", "made_at"]
    list_filter = [StateFilter, "subject"]
    list_select_related = ["reporter", "player", "group", "run"]
    list_per_page = 50
    search_fields = ["text", "comment", "player__name", "reporter__name"]
    ordering = ["id"]
    show_facets = admin.ShowFacets.NEVER
    actions = list(DECISIONS)

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        # A decision that is sent twice finds the report closed, and is told so.
        is_closed = obj is not None and obj.state != State.OPEN and request.method != "POST"
        return super().has_change_permission(request, obj) and not is_closed

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> list[Any]:
        return [*self.readonly_fields, *(["decision"] if self.has_change_permission(request, obj) else [])]

    @admin.display(description=_("what was reported"))
    def reported(self, report: Report) -> str:
        if report.run is None:
            return format_html("<bdi>{}</bdi>", report.text)
        result = remedies.result_of(report.run)
        return (
            _link(result, f"{describe(report.run)} ({result.get_status_display()})") if result else describe(report.run)
        )

    @admin.display(description=_("player or group"))
    def belongs_to(self, report: Report) -> str:
        return format_html_join(", ", "{}", [(_link(one, one.name),) for one in (report.player, report.group) if one])

    @admin.action(description=DECISIONS["dismiss"], permissions=["change"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._decide_all(request, reports, "dismiss")

    @admin.action(description=DECISIONS["uphold"], permissions=["change"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._decide_all(request, reports, "uphold")

    @admin.action(description=DECISIONS["ban"], permissions=["change"])
    def ban(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._decide_all(request, reports, "ban")

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        return super().render_change_form(request, context | {"show_save_and_continue": False}, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        self._decide_all(request, Report.objects.filter(pk=obj.pk), form.cleaned_data["decision"])

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """The form changes no field, and its decision is logged already."""
        return super().log_change(request, obj, message) if isinstance(message, str) else None

    def response_change(self, request: HttpRequest, obj: Report) -> HttpResponse:
        return redirect("admin:leaderboard_report_changelist")

    def _decide_all(self, request: HttpRequest, reports: QuerySet[Report], decision: str) -> None:
        closed = 0
        for report_id in list(reports.values_list("pk", flat=True)):
            try:
                closed += self._decide(request, report_id, decision)
            except PermissionDenied:
                refused = _("Report %(number)d stays open: you may not change what it is about.")
                self.message_user(request, refused % {"number": report_id}, messages.ERROR)
        self.message_user(request, _("Reports closed: %(count)d.") % {"count": closed})

    @transaction.atomic
    def _decide(self, request: HttpRequest, report_id: int, decision: str) -> int:
        report = Report.objects.filter(pk=report_id, state=State.OPEN).first()
        if report is None:
            return 0
        state = State.DISMISSED if decision == "dismiss" else State.UPHELD
        if state == State.UPHELD:
            remedies.remove_subject(request, report)
        if decision == "ban" and report.player:
            remedies.ban(request, report.player)
        closed = Report.objects.filter(key=report.key, player=report.player, state=State.OPEN).update(state=state)
        what = f"{describe(report.run)} of {report.player}" if report.run else f"“{report.text}”"
        self.log_change(request, report, f"{state.value.capitalize()}: {what}. Reports closed: {closed}.")
        return closed


def _link(row: Model, text: str) -> str:
    address = reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address, text)
