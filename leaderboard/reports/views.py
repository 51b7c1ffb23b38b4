"""The form with which a player reports something."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from game.players.middleware import VisitorRequest
from game.queries.players import player_with_id
from game.refusals import NotFound, RateLimited
from leaderboard import limits
from leaderboard.groups import membership
from leaderboard.http import form_page, posted
from leaderboard.reports import filing, subjects
from leaderboard.reports.subjects import Reportable
from leaderboard.text.characters import clean_text
from leaderboard.widgets import LongSelect


class ReportForm(forms.Form):
    about = forms.ChoiceField(
        label=_("What should they look at?"),
        widget=LongSelect,
        error_messages={"invalid_choice": _("That has changed or gone in the meantime. Choose again.")},
    )
    comment = forms.CharField(
        label=_("What is wrong with it? (optional)"),
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "maxlength": limits.REPORT_COMMENT_CHARACTERS}),
    )

    def __init__(self, data: Any, headed: dict[str, list[Reportable]]) -> None:
        super().__init__(data)
        self._by_key = {one.key: one for some in headed.values() for one in some}
        choices: list[Any] = [(head, [(one.key, one.label) for one in some]) for head, some in headed.items() if some]
        field: Any = self.fields["about"]
        field.choices = [("", _("Choose…")), *choices] if len(self._by_key) > 1 else choices

    def clean_about(self) -> Reportable:
        return self._by_key[self.cleaned_data["about"]]

    def clean_comment(self) -> str:
        """It may well quote a word that is not allowed."""
        return clean_text(self.cleaned_data["comment"], limits.REPORT_COMMENT_CHARACTERS)


@form_page
@never_cache
def report_player(request: VisitorRequest, player_id: int) -> HttpResponse:
    limits.PLAYER_PAGES_PER_ADDRESS.spend(request.visitor.address)
    viewer, player = request.visitor.player, player_with_id(player_id)
    if player is None or player.banned:
        raise NotFound(_("There is no player’s page here."))
    if player == viewer:
        return redirect(player)
    return _report_page(request, subjects.of_player(player, viewer), player.get_absolute_url())


@form_page
@never_cache
def report_group(request: VisitorRequest, key: str) -> HttpResponse:
    viewer = request.visitor.player
    group, sought = membership.own_group(viewer, key).remember_roster(), request.GET.get("name", "")
    headed = subjects.of_group(group, viewer, sought)
    has_names = any(one.player for some in headed.values() for one in some)
    search = {"searches": subjects.needs_search(group), "sought": sought, "has_names": has_names}
    return _report_page(request, headed, group.get_absolute_url(), **search)


def _report_page(
    request: VisitorRequest, headed: dict[str, list[Reportable]], back: str, **more: object
) -> HttpResponse:
    form, status = ReportForm(posted(request), headed), 200
    if form.is_valid():
        try:
            filing.file_report(request.visitor, form.cleaned_data["about"], form.cleaned_data["comment"])
        except RateLimited as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, _("Thank you. The moderators have your report."))
            return redirect(back)
    context = {"form": form, "back": back, "has_choices": any(headed.values()), **more}
    return render(request, "reports/report.html", context, status=status)
