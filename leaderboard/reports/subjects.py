"""What a visitor can report about a player or a group. It is never more than they can see elsewhere."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.crypto import salted_hmac
from django.utils.formats import date_format
from django.utils.functional import cached_property
from django.utils.text import Truncator
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from game import clock, days, modes
from game.models import Player, Run
from game.models.run import DAILY
from game.replays.templatetags.durations import as_time
from leaderboard import figures, limits, queries
from leaderboard.models import Contestant, Group, Report

Subject = Report.Subject


@dataclass(frozen=True)
class Reportable:
    subject: Report.Subject
    label: str
    player: Player | None = None
    group: Group | None = None
    run_id: int | None = None
    text: str = ""

    @cached_property
    def key(self) -> str:
        """Changes with the text. It is in the form, so it must not give a private player's name away."""
        holder = self.group or self.player
        holder_id = self.run_id or (holder and holder.pk)
        # Two members may have one name.
        member = f" of {self.player.pk}" if self.group and self.player else ""
        return salted_hmac("report", f"{self.subject} {holder_id}{member} {self.text}").hexdigest()


class _Name(NamedTuple):
    player_id: int
    in_group: str
    label: str
    is_present: bool


def of_player(player: Player, viewer: Player | None) -> dict[str, list[Reportable]]:
    """By heading."""
    name = _("This player’s name") if player.private else _("The name “%(name)s”") % {"name": player.name}
    found = {_("Name"): [Reportable(Subject.NAME, name, player, text=player.name)]}
    asked = player.pk, viewer.pk if viewer else None, days.today().isoformat(), clock.now()
    for kind in [DAILY, *(kind for kind, mode in modes.installed.items() if mode.shared_clock)]:
        for run in map(queries.ShownRun._make, queries.shown_runs(*asked, kind=kind, is_private=player.private)):
            found.setdefault(_("Results"), []).append(Reportable(Subject.RESULT, describe(run), player, run_id=run.pk))
    return found


def needs_search(group: Group) -> bool:
    return len(group.member_names()) > limits.REPORTABLE_NAMES


def of_group(group: Group, viewer: Player | None, sought: str = "") -> dict[str, list[Reportable]]:
    """By heading. A large group lists only the names that have the `sought` text in them."""
    own = [
        Reportable(Subject.GROUP_NAME, _("The name “%(name)s”") % {"name": group.name}, None, group, text=group.name)
    ]
    if group.note:
        label = _("The note “%(note)s”") % {"note": Truncator(" ".join(group.note.split())).chars(30)}
        own.append(Reportable(Subject.GROUP_NOTE, label, group=group, text=group.note))
    names = _names_in(group)
    if needs_search(group):
        wanted = sought.strip().casefold()
        names = [name for name in names if wanted and wanted in name.label.casefold()]
        # The shortest first, so that a whole name always finds itself.
        names = sorted(names, key=lambda name: len(name.label))[: limits.REPORTABLE_NAMES]
    players = Player.objects.in_bulk({name.player_id for name in names})
    members = [
        _name_in(group, player, name)
        for name in names
        if (player := players.get(name.player_id)) and player != viewer and (name.is_present or not player.banned)
    ]
    # The club's name is the site's, and so the operator's own.
    return ({} if group.is_club else {_("The group"): own}) | {_("A member’s name"): members}


def _names_in(group: Group) -> list[_Name]:
    """The members' names, and then the earlier ones that closed days and periods still show."""

    def read() -> list[_Name]:
        labels, columns = group.member_names(), ("player", "name", "player__name")
        present = {stay[:3]: labels[stay.player_id] for stay in group.roster.stays()}
        earlier = {
            *group.past_memberships.values_list(*columns),
            *Contestant.objects.filter(period__group=group).values_list(*columns).distinct(),
        }
        return [
            *(_Name(pk, name, label, is_present=True) for (pk, name, _own), label in present.items()),
            *(_Name(pk, name, name or own, is_present=False) for pk, name, own in sorted(earlier - present.keys())),
        ]

    return (
        figures.remembered((group.pk, "names"), (group.roster.stamp, days.today()), read)
        if needs_search(group)
        else read()
    )


def _name_in(group: Group, player: Player, name: _Name) -> Reportable:
    if name.in_group:
        return Reportable(Subject.MEMBER_NAME, name.label, player, group, text=name.in_group)
    return Reportable(Subject.NAME, name.label, player, text=player.name)


def describe(run: Run | queries.ShownRun) -> str:
    mode = modes.installed[run.kind]
    day = mode.day(run.deal)
    parts = [_("Daily"), date_format(day, "j M")] if day else [mode.title(run.deal), _began(run.started_at)]
    return " · ".join([*parts, as_time(run.elapsed_ms)] if run.won_at else parts)


def _began(at: datetime) -> str:
    return date_format(localtime(at), "j M H:i")
