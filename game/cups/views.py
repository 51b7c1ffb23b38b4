import json
from collections.abc import Callable
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game import days, groups
from game.club.models import club_of
from game.cups import audience, entering, lifecycle, limits, making
from game.cups.forms import CupForm
from game.cups.models import Cup
from game.cups.state import CupState, is_dealt, read_cup, read_results
from game.models import Player
from game.pictures.cards import Card, respond
from game.players.middleware import VisitorRequest
from game.refusals import BadRequest, NotFound, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def new_cup(request: VisitorRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form, status = CupForm(data, request.visitor.player, initial={"audience": request.GET.get("for")}), 400
    try:
        if form.is_valid():
            return redirect(making.make(request.visitor, form.cup()))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    return render(
        request, "cups/new.html", {"form": form, "site_zone": days.zone()}, status=status if form.is_bound else 200
    )


@require_safe
@never_cache
def cup_page(request: VisitorRequest, cup_key: str) -> HttpResponse:
    cup, player = _find(request, cup_key), request.visitor.player
    if cup_key != cup.key:
        return redirect(cup)
    context = _about(request, cup) | {
        "why_no_entry": entering.why_no_entry(cup, player),
        "organises": audience.organises(player, cup),
        "needs_name": cup.group_id is None and request.visitor.has_made_up_name,
        "preview_image": request.build_absolute_uri(reverse("cup-card", args=[cup.key])) + "?champion" * cup.has_ended,
    }
    return render(request, "cups/cup.html", context)


@require_safe
def projector(request: VisitorRequest, cup_key: str) -> HttpResponse:
    return render(request, "cups/projector.html", _about(request, _find(request, cup_key)))


@require_safe
def card(request: VisitorRequest, cup_key: str) -> HttpResponse:
    """The champion's card, and until there is one an invitation."""
    state = read_cup(_find(request, cup_key))
    cup, start = state.cup, state.cup.starts_at.astimezone(ZoneInfo(state.cup.zone))
    if champions := [state.standings[player_id]["name"] for player_id in state.champions]:
        words = ngettext("%(count)s entrant", "%(count)s entrants", len(state.standings))
        footer = f"{gettext('Champion')} · {words % {'count': len(state.standings)}} · {date_format(start, 'j F Y')}"
        texts = " & ".join(champions), cup.name, footer
    else:
        texts = cup.name, date_format(start, "l j F, H:i T"), gettext("Who will be the champion?")
    return respond(request, Card(club_of(request).name, *texts, emblem="cup"))


@require_safe
def next_cup(request: VisitorRequest, cup_key: str) -> HttpResponse:
    for successor in Cup.objects.filter(follows=_find(request, cup_key)):
        return redirect(successor)
    raise NotFound(lifecycle.NO_SUCH_CUP)


@require_POST
def make(request: VisitorRequest) -> JsonResponse:
    form = CupForm(_fields(request), request.visitor.player)
    if not form.is_valid():
        raise BadRequest(" ".join(f"{field}: {errors[0]}" for field, errors in form.errors.items()))
    return JsonResponse({"key": making.make(request.visitor, form.cup()).key})


@require_safe
@never_cache
def describe(request: VisitorRequest, cup_key: str) -> JsonResponse:
    state = _state_now(_find(request, cup_key))
    cup, heat, number = state.cup, state.live_heat, state.round_number
    if cup.is_open and (player := request.visitor.player) and (own := state.plays.get(player.pk)):
        heat, number = own.heat, own.heat.round.number
    champions = [state.standings[player_id]["name"] for player_id in state.champions]
    answer = {
        "phase": state.phase,
        "round": number,
        "deal": heat.round.deal if heat and state.phase == "playing" and is_dealt(heat) else None,
        "standings": list(state.standings.values()),
        "champion": next(iter(champions), None),
        "champions": champions,
        "results": read_results(state, limits.MOST_ENTRANTS if "results" in request.GET else limits.ROWS_SENT),
    }
    terms = {"name": cup.name, "starts": cup.starts_at, "rounds": cup.round_count, "minutes": cup.minutes}
    return JsonResponse(answer | terms | {"days": cup.days, "weekly": cup.weekly})


@require_POST
def act(request: VisitorRequest, cup_key: str, action: Callable[[int, Player], None]) -> JsonResponse:
    cup = _find(request, cup_key)
    limits.CUP_REQUESTS_PER_BROWSER.spend(request.visitor.browser)
    player = request.visitor.ensure_player()
    with transaction.atomic():
        action(cup.pk, player)
    return JsonResponse({"key": cup.key})


def remove(request: VisitorRequest, cup_key: str, player_id: int) -> HttpResponse:
    return act(request, cup_key, lambda cup_id, organiser: entering.remove(cup_id, organiser, player_id))


def _find(request: VisitorRequest, cup_key: str) -> Cup:
    limits.CUP_PAGES_PER_ADDRESS.spend(request.visitor.address)
    return lifecycle.find(cup_key)


def _state_now(cup: Cup) -> CupState:
    """The job may be a second behind the clock, or more after a restart."""
    state = read_cup(cup)
    # Without a heat, a live cup was moved on between the queries.
    if state.is_due or (cup.begun and not (cup.is_open or cup.has_ended or state.heats)):
        with transaction.atomic():
            return read_cup(lifecycle.advance(cup.pk))
    return state


def _about(request: VisitorRequest, cup: Cup) -> dict[str, Any]:
    group, season = groups.directory.describe(cup.group_id, cup.season_id) if cup.group_id else ("", "")
    link = request.build_absolute_uri(cup.get_absolute_url())
    terms = {"key": cup.key, "name": cup.name, "rounds": cup.round_count, "open": cup.is_open}
    return {"cup": cup, "terms": terms, "group_name": group, "season_title": season, "link": link}


def _fields(request: VisitorRequest) -> Any:
    if request.content_type != "application/json":
        return request.POST
    try:
        return {name: str(value) for name, value in json.loads(request.body).items() if value is not None}
    except (ValueError, AttributeError, RecursionError):
        raise BadRequest from None
