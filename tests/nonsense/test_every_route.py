"""No request gets a 500. Set NONSENSE_ROUNDS for a longer search."""

import os
import random
from dataclasses import replace

import pytest
from django.conf import settings
from django.db import transaction

from game.players.cookie import COOKIE_NAME
from leaderboard.streaks import ZONE_COOKIE
from tests.nonsense.lived_in import VISITORS, LivedIn
from tests.nonsense.raw_requests import CONTENT_TYPES, HEADERS, NONSENSE, WEIGHED

ROUNDS = int(os.environ.get("NONSENSE_ROUNDS", "3"))
QUERIES = [
    *("at", "beat", "board", "code", "day", "deal", "format", "group", "language", "month", "next", "page", "players"),
    *("have", "rules", "run", "separator", "year"),
]
ADMIN_QUERIES = [
    *("_changelist_filters", "_popup", "_to_field", "day__year", "e", "id", "id__in", "next", "o", "p", "player", "q"),
    *("run__player", "state", "status__exact", "user__id__exact", "action_time__gte", "action_time__year"),
]
COOKIES = [
    COOKIE_NAME,
    ZONE_COOKIE,
    *("csrftoken", "django_language", "sessionid", "canfield_messages"),
    settings.CSRF_COOKIE_NAME,
    settings.SESSION_COOKIE_NAME,
    settings.LANGUAGE_COOKIE_NAME,
]


def spoiled(request, chance):
    """With nonsense in one place, so that the rest takes it as far as it can go."""
    value, queries = chance.choice(NONSENSE), ADMIN_QUERIES if request.route.startswith("/admin/") else QUERIES
    ways = [
        {"cookies": request.cookies | {chance.choice(COOKIES): value}},
        {"headers": {chance.choice(HEADERS): value}},
        {"headers": {"accept": chance.choice(WEIGHED)}},
    ]
    ways = [chance.choice(ways)]
    if request.method == "GET":
        ways += [{"query": {chance.choice(queries): value}}, {"query": dict.fromkeys(chance.sample(queries, 6), value)}]
    else:
        fields = [*request.form, "next"]
        ways += [{"form": request.form | {chance.choice(fields): value}}] * min(len(fields), 4)
        ways += [{"headers": {"content-type": chance.choice(CONTENT_TYPES)}, "form": dict.fromkeys(fields, value)}]
    ways += [{"parts": request.parts | {name: value}} for name in request.parts]
    return replace(request, **chance.choice(ways))


def status_of(request):
    with transaction.atomic():
        status = request.send()
        transaction.set_rollback(True)
    return status


@pytest.mark.parametrize("visitor", VISITORS)
def test_nonsense_in_any_part_of_any_request_is_answered_or_refused(visitor, caplog):
    chance, failures, statuses = random.Random(visitor), [], set()
    for request in LivedIn(visitor).requests():
        is_shut_out = request.route.startswith("/admin/") and visitor != "operator" and "login" not in request.route
        for _round in range(chance.random() < 0.1 if is_shut_out else ROUNDS):
            caplog.clear()
            statuses.add(status := status_of(sent := spoiled(request, chance)))
            if status >= 500:
                failures.append(f"{sent}: {[record.exc_info[1] for record in caplog.records if record.exc_info]}")
            if status == 405:
                break
    assert not failures, "\n".join(failures)
    assert statuses >= {200, 302, 400, 403, 404}
