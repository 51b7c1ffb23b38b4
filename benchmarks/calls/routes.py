"""Every HTTP route, with the values and forms of the nonsense test. Each case is rolled back, so it has no commit."""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from urllib.parse import parse_qsl

from asgiref.sync import async_to_sync
from django.db import transaction
from django.urls import resolve

from benchmarks.calls.building import Visitors
from benchmarks.calls.meter import ROUNDS, Meter
from benchmarks.calls.states import STATES, State
from tests.nonsense.raw_requests import TOKEN, Request, keeping_the_connection
from tests.replays.surface import route_templates

# A case is cut short after this much CPU.
ENOUGH_S = 0.25
# Further addresses, which cost something else than their route's plain case.
VARIANTS = [
    "/players/%(veteran)s/",
    "/leaderboard/%(yesterday)s/",
    "/leaderboard/?group=%(key)s",
    "/leaderboard/standings/week/",
    "/leaderboard/standings/month/?group=%(key)s",
    "/api/standings/month/?format=csv",
    "/leaderboard/records/?group=",
    "/report/group/%(key)s/?name=femke",
    "/archive/?group=%(key)s",
    "/api/deal/?deal=13",
    "/solution/%(yesterday)s/",
    "/review/%(yesterday)s/",
    "/api/ghosts/%(yesterday)s/",
    "/api/ghosts/%(yesterday)s/leader/",
]
# What is posted where no page has the form.
FORMS: dict[str, dict[str, str]] = {
    "/api/name/": {"name": "Zoë"},
    "/api/cups/": {"name": "Cup", "starts": "2027-06-18T20:00", "rounds": "1", "minutes": "5"},
}
JSON_BODIES = {"/api/options/": b'{"sound": true}'}
# Its only answer tells that a proxy has dropped a handshake.
ALWAYS_REFUSED = {"/ws/"}


class JsonRequest(Request):  # type: ignore[misc]
    def as_sent(self) -> tuple[list[tuple[bytes, bytes]], bytes]:
        body = JSON_BODIES[self.route]
        own = {"content-type": b"application/json", "content-length": b"%d" % len(body), "x-csrftoken": TOKEN}
        headers, _form = Request(**vars(self) | {"headers": self.headers | own}).as_sent()
        return headers, body


def measure(meter: Meter, visitors: Visitors, wanted: Callable[[str], object]) -> list[str]:
    """Gives the routes that lack a case: all that was sent to them was refused."""
    routes = [route for route, _names in route_templates()]
    with_posts = any(wanted(f"POST {short(route)}") for route in routes)
    answered, time_the_unit = set(), async_to_sync(meter.time_the_stock_consumer)
    with keeping_the_connection():
        for who in ("newcomer", "veteran", "operator"):
            visitors.become(who)
            for case, request in _cases(visitors, with_posts):
                is_admin, pattern = request.route.startswith("/admin/"), _pattern_of(request)
                is_for_them = (is_admin or pattern not in answered) if who == "operator" else not is_admin
                if not (is_for_them and wanted(case)):
                    continue
                status = _rolled_back(request)  # This also loads what the view needs.
                assert status < 500, f"{case} gave {status} to the {who}."
                if status < 400 or request.route in ALWAYS_REFUSED:
                    answered.add(pattern)
                    time_the_unit()
                    _time(meter, case if status == 200 else f"{case} ({status})", who, request)
            for state in STATES:
                case = f"{state.method} {short(state.route)}" + f" ({state.note})" * bool(state.note)
                if state.who == who and wanted(case):
                    time_the_unit()
                    answered.add(_time_in_state(meter, case, state, visitors))
    asked = (route for route in routes if wanted(f"GET {short(route)}") and wanted(f"POST {short(route)}"))
    # The admin makes routes for all that it might allow, such as adding a result.
    own = (route for route in asked if not route.startswith("/admin/"))
    return [route for route in own if _pattern_of(visitors.request("GET", route)) not in answered]


def _pattern_of(request: Request) -> str:
    return resolve(request.path).route


def _cases(visitors: Visitors, with_posts: bool) -> Iterator[tuple[str, Request]]:
    requests = visitors.requests() if with_posts else [visitors.request("GET", route) for route, _ in route_templates()]
    for request in requests:
        form = {name: value.encode() for name, value in FORMS.get(request.route, {}).items()}
        if request.method == "POST" and request.route in JSON_BODIES:
            request = JsonRequest(**vars(request))
        yield f"{request.method} {short(request.route)}", replace(request, form=request.form | form)
    for address in VARIANTS:
        path, _mark, query = (address % visitors.values).partition("?")
        asked = {name: value.encode() for name, value in parse_qsl(query)}
        yield f"GET {short(address)}", Request("GET", path, query=asked, cookies=visitors.cookies)


def short(route: str) -> str:
    return re.sub(r"%\((\w+)\)s", lambda found: found[1].upper(), route)


def _rolled_back(request: Request) -> int:
    with transaction.atomic():
        status: int = request.send()
        transaction.set_rollback(True)
    return status


@transaction.atomic
def _time_in_state(meter: Meter, case: str, state: State, visitors: Visitors) -> str:
    """Gives the route's pattern."""
    request = visitors.request(state.method, state.route)
    values = {name: str(value).encode() for name, value in state.make(visitors.veteran).items()}
    request = replace(request, parts=request.parts | values, form=values)
    status = _rolled_back(request)
    assert status < 400, f"{case} gave {status}."
    _time(meter, case if status == 200 else f"{case} ({status})", state.who, request)
    transaction.set_rollback(True)
    return _pattern_of(request)


def _time(meter: Meter, case: str, who: str, request: Request) -> None:
    """A GET finds what the one before it has stored, and a POST finds the site as it was."""
    request, until = replace(request, headers={"accept-encoding": b"gzip"}), time.process_time() + ENOUGH_S
    with transaction.atomic():
        for number in range(ROUNDS + 1):
            with transaction.atomic():
                with meter.timed(case, who):
                    request.send()
                transaction.set_rollback(request.method == "POST")
            if number and time.process_time() > until:
                break
        transaction.set_rollback(True)
