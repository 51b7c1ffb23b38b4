"""Telling of a cup: the processes that follow it, its group's chat, and its players by push.

Of a cup for anyone with the link, the site's chat hears only the champion, and not the link, which lets anybody in.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from game import clock
from game.chat import posts
from game.contests.models import Status
from game.cups import audience, limits
from game.cups.models import Cup, Play
from game.news.sources import Item
from game.push import pushes
from game.push.models import Subscription
from game.realtime.bus import publish_on_commit
from game.refusals import StrOrPromise

# Of the bus: {"cup": id}.
CHANGED = "cup-changed"
RESULT_IS_NEWS_FOR = timedelta(hours=12)


class Announcement(NamedTuple):
    cup: Cup
    occasion: str
    text: StrOrPromise
    at: datetime
    until: datetime
    names: str = ""

    @property
    def key(self) -> str:
        return f"cup-{self.occasion}-{self.cup.key}"

    @property
    def values(self) -> dict[str, Any]:
        return {"cup": self.cup.name, "start": self.cup.starts_at, "end": self.cup.closes_at, "names": self.names}

    def post(self) -> None:
        if (group_id := self.cup.group_id) is not None or self.occasion == "ended":
            link = self.cup.get_absolute_url() if group_id else "/"
            posts.announce(self.key, self.text, self.values, link, group_id=group_id, at=self.at, until=self.until)

    def push(self, player_ids: Iterable[int]) -> None:
        item = Item(0, self.key, self.at, self.text, self.values, self.cup.get_absolute_url(), _("View"))
        pushes.push(pushes.PushKind.CUP, (item._replace(player_id=pk) for pk in player_ids), until=self.until)


def changed(cup: Cup) -> None:
    publish_on_commit(CHANGED, {"cup": cup.pk})


def tell_of_new(cup: Cup) -> None:
    news = _invitation(cup)
    news.post()
    news.push((audience.admitted_to(cup) or set()) - {None if cup.follows_id else cup.organiser_id})
    for reminder in _reminders(cup)[:1]:
        reminder.post()


def remind(cup: Cup, player_id: int) -> None:
    for reminder in _reminders(cup):
        reminder.push([player_id])


def remind_new_device(instance: Subscription, created: bool, **_: object) -> None:
    """Receives `post_save`, for a player who turns push on after entering."""
    if created:
        player_id = instance.device.player_id
        entered = Cup.objects.filter(due_at__isnull=False, entries__player=player_id, entries__removed=False)
        for cup in entered.exclude(rounds__plays__player=player_id):
            remind(cup, player_id)


def stop_reminding(cup: Cup, player_id: int) -> None:
    for reminder in _reminders(cup, past_too=True):
        pushes.withdraw(pushes.PushKind.CUP, reminder.key, player_id)


def withdraw(cup: Cup) -> None:
    for announcement in (_invitation(cup), *_reminders(cup, past_too=True)):
        posts.withdraw(announcement.key)
        pushes.withdraw(pushes.PushKind.CUP, announcement.key)


def tell_of_champions(cup: Cup) -> None:
    champions = dict(cup.entries.filter(champion=True).order_by("pk").values_list("player", "player__name"))
    if not champions:
        return
    in_group, now = audience.names_in(cup), clock.now()
    names = ", ".join(in_group.get(player_id, name) for player_id, name in champions.items())
    text = _("%(names)s won %(cup)s.") if len(champions) == 1 else _("%(names)s share the title of %(cup)s.")
    if Play.objects.filter(round__cup=cup, status=Status.HELD).exists():
        text = _("%(cup)s is over. A result is held for review, so the standings may still change.")
    news = Announcement(cup, "ended", text, now, now + RESULT_IS_NEWS_FOR, names)
    news.post()
    if cup.is_open:
        news.push(cup.entries.filter(removed=False).values_list("player", flat=True))


def _invitation(cup: Cup) -> Announcement:
    text = _("A cup is coming: %(cup)s, on %(start)s. Enter before it starts.")
    return Announcement(cup, "new", text, clock.now(), cup.starts_at)


def _reminders(cup: Cup, *, past_too: bool = False) -> list[Announcement]:
    if cup.is_open:
        opened = _("%(cup)s has started. Play your rounds before %(end)s.")
        closing = _("%(cup)s closes on %(end)s, and you have not played yet.")
        reminders = [
            Announcement(cup, "start", opened, cup.starts_at, cup.closes_at),
            Announcement(cup, "closing", closing, cup.closes_at - limits.LAST_CALL, cup.closes_at),
        ]
    else:
        text = _("%(cup)s starts in 10 minutes.")
        reminders = [Announcement(cup, "start", text, cup.starts_at - limits.REMINDER, cup.starts_at)]
    return [reminder for reminder in reminders if past_too or reminder.at > clock.now()]
