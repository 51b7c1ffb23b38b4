"""Acting on a report. Each change is made, and logged, by the admin of what it changes, and needs that one's rights."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.contests.admin import ModeratedAdmin
from game.contests.models import Status
from game.models import Player, Run
from leaderboard.models import Group, Report

Subject = Report.Subject


def result_of(run: Run) -> Any:
    """The row that moderators accept or hide, in whichever mode. None if there is none any more."""
    for model in filter(admin.site.is_registered, apps.get_models()):
        moderated = isinstance(admin.site.get_model_admin(model), ModeratedAdmin)
        if moderated and (result := model._default_manager.filter(run=run).first()):
            return result
    return None


def remove_subject(request: HttpRequest, report: Report) -> None:
    """Leaves alone what has changed since it was reported. Raises PermissionDenied."""
    player, group = report.player, report.group
    if report.run:
        result = result_of(report.run)
        if result and result.status != Status.HIDDEN:
            _admin_of(request, type(result)).change_status(request, result, Status.HIDDEN)
    elif group is None:
        if player and player.name == report.text:
            _admin_of(request, Player).replace_name(request, player)
    elif report.subject == Subject.MEMBER_NAME:
        _admin_of(request, Group).clear_member_name(request, group, report.text)
    elif report.subject == Subject.GROUP_NOTE:
        if group.note == report.text:
            _admin_of(request, Group).rewrite(request, group, note="")
    elif group.name == report.text:
        _admin_of(request, Group).rewrite(request, group, name=_("Group %(number)d") % {"number": group.pk})


def ban(request: HttpRequest, player: Player) -> None:
    """Raises PermissionDenied."""
    if not player.banned:
        _admin_of(request, Player).change_ban(request, player, True)


def _admin_of(request: HttpRequest, model: Any) -> Any:
    model_admin = admin.site.get_model_admin(model)
    if not model_admin.has_change_permission(request):
        raise PermissionDenied
    return model_admin
