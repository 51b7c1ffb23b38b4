from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from game import modes
from game.duels.models import Duel
from leaderboard import limits, moderation
from leaderboard.accounts import own_data
from leaderboard.accounts.merging import adopt_guest
from leaderboard.groups import membership
from leaderboard.models import StoredFigure
from tests.leaderboard.contests import duel
from tests.leaderboard.world import account, client_of, guest, play, recount, visitor_of, win


@pytest.fixture
def zoe(today):
    return guest("Zoë")


@pytest.fixture
def bas(today):
    return account("Bas")


def holders(key, client=None, query=""):
    records = (client or Client()).get(f"/leaderboard/records/{query}").context["records"]
    return [(line.rank, line.name, line.value) for record, lines in records if record.key == key for line in lines]


def duels(player, *seconds):
    parts = [duel(player, "lost") for _ in seconds]
    for part, time in zip(parts, seconds, strict=True):
        part.time_ms = time and time * 1000
        part.save()
    return parts


def test_the_fastest_daily_follows_moderation_a_ban_and_a_deletion(zoe, bas, today):
    assert holders("daily") == []
    win(zoe, 90_000, day=today - timedelta(3))
    fastest = win(zoe, 60_000)
    win(bas, 70_000)
    assert holders("daily") == [(1, "Zoë", "1:00.0"), (2, "Bas", "1:10.0")]
    moderation.set_status(fastest.result, "hidden")
    assert holders("daily") == [(1, "Bas", "1:10.0"), (2, "Zoë", "1:30.0")]
    moderation.set_banned(bas, True)
    assert holders("daily") == [(1, "Zoë", "1:30.0")]
    own_data.erase(visitor_of(zoe))
    assert holders("daily") == holders("streak") == []


def test_a_merge_joins_two_streaks_and_two_runs_of_duels(zoe, bas, today):
    for player, days_ago in ((zoe, 5), (zoe, 4), (bas, 3), (bas, 2)):
        play(player, 10, today - timedelta(days_ago))
    duels(zoe, 100, 110, 120)
    duels(bas, 130, 140)
    assert (holders("streak"), holders("duels")) == ([(1, "Zoë", "2 days"), (1, "Bas", "2 days")], [])
    adopt_guest(bas.user, zoe.browser)
    assert (holders("streak"), holders("duels")) == ([(1, "Bas", "4 days")], [(1, "Bas", "2:00.0")])


def test_an_average_drops_the_extremes_and_counts_what_is_unsolved_or_held_as_six_minutes(zoe, bas):
    parts = duels(zoe, None, 60, 100, 110, 120, None)
    duels(bas, 60, None, None, None, None)
    assert holders("duels") == [(1, "Zoë", "1:50.0")]
    modes.installed["duel"].set_status(parts[1], "held")
    assert holders("duels") == [(1, "Zoë", "3:16.6")]
    Duel.objects.filter(pk__in=[part.duel_id for part in parts[2:4]]).update(is_challenge=True)
    duels(bas, None)
    assert holders("duels") == []


def test_a_group_has_its_members_records_and_each_sees_their_own(zoe, bas):
    group = membership.create(zoe, "Family")
    membership.join(bas, group)
    for number, player in enumerate([*(guest(name) for name in "ABC"), bas, zoe]):
        win(player, 60_000 + number * 1000)
    client, query = client_of(zoe), f"?group={group.key}"
    assert [rank for rank, *_ in holders("daily", client, "?group=")] == [1, 2, 3, 5]
    with CaptureQueriesContext(connection) as queries:
        assert [name for _, name, _ in holders("daily", client, query)] == ["Bas", "Zoë"]
    assert sum("SAVEPOINT" not in query["sql"] for query in queries) <= 15
    assert holders("daily", client) == holders("daily", client, query)
    membership.leave(bas, group)
    assert [name for _, name, _ in holders("daily", client, query)] == ["Zoë"]
    assert Client().get(f"/leaderboard/records/{query}").status_code == 404


def test_a_large_site_is_counted_by_the_job_and_again_after_moderation(zoe, bas, monkeypatch):
    monkeypatch.setattr(limits, "DAYS_IN_RECORDS_AT_ONCE", 1)
    fastest = win(zoe, 60_000)
    win(bas, 70_000)
    assert Client().get("/leaderboard/records/").context["records"] is None
    recount()
    assert len(holders("daily")) == 2
    moderation.set_status(fastest.result, "hidden")
    recount()
    assert holders("daily") == [(1, "Bas", "1:10.0")]


def test_on_a_large_site_the_job_counts_a_large_groups_and_leaves_a_small_ones_stored(zoe, bas, monkeypatch):
    monkeypatch.setattr(limits, "DAYS_IN_RECORDS_AT_ONCE", 1)
    monkeypatch.setattr(limits, "MEMBERS_IN_RECORDS_AT_ONCE", 1)
    large, small = membership.create(zoe, "Large"), membership.create(zoe, "Small")
    membership.join(bas, large)
    for number, player in enumerate([guest(), bas, zoe]):
        win(player, 60_000 + number)

    def names(group):
        return [name for _, name, _ in holders("daily", client_of(zoe), f"?group={group.key}")]

    assert names(small) == ["Zoë"]
    recount()
    assert StoredFigure.objects.filter(kind="records").count() == 3
    assert names(large) == ["Bas", "Zoë"]
    membership.leave(bas, large)
    assert names(large) == ["Zoë"]


def test_of_many_who_share_a_record_ten_are_named_and_the_viewer(today):
    players = [guest(f"Player {number}") for number in range(13)]
    for player in players:
        play(player, 2)
    client = client_of(players[-1])
    assert [name for _, name, _ in holders("streak", client)] == [one.name for one in [*players[:10], players[-1]]]
    assert "and 2 more" in client.get("/leaderboard/records/").text
