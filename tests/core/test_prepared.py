"""Prepared queries give what the ORM gives."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from django.db.models import Q

from game.models import DailyDeal, Player, Run
from game.queries.locks import locked_player
from game.queries.prepared import ROW_COUNT, execute, prepared
from game.queries.runs import run_with_key
from game.refusals import NotFound

pytestmark = pytest.mark.django_db

NOON = datetime(2026, 3, 1, 12, 0, 0, 123456, UTC)


def new_run(player, **fields):
    fields = {"deal": "13", "deck": "x", "started_at": NOON, "start_boot": "b", "start_uptime_ms": 1 << 40, **fields}
    return Run.objects.create(player=player, **fields)


def columns(instance):
    values = [getattr(instance, field.attname) for field in instance._meta.concrete_fields]
    return [(type(value), value) for value in values]


@pytest.fixture
def player():
    return Player.objects.create(name="100%s'; --", banned=True)


def test_a_row_reads_back_as_it_does_by_the_orm(player):
    first = new_run(player)
    won_at = NOON + timedelta(minutes=3)
    run = new_run(player, restart_of=first, journal_tail=b"\x00%s\xff", won_at=won_at, breaks=[1, 2], key="100%s'; --")

    assert columns(*run_with_key(run.key)) == columns(Run.objects.get(restart_of=first)) == columns(run)
    assert run_with_key("100%") == []


def test_a_query_is_built_once_for_each_shape(player):
    builds = []

    @prepared
    def between(low, high, *, deal):
        builds.append(deal)
        either = Q(moves__lt=high, moves__gt=low) | Q(moves=low)
        return Run.objects.filter(either, deal=deal).order_by("moves").values_list("moves")

    for moves in range(5):
        new_run(player, moves=moves)

    assert between(1, 3, deal="13") == [(1,), (2,)]
    assert between(3, 9, deal="13") == [(3,), (4,)]
    assert between(0, 9, deal="14") == []
    assert builds == ["13", "14"]


def test_moments_and_days_compare_as_in_the_orm(player):
    started_by = prepared(lambda moment: Run.objects.filter(started_at__lte=moment).values_list("started_at"))
    days_from = prepared(lambda day: DailyDeal.objects.filter(day__gte=day).values_list("day"))
    new_run(player)
    DailyDeal.objects.create(day=date(2026, 3, 1), deck="x", solution="D", grade=1)
    noon_elsewhere = NOON.astimezone(timezone(timedelta(hours=-5)))

    assert started_by(noon_elsewhere) == [(NOON,)]
    assert started_by(noon_elsewhere - timedelta(microseconds=1)) == []
    assert (days_from(date(2026, 3, 1)), days_from(date(2026, 3, 2))) == ([(date(2026, 3, 1),)], [])
    assert execute("UPDATE game_run SET won_at = %s WHERE started_at = %s", noon_elsewhere, noon_elsewhere) == 1
    assert Run.objects.filter(won_at=NOON).count() == 1


def test_a_count_of_nothing_is_zero(player):
    count = prepared(lambda *, ids: Player.objects.filter(pk__in=ids).values_list(ROW_COUNT))

    assert (count(ids=()), count(ids=(player.pk,))) == ([(0,)], [(1,)])


def test_a_player_who_is_gone_cannot_be_locked(player):
    assert locked_player(player.pk).banned is True
    with pytest.raises(NotFound):
        locked_player(player.pk + 1)
