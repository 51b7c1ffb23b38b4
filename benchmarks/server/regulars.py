"""Runs inside a server's installation, and fills it with players. Each has their number as their token."""

import random
from datetime import timedelta
from itertools import islice

from django.db import transaction

from benchmarks.club import club_with_history
from benchmarks.server.servers import regular_tokens
from canfield_site.demo.playing import PlayedLine, pauses_before, play_daily, simulated_clock
from game import clock, days, engine
from game.chat.models import Chat
from game.coach.ahead import best_tries
from game.coach.models import Analysis
from game.cups.models import Cup
from game.models import DailyDeal, Device, Player, Run
from game.models.run import new_run_key
from game.players.cookie import browser_of
from game.players.names import guest_name
from game.players.visitor import Visitor
from game.push.models import Subscription
from leaderboard.models import Group, Membership
from leaderboard.ranking import recording
from tests.support.waiting import free_port

GROUP_SIZE = 50


@transaction.atomic
def add_regulars(count: int) -> None:
    """They are in groups, and each won yesterday with a copy of one run."""
    # Long enough ago that their next visit is stored.
    seen_at = clock.now() - timedelta(hours=25)
    browsers = [*map(browser_of, islice(regular_tokens(), count))]
    players = Player.objects.bulk_create(Player(name=guest_name(browser), seen_at=seen_at) for browser in browsers)
    Device.objects.bulk_create(
        Device(browser=browser, player=player, seen_at=seen_at)
        for browser, player in zip(browsers, players, strict=True)
    )
    for first in range(0, count, GROUP_SIZE):
        group = Group.objects.create(name=f"Group {first}")
        members = players[first : first + GROUP_SIZE]
        Membership.objects.bulk_create(Membership(group=group, player=one, backdated=True) for one in members)
    deal = DailyDeal.objects.get(day=days.today() - timedelta(days=1))
    line = PlayedLine.of(engine.parse_deck(deal.deck), deal.solution.split())
    with simulated_clock() as simulated:
        simulated.set(seen_at)
        play_daily(Visitor(browsers[0], ""), deal.day, [(line, pauses_before(line, 1, random.Random(0)))], simulated)
    won = Run.objects.values().get()
    for player in players[1:]:
        run = Run.objects.create(**{**won, "id": None, "key": new_run_key(), "player_id": player.pk})
        recording.count_start(run)
        recording.record_win(run)
    _skip_reviews()


def add_club(size: int, weeks: int) -> None:
    """Today keeps its deal, so that a recorded game fits it."""
    DailyDeal.objects.filter(day__lt=days.today()).delete()
    for member, token in zip(club_with_history(size, weeks).members, regular_tokens(), strict=False):
        member.player.devices.update(browser=browser_of(token))
    _skip_reviews()


def _skip_reviews() -> None:
    """But for one, which starts the solver. The others would take minutes before anything could be measured."""
    runs = best_tries(days.today() - timedelta(days=1))
    others = runs.exclude(player=runs[0].player_id)
    Analysis.objects.bulk_create(Analysis(run=run, seq=run.seq, findings={}) for run in others)


def forget_today(count: int) -> None:
    """The first so many can then play the day again."""
    for player in Player.objects.filter(devices__browser__in=map(browser_of, islice(regular_tokens(), count))):
        with recording.updating_boards(player.pk, days.today()):
            player.runs.filter(deal=days.today().isoformat()).delete()


def add_appointments() -> None:
    """One for each job that waits for a moment, all of them hours away. Nothing listens at the addresses."""
    later, device = clock.now() + timedelta(hours=7), Device.objects.earliest("pk")
    group, nowhere = Group.objects.get(is_club=True), f"127.0.0.1:{free_port()}"
    Chat.objects.create(group_id=group.pk, address=f"json://{nowhere}", hour=later.hour)
    reminder = {"zone": "UTC", "remind_at": later.time(), "next_reminder": later}
    Subscription.objects.create(device=device, address=f"http://{nowhere}", keys={}, **reminder)
    times = dict.fromkeys(["starts_at", "first_started_at", "due_at"], later)
    Cup.objects.create(name="Cup", organiser=device.player, round_count=3, minutes=5, zone="UTC", **times)
