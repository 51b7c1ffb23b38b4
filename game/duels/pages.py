"""The duel's pages. They change nothing, since link previews come here too."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.players.middleware import VisitorRequest


@require_safe
def front(request: VisitorRequest) -> HttpResponse:
    return render(request, "base.html")


@require_safe
def duel(request: VisitorRequest, deal: str) -> HttpResponse:
    return render(request, "base.html")
