"""A daily reminder, as a calendar file."""

import re
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from icalendar import Alarm, Calendar, Event
from icalendar.enums import TRANSP

from game import clock, days
from game.addresses import site_url
from game.players.middleware import VisitorRequest
from leaderboard import streaks

USUAL_TIME = "08:00"
EVENT_LENGTH = timedelta(minutes=10)
TIME_FORMATS = ["%H:%M", "%H:%M:%S", "%H.%M", "%H", "%H%M", "%Hu%M", "%I:%M%p", "%I.%M%p", "%I%p"]


class TimeField(forms.TimeField):
    def to_python(self, value: Any) -> time | None:
        return super().to_python(re.sub(r"\s", "", value or ""))


class ReminderForm(forms.Form):
    at = TimeField(
        label=_("Remind me every day at"),
        input_formats=TIME_FORMATS,
        initial=USUAL_TIME,
        widget=forms.TimeInput({"type": "time"}),
    )


@require_safe
def reminder_page(request: VisitorRequest) -> HttpResponse:
    return render(request, "leaderboard/reminder.html", {"form": ReminderForm()})


@require_safe
@never_cache
def reminder_file(request: VisitorRequest) -> HttpResponse:
    """The event has no time zone, so it rings at that hour wherever the player is."""
    form = ReminderForm({"at": request.GET.get("at", USUAL_TIME)})
    if not form.is_valid():
        return render(request, "leaderboard/reminder.html", {"form": form}, status=400)
    address, title = site_url(request, "/?day=today"), gettext("Play today’s Canfield")
    event = Event.new(
        # One for each site, so that a calendar takes a second file for a change of time.
        uid=f"reminder@{request.get_host()}",
        stamp=clock.now(),
        sequence=int(clock.now().timestamp()) // 60,
        start=datetime.combine(
            clock.now().astimezone(streaks.zone_of(request) or days.zone()).date(), form.cleaned_data["at"]
        ),
        summary=title,
        description=address,
        url=address,
        transparency=TRANSP.TRANSPARENT,
    )
    event.add("duration", EVENT_LENGTH)
    event.add("rrule", {"freq": "daily"})
    alarm = Alarm()
    for name, value in {"action": "DISPLAY", "description": title, "trigger": timedelta(0)}.items():
        alarm.add(name, value)
    event.add_component(alarm)
    calendar = Calendar({"prodid": "-//Canfield Daily//Reminder//EN", "version": "2.0"})
    calendar.add_component(event)
    headers = {"Content-Disposition": 'attachment; filename="canfield-daily.ics"'}
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers=headers)
