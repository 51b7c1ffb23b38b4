from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import deals, modes
from game.engine import DRAW_ONE
from game.limits import Rate
from game.models import Run
from game.players.middleware import VisitorRequest
from game.replays import covering, sharing, solutions
from game.replays.access import watchable_run
from game.replays.recording import recording_of
from game.replays.templatetags.durations import as_time
from game.runs import resuming
from game.runs.finding import own_run

REPLAYS_PER_ADDRESS = Rate("replays", "300/minute")
RUNS_PER_PAGE = 25


@require_safe
def own_replays(request: VisitorRequest) -> HttpResponse:
    player = request.visitor.player
    runs = player.runs.filter(seq__gt=0).order_by("-id") if player else Run.objects.none()
    page = Paginator(runs, RUNS_PER_PAGE).get_page(request.GET.get("page"))
    titled = [(run, _title(run), resuming.can_be_taken_up(run)) for run in page]
    return render(request, "replays/list.html", {"page": page, "runs": titled})


@require_safe
@never_cache
def replay(request: VisitorRequest, run_key: str) -> HttpResponse:
    run = _find(request, run_key)
    covering.check_may_leave_table(run.player_id, run.deal)
    mode = modes.of(run)
    is_own, is_time = run.player == request.visitor.player, sharing.is_time_to_beat(run)
    context = {
        "run": run,
        "recording": recording_of(run),
        "title": _title(run),
        "is_secret": mode.is_secret(run.deal),
        "is_private": is_own and not mode.is_public(run),
        "is_time": is_time,
        "beat_link": is_time and not is_own and sharing.link_to(run),
        "play_link": not mode.why_not_on_game_page and _address(mode, run.deal, run.rules),
    }
    return render(request, "replays/replay.html", context)


@require_safe
@never_cache
def solution(request: VisitorRequest, deal: str) -> HttpResponse:
    REPLAYS_PER_ADDRESS.spend(request.visitor.address)
    mode, key = modes.find(deal)
    rules = mode.rules_named(request.GET.get("rules"))
    deck, actions = solutions.linked_solution(mode, key, rules, request.GET.get("moves", ""))
    shown = {"seen": deck, "actions": actions, "rules": rules.name}
    context = {"title": modes.title_of(mode, key, rules.name), "play_link": _address(mode, key, rules.name)}
    return render(request, "replays/solution.html", context | {"recording": shown})


@require_safe
@never_cache
def recording(request: VisitorRequest, run_key: str) -> JsonResponse:
    run = _find(request, run_key)
    covering.check_uncovered(run.player_id, run.deal)
    return JsonResponse(recording_of(run))


@require_POST
def take_up(request: VisitorRequest, run_key: str) -> HttpResponse:
    REPLAYS_PER_ADDRESS.spend(request.visitor.address)
    with transaction.atomic():
        run = resuming.take_up(request.visitor, run_key)
    return redirect(deals.address_of(run.deal, run.rules))


@require_POST
def share(request: VisitorRequest, run_key: str) -> JsonResponse:
    run = _own(request, run_key)
    sharing.share_time(run)
    marks = [_("with a hint")] * bool(run.hinted_at) + [_("timed offline")] * run.page_timed
    marks += [_("draw one")] * (run.rules == DRAW_ONE.name)
    time = as_time(run.elapsed_ms) + "".join(f" ({mark})" for mark in marks)
    invitation = _("I won Canfield deal %(number)s in %(time)s. Beat my time!") % {"number": run.deal, "time": time}
    return JsonResponse({"shared": True, "link": sharing.link_to(run), "invitation": invitation})


@require_POST
def link(request: VisitorRequest, run_key: str) -> JsonResponse:
    run = _own(request, run_key)
    sharing.share(run)
    invitation = _("Watch my game of Canfield: %(title)s") % {"title": _title(run)}
    return JsonResponse({"shared": True, "link": reverse("replay", args=[run.key]), "invitation": invitation})


@require_POST
def unshare(request: VisitorRequest, run_key: str) -> JsonResponse:
    sharing.unshare(_own(request, run_key))
    return JsonResponse({"shared": False})


def _title(run: Run) -> str:
    return modes.title_of(modes.of(run), run.deal, run.rules)


def _address(mode: modes.Mode, key: str, rules: str) -> str:
    return f"/?day={key}" if mode.day(key) else deals.address_of(key, rules)


def _own(request: VisitorRequest, run_key: str) -> Run:
    REPLAYS_PER_ADDRESS.spend(request.visitor.address)
    return own_run(request.visitor, run_key)


def _find(request: VisitorRequest, run_key: str) -> Run:
    REPLAYS_PER_ADDRESS.spend(request.visitor.address)
    return watchable_run(request.visitor.player, run_key)
