"""The page for notifications, and a daily reminder as a calendar file."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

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
from game.push import subscriptions
from game.push.forms import TimeField, ZoneField
from game.push.models import PushKind
from leaderboard import streaks

USUAL_TIME = "08:00"
EVENT_LENGTH = timedelta(minutes=10)
# The file lists the zone's changes of summer time for so long.
ZONE_SPAN = timedelta(days=3650)


class ReminderForm(forms.Form):
    at = TimeField(
        label=_("Remind me every day at"),
        initial=USUAL_TIME,
        widget=forms.TimeInput({"type": "time"}),
    )
    zone = ZoneField(required=False)


@require_safe
@never_cache
def reminder_page(request: VisitorRequest) -> HttpResponse:
    return _page(request, ReminderForm())


@require_safe
@never_cache
def reminder_file(request: VisitorRequest) -> HttpResponse:
    """The event names its zone, since some calendars take a time without one for UTC."""
    form = ReminderForm({"at": request.GET.get("at", USUAL_TIME), "zone": request.GET.get("zone")})
    if not form.is_valid():
        return _page(request, form)
    named = form.cleaned_data["zone"]
    zone = ZoneInfo(named) if named else streaks.zone_of(request) or days.zone()
    today = clock.now().astimezone(zone).date()
    address, title = site_url(request, "/?day=today"), gettext("Play today’s Canfield")
    event = Event.new(
        # One for each site, so that a calendar takes a second file for a change of time.
        uid=f"reminder@{request.get_host()}",
        stamp=clock.now(),
        sequence=int(clock.now().timestamp()) // 60,
        start=datetime.combine(today, form.cleaned_data["at"], zone),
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
    calendar.add_missing_timezones(today - timedelta(days=1), today + ZONE_SPAN)
    headers = {"Content-Disposition": 'attachment; filename="canfield-daily.ics"'}
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8", headers=headers)


def _page(request: VisitorRequest, form: ReminderForm) -> HttpResponse:
    context = {"form": form, "subscription": subscriptions.of(request.visitor), "kinds": PushKind.choices}
    return render(request, "leaderboard/reminder.html", context, status=400 if form.errors else 200)
