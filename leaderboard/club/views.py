"""The way to the club's page, and the pages of those who run the site."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.club.models import club_of, current_club
from game.players.middleware import VisitorRequest
from game.refusals import BadRequest, Forbidden
from leaderboard.admin import remedies
from leaderboard.club.forms import SiteSettingsForm
from leaderboard.groups import club, membership
from leaderboard.groups.views import joining
from leaderboard.http import form_page, paged, posted
from leaderboard.models import Report
from leaderboard.reports.subjects import describe

REPORTS_PER_PAGE = 10


@form_page
@never_cache
def home(request: VisitorRequest) -> HttpResponse:
    """On an open site anyone can join here. The invitation stays unseen, since the site may close later."""
    group, player = membership.club_group(), request.visitor.player
    if group is None:
        return redirect("club-settings" if player and player.is_operator else "groups")
    club.enrol_operator(player)
    return redirect(group) if group in membership.groups_of(player) else joining.offer(request, group)


@form_page
@never_cache
def settings(request: VisitorRequest) -> HttpResponse:
    if request.visitor.user is None:
        return redirect_to_login(request.path)
    _check_operator(request)
    group = membership.club_group()
    form = SiteSettingsForm(current_club(), posted(request), has_club=group is not None)
    if form.is_valid():
        form.store()
        messages.success(request, _("The changes are saved."))
        return redirect("club")
    return render(request, "club/settings.html", {"form": form, "group": group})


@require_POST
def start(request: VisitorRequest) -> HttpResponse:
    """For a site that had an operator before it had a club."""
    _check_operator(request)
    group = club.found(club_of(request).name)
    club.enrol_operator(request.visitor.player)
    return redirect("group-invitation", group.key)


@form_page
@never_cache
def reports(request: VisitorRequest) -> HttpResponse:
    moderator = request.visitor.user
    if moderator is None:
        return redirect_to_login(request.path)
    if not (moderator.is_staff and moderator.has_perm("leaderboard.change_report")):
        raise Forbidden(_("Only whoever runs this site can do that."))
    waiting = Report.objects.filter(state=Report.State.OPEN).order_by("id")
    if request.method == "POST":
        decision, number = request.POST.get("decision"), request.POST.get("report", "")
        if decision not in remedies.DECISIONS or not number.isdecimal() or len(number) > 18:
            raise BadRequest
        request.user = moderator  # Also on a phone that was added by a code, and never typed the password.
        remedies.decide_all(request, waiting.filter(pk=int(number)), decision)
        return redirect("reports")
    context = paged(request, waiting.select_related("reporter", "player", "group", "run"), REPORTS_PER_PAGE)
    context["rows"] = [(report, describe(report.run) if report.run else report.text) for report in context["rows"]]
    return render(request, "club/reports.html", context)


def _check_operator(request: VisitorRequest) -> None:
    if not (request.visitor.player and request.visitor.player.is_operator):
        raise Forbidden(_("Only whoever runs this site can do that."))
