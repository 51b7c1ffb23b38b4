from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game import clock, days, groups
from game.cups import limits
from game.cups.models import Cup
from game.models import Player
from game.zone_names import zone_named

OFFERED_MINUTES = (5, 10, 15, 30)
OFFERED_DAYS = (1, 2, 3, 5, 7, 14)
USUAL_TOP = 8


class CupForm(forms.Form):
    """For the page and the API alike. The API takes any number within the limits, where the page offers a few."""

    name = forms.CharField(label=_("Name of the cup"), max_length=200, strip=False)
    starts = forms.CharField(label=_("Start"), max_length=64, widget=forms.DateTimeInput({"type": "datetime-local"}))
    zone = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)
    days = forms.IntegerField(
        label=_("How it is played"), required=False, min_value=0, max_value=limits.MOST_DAYS, widget=forms.Select
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), initial=3, min_value=1, max_value=limits.MOST_ROUNDS, widget=forms.Select
    )
    minutes = forms.IntegerField(
        label=_("Time limit for a round"), initial=10, min_value=1, max_value=limits.MOST_MINUTES, widget=forms.Select
    )
    audience = forms.ChoiceField(label=_("Who may enter"), required=False)
    top = forms.IntegerField(
        label=_("How many of the top"), required=False, initial=USUAL_TOP, min_value=2, max_value=limits.MOST_ENTRANTS
    )
    weekly = forms.BooleanField(label=_("Repeat every week"), required=False)

    def __init__(self, data: Any, player: Player | None, **options: Any) -> None:
        super().__init__(data, **options)
        self._offer("rounds", {count: str(count) for count in range(1, limits.MOST_ROUNDS + 1)})
        self._offer("minutes", {count: gettext("%(count)d minutes") % {"count": count} for count in OFFERED_MINUTES})
        self._offer("days", {0: gettext("Live: all play together")} | {count: _within(count) for count in OFFERED_DAYS})
        own = groups.directory.groups_of(player) if player else {}
        choices = {str(group_id): name for group_id, name in own.items()}
        choices["link"] = gettext("Anyone with the link")
        for group_id, season_id, title in groups.directory.seasons_of(own) if own else ():
            names = {"group": own[group_id], "season": title}
            choices[f"{group_id}-{season_id}"] = gettext("The top of %(group)s, %(season)s") % names
        self.fields["audience"].choices = list(choices.items())  # type: ignore[attr-defined]

    def clean_name(self) -> str:
        return groups.directory.fit_name(self.cleaned_data["name"])

    def clean_zone(self) -> ZoneInfo:
        if name := zone_named(self.cleaned_data["zone"] or days.zone().key):
            return ZoneInfo(name)
        raise ValidationError(gettext("That is no time zone. An example is Europe/Amsterdam."))

    def clean(self) -> None:
        typed = self.cleaned_data
        if typed.get("weekly") and (typed.get("days") or 0) >= 7:
            self.add_error("weekly", gettext("A weekly cup must be over before the next starts. Choose fewer days."))
        if "-" in typed.get("audience", "") and not typed.get("top") and "top" not in self.errors:
            self.add_error("top", gettext("Say how many may enter."))
        if "starts" in typed and "zone" in typed:
            try:
                typed["starts"] = _start(typed["starts"], typed["zone"])
            except ValidationError as error:
                self.add_error("starts", error)

    def cup(self) -> Cup:
        typed = self.cleaned_data
        group_id, _dash, season_id = typed["audience"].removeprefix("link").partition("-")
        return Cup(
            name=typed["name"],
            starts_at=typed["starts"],
            zone=typed["zone"].key,
            round_count=typed["rounds"],
            minutes=typed["minutes"],
            days=typed["days"] or 0,
            weekly=typed["weekly"],
            group_id=int(group_id) if group_id else None,
            season_id=int(season_id) if season_id else None,
            top=typed["top"] if season_id else None,
        )

    def _offer(self, field: str, choices: dict[int, str]) -> None:
        self.fields[field].widget.choices = list(choices.items())


def _within(count: int) -> str:
    words = ngettext("Open: each plays within %(count)d day", "Open: each plays within %(count)d days", count)
    return words % {"count": count}


def _start(typed: str, zone: ZoneInfo) -> datetime:
    """A time without an offset is in `zone`."""
    try:
        start = parse_datetime(typed)
        start = start and start.replace(tzinfo=start.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        start = None
    if start is None:
        raise ValidationError(gettext("Give a date and a time, such as 2027-03-05T20:00+01:00."))
    if not clock.now() < start <= clock.now() + limits.FURTHEST_AHEAD:
        raise ValidationError(gettext("Choose a start that is still to come, within a year."))
    return start
