from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.club.members import is_member
from game.club.models import club_of
from game.players.middleware import VisitorRequest
from game.refusals import NotFound


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "club/about.html")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def accept(request: VisitorRequest, invitation: str) -> HttpResponse:
    """It takes a tap, so that a chat program that previews the link becomes no player."""
    club = club_of(request)
    if club.invitation_only and not is_member(request.visitor):
        if not constant_time_compare(invitation.lower(), club.invitation):
            raise NotFound(_("This invitation no longer works. Ask for a new one."))
        if request.method != "POST":
            return render(request, "club/welcome.html")
        request.visitor.ensure_player()
    return redirect("play")
