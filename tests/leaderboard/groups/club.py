"""Doing things to a group through its routes."""

from datetime import timedelta

from game import clock, days
from leaderboard.groups import membership
from leaderboard.models import Membership
from tests.leaderboard.world import client_of, guest
from tests.support.stopped_clock import stop_clock


def join(player, group, **form):
    return client_of(player).post(f"/groups/join/{group.invitation}/", {"name": player.name} | form)


def joined(group, *names):
    """They have no name in the group, and so go by their player's."""
    players = [guest(name) for name in names]
    for player in players:
        membership.join(player, group)
    return players


def post(player, group, path, **form):
    return client_of(player).post(f"/groups/{group.key}/{path}/", form)


def page(player, group, path=""):
    return client_of(player).get(f"/groups/{group.key}/{path}")


def members(group):
    return list(group.member_names().values())


def roles(group):
    return {member.player.name: member.acting_role().name.lower() for member in Membership.objects.filter(group=group)}


def day(offset):
    return days.today() + timedelta(days=offset)


def set_season(player, group, first, last, path="seasons/new", **terms):
    """The days count from today."""
    return post(player, group, path, **{"first_day": day(first), "last_day": day(last), "board": "first"} | terms)


def skip(monkeypatch, **time):
    later = clock.now() + timedelta(**time)
    stop_clock(monkeypatch, later)
