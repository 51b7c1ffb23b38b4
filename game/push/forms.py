"""What a browser sends when it subscribes."""

import re
from datetime import time
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from game.outbox import hosts
from game.push import keys
from game.push.models import PushKind, Subscription
from game.push.way import KNOWN_HOSTS
from game.zone_names import zone_named


class TimeField(forms.TimeField):
    input_formats = ["%H:%M", "%H:%M:%S", "%H.%M", "%H", "%H%M", "%Hu%M", "%I:%M%p", "%I.%M%p", "%I%p"]

    def to_python(self, value: Any) -> time | None:
        return super().to_python(re.sub(r"\s", "", value or ""))


class ZoneField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        if (name := zone_named(typed) if typed else "") is None:
            raise forms.ValidationError(_("Write a time zone such as Europe/Amsterdam."))
        return name


class _Keys(msgspec.Struct):
    p256dh: str
    auth: str


class _FromBrowser(msgspec.Struct):
    endpoint: str
    keys: _Keys


class SubscriptionForm(forms.Form):
    subscription = forms.CharField()
    at = TimeField()
    zone = ZoneField()
    off = forms.MultipleChoiceField(choices=PushKind.choices, required=False)

    def clean_subscription(self) -> dict[str, Any]:
        try:
            sent = msgspec.json.decode(self.cleaned_data["subscription"], type=_FromBrowser)
            checked = keys.checked(sent.keys.p256dh, sent.keys.auth)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise forms.ValidationError(_("That is not a browser’s subscription.")) from None
        if not hosts.allowed(sent.endpoint, KNOWN_HOSTS):
            raise forms.ValidationError(_("This site does not know your browser’s push service."))
        return {"address": sent.endpoint, "keys": checked}

    def wanted(self) -> Subscription:
        data = self.cleaned_data
        return Subscription(**data["subscription"], remind_at=data["at"], zone=data["zone"], off=sorted({*data["off"]}))
