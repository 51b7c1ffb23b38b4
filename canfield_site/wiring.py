"""Builds the site's parts and joins them. Nothing else subscribes, connects or registers as it is imported."""

from typing import Any

from allauth.socialaccount.signals import social_account_added
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.urls import path

from canfield_site.http import csrf
from game import days, groups, modes
from game.chat.way import ChatWay
from game.club import zones
from game.club.models import Club
from game.coach import analyses, coached_days
from game.coach.coach import Coach
from game.contests.outages import OutageWatch, before_deciding
from game.cups import announcing
from game.cups.mode import CupMode
from game.dailies.making import Dealer
from game.dailies.mode import DailyMode
from game.duels import merging as duel_merging
from game.duels import news as duel_news
from game.duels.mode import DuelMode
from game.duels.models import Duelist
from game.models import Device, Player, SocketEnding
from game.news import own_data as seen_news
from game.news.desk import NewsDesk
from game.news.sources import items_seen
from game.numbered import NumberedMode
from game.outbox.sending import Outbox
from game.play.consumer import PlayConsumer
from game.play.tabs import Tabs
from game.players import signing_out
from game.push import pushes, subscriptions
from game.push.models import Subscription
from game.push.way import PushWay
from game.puzzles import attempts
from game.races.mode import RaceMode
from game.realtime.bus import Bus, notice_committed
from game.realtime.missed_endings import MissedEndings
from game.realtime.open_sockets import announce_ending
from game.realtime.scheduler import Scheduler
from game.realtime.services import Services
from game.realtime.writer import Writer
from game.runs.signals import got_further, paused_earlier, run_started, run_won
from leaderboard import names, pushing
from leaderboard.accounts import addresses, imposed_names, moderation_log, signing_in
from leaderboard.chat import chats
from leaderboard.club.admission import SocketAdmission, let_in
from leaderboard.groups import applicants, club, directory, membership
from leaderboard.groups import own_data as in_groups
from leaderboard.groups.claims import news as claims
from leaderboard.live.consumer import LiveConsumer
from leaderboard.live.crowd import Crowd
from leaderboard.live.playing import NowPlaying
from leaderboard.live.todays_board import TodaysBoard
from leaderboard.models.groups import Group, Membership, PastMembership, Season, follow_name, follow_row
from leaderboard.ranking import recording
from leaderboard.ranking.outcomes import ranks_publicly
from leaderboard.reports import filing as reports
from leaderboard.signals import exporting, players_merging
from leaderboard.standings import trophies

days.memory.read = zones.read_calendar
groups.directory = directory

writer = Writer()
scheduler = Scheduler(writer)
bus = Bus(scheduler, get_channel_layer() if settings.REDIS_URL else None)
services = Services(writer, scheduler, bus)
dealer = Dealer(services)
outages = OutageWatch(services)
push_way, chat_way = PushWay(pushing.who_played, pushing.who_is_let_in), ChatWay()
outbox = Outbox(services, [push_way, chat_way])
playing = NowPlaying(services)
admission = SocketAdmission(services)

CONTESTS = [RaceMode(services, dealer, outages), CupMode(services, dealer, outages), DuelMode(services, outages)]
MODES = [
    NumberedMode(),
    DailyMode(services, dealer, is_on_board=ranks_publicly, check_player=club.check_named),
    *CONTESTS,
]
modes.installed.update({mode.kind: mode for mode in MODES})

coach = Coach()
_play: Any = PlayConsumer.as_asgi(services=services, coach=coach, tabs=Tabs(bus), watcher=playing.note)
_news = NewsDesk(
    services,
    items=[
        duel_news.Results(),
        duel_news.Challenges(),
        duel_news.Running(),
        imposed_names.Renames(),
        addresses.Unconfirmed(),
        applicants.Applications(),
        claims.Claims(),
    ],
    calls=[duel_news.Searching()],
)
_live: Any = LiveConsumer.as_asgi(
    services=services, board=TodaysBoard(services), crowd=Crowd(services, playing), news=_news
)
SOCKETS = [path("ws/play/", _play), path("ws/live/", _live), *(route for mode in MODES for route in mode.sockets)]

services.sockets.while_any_are_open(MissedEndings(services).catch_up)

notice_committed.connect(bus.publish)
before_deciding.connect(outages.note)
items_seen.connect(pushes.withdraw_seen)
run_started.connect(coached_days.mark_restart)
run_started.connect(recording.count_start)
got_further.connect(recording.record_progress)
run_won.connect(recording.record_win)
paused_earlier.connect(recording.correct_first_solve)
players_merging.connect(in_groups.merge)
players_merging.connect(imposed_names.merge)
players_merging.connect(coached_days.merge)
players_merging.connect(seen_news.merge)
players_merging.connect(reports.merge)
players_merging.connect(attempts.merge)
players_merging.connect(claims.merge)
exporting.connect(claims.export)
exporting.connect(reports.export)
exporting.connect(in_groups.export)
exporting.connect(modes.export)
exporting.connect(coached_days.export)
exporting.connect(analyses.export)
exporting.connect(seen_news.export)
exporting.connect(subscriptions.export)
exporting.connect(imposed_names.export)
exporting.connect(trophies.export)
exporting.connect(attempts.export)
user_logged_in.connect(csrf.keep_token)
user_logged_in.connect(signing_in.take_guest_along)
user_logged_in.connect(let_in)
social_account_added.connect(let_in)
user_logged_out.connect(signing_out.sign_out_with_session)
pre_save.connect(club.follow_settings, Club)
pre_save.connect(names.refuse_look_alike, User)
post_save.connect(names.reserve_name, User)
post_save.connect(signing_out.sign_out_everywhere, User)
post_save.connect(subscriptions.follow_new_cookie, Device)
post_save.connect(announcing.remind_new_device, Subscription)
post_save.connect(announce_ending, SocketEnding)
pre_delete.connect(moderation_log.keep_entries, User)
pre_delete.connect(recording.remove_from_boards, Player)
post_delete.connect(duel_merging.after_leaving, Duelist)
post_delete.connect(chats.delete_with_group, Group)
post_delete.connect(membership.delete_if_empty, Membership)
post_save.connect(follow_name, Player)
for _rows in (Membership, PastMembership, Season):
    post_save.connect(follow_row, _rows)
    post_delete.connect(follow_row, _rows)
