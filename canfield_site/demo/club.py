"""Who is in the simulated club, and who plays what on which day."""

import random
from datetime import date, datetime, timedelta
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction

from canfield_site.demo.playing import RESTART_S, Clock, PlayedLine, pauses_before, play_daily, simulated_clock
from game import clock, dailies, days, engine
from game.club.models import Club
from game.engine.cards import PACK
from game.models import DailyDeal, Player
from game.players import cookie, devices
from game.players.visitor import Visitor
from game.solver.grading import FairDeal, graded
from game.solver.player import try_deal
from leaderboard.groups import club as site_club
from leaderboard.groups import membership, organising, seasons
from leaderboard.models import BoardName, Group

CLUB_NAME = "Simulated club"
NAMES = "Femke Joris Amira Daan Lotte Kwame Sanne Bram Mei Ruben Noor Pieter Ines Wout Olga".split()  # noqa: SIM905
SEASON_DAYS, COUNTED_DAYS = 28, 20
# Far fewer than a real day's, so these grades are rough.
GRADING_TRIES = 16
# The members choose among so many tries of the simulated player.
LINES_PER_DAY = 12
PLAYED_TODAY = 0.7
WAKING_HOURS = timedelta(hours=16)


class SimulatedMember(NamedTuple):
    player: Player
    token: str  # The value of their browser's cookie.
    strength: float  # From 0 to 1.

    @property
    def visitor(self) -> Visitor:
        return Visitor(cookie.browser_of(self.token), address="")


class SimulatedClub(NamedTuple):
    members: list[SimulatedMember]  # The strongest first.
    group: Group


@transaction.atomic
def fill(size: int, past_days: int, seed: int) -> SimulatedClub:
    """Plays so many days, and today up to now."""
    first_day = days.today() - timedelta(days=past_days)
    club = found(size, first_day)
    play(club, first_day, days.today(), seed)
    return club


def found(size: int, first_day: date) -> SimulatedClub:
    """With a season that is on today."""
    season_begins = max(first_day, days.today() - timedelta(days=SEASON_DAYS // 2))
    season_ends = season_begins + timedelta(days=SEASON_DAYS - 1)
    with simulated_clock() as simulated:
        simulated.set(days.ends_at(first_day - timedelta(days=1)))
        Club.objects.update_or_create(id=1, defaults={"name": CLUB_NAME})
        group = site_club.found(CLUB_NAME)
        members = [_enrol(index, size, group) for index in range(size)]
        organising.make_owner(group, members[0].player.pk)
        seasons.save(membership.members_of(group)[0], None, season_begins, season_ends, BoardName.FIRST, COUNTED_DAYS)
    return SimulatedClub(members, group)


def play(club: SimulatedClub, first_day: date, last_day: date, seed: int) -> None:
    """The strongest and the weakest came yesterday, but not yet today."""
    now, today, chance = clock.now(), days.today(), random.Random(seed)
    dates = [first_day + timedelta(days=later) for later in range((last_day - first_day).days + 1)]
    deals = sorted((_fair_deal(chance) for _ in dates), key=attrgetter("win_rate"), reverse=True)
    deal_for = dict(zip(sorted(dates, key=date.isoweekday), deals, strict=True))
    with simulated_clock() as simulated:
        for day in dates:
            simulated.set(days.ends_at(day - timedelta(days=1)))
            coming = [member for member in club.members if _comes(member, (today - day).days, chance)]
            _play_day(coming, dailies.ensure(day, deal_for[day]), min(days.ends_at(day), now), simulated, chance)


def _enrol(index: int, size: int, group: Group) -> SimulatedMember:
    lap, name = divmod(index, len(NAMES))
    player = Player.objects.create(name=f"{NAMES[name]}{lap + 1 if lap else ''} (sim)", name_chosen=True)
    member = SimulatedMember(player, cookie.new_token(), 1 - index / (size - 1))
    devices.register(member.visitor.browser, player, "")
    membership.join(player, group)
    return member


def _comes(member: SimulatedMember, days_ago: int, chance: random.Random) -> bool:
    if member.strength in (0, 1) and days_ago <= 1:
        return days_ago == 1
    return chance.random() < (0.8 + 0.15 * member.strength if days_ago else PLAYED_TODAY)


def _play_day(
    members: list[SimulatedMember], deal: DailyDeal, until: datetime, simulated: Clock, chance: random.Random
) -> None:
    day, deck = deal.day, engine.parse_deck(deal.deck)
    played = [deal.solution.split(), *(try_deal(deck, chance).line for _ in range(LINES_PER_DAY - 1))]
    lines = [PlayedLine.of(deck, actions) for actions in played]
    earliest = max(days.ends_at(day - timedelta(days=1)), until - WAKING_HOURS)
    for member in members:
        tries = _tries(member.strength, lines, chance)
        spare = until - earliest - timedelta(seconds=sum(sum(pauses) + RESTART_S for _line, pauses in tries))
        if spare > timedelta(0):
            simulated.set(earliest + spare * chance.random())
            play_daily(member.visitor, day, tries, simulated)


def _tries(strength: float, lines: list[PlayedLine], chance: random.Random) -> list[tuple[PlayedLine, list[float]]]:
    """Up to three. Of two lines, a strong player tends to find the better one, and a weak player the worse."""
    tries = []
    for _ in range(chance.randint(1, 3)):
        pick = max if chance.random() < 0.05 + 0.6 * strength else min
        line = pick(chance.sample(lines, 2), key=attrgetter("most_home"))
        tries.append((line, pauses_before(line, (2 - strength) * chance.uniform(0.85, 1.15), chance)))
        if line.most_home == len(PACK):
            break
    return tries


def _fair_deal(chance: random.Random) -> FairDeal:
    while True:
        deck = tuple(chance.sample(PACK, len(PACK)))
        if deal := graded(deck, chance, GRADING_TRIES):
            return deal
