"""The site's settings, as an operator gives them at the start and later."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game import days
from game.club import zones
from game.club.models import NAME_CHARACTERS, Club, Week
from game.players.visitor import Visitor
from game.zone_names import known_zones
from leaderboard import names
from leaderboard.accounts.forms import PASSWORD_HELP
from leaderboard.text.characters import clean_text
from leaderboard.widgets import LongSelect

ENTRIES = {
    "closed": _("Closed: by invitation"),
    "approved": _("Closed, with my approval"),
    "sign-on": _("Closed: anyone with single sign-on, and nobody else"),
    "open": _("Open to anyone"),
}


def _entry_choices() -> list[tuple[str, Any]]:
    return [choice for choice in ENTRIES.items() if choice[0] != "sign-on" or settings.CANFIELD_OIDC_URL]


def _zone_choices() -> list[tuple[str, str]]:
    known = {name for name in known_zones() if "/" in name} | {"UTC", days.calendar().eras[-1].zone.key}
    return [(name, name.replace("_", " ")) for name in sorted(known)]


class _SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(
        label=_("Name of the club"), max_length=NAME_CHARACTERS, widget=forms.TextInput({"dir": "auto"})
    )
    zone = forms.ChoiceField(
        label=_("Time zone"), choices=_zone_choices, widget=LongSelect, help_text=_("A new deal comes at midnight.")
    )
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, help_text=Club._meta.get_field("language").help_text
    )
    entry = forms.ChoiceField(label=_("Who can play"), choices=_entry_choices, widget=forms.RadioSelect)

    class Meta:
        model = Club
        fields = ["name", "zone", "language", "entry"]

    def __init__(self, site: Club, data: Any, **initial: Any) -> None:
        entry = ("approved" if site.needs_approval else "closed") if site.invitation_only else "open"
        stored = {"zone": days.calendar().eras[-1].zone.key, "entry": "sign-on" if site.admits_by_sign_on else entry}
        super().__init__(data, instance=site, initial=stored | initial)

    def clean_name(self) -> str:
        if name := " ".join(clean_text(self.cleaned_data["name"], NAME_CHARACTERS).split()):
            return name
        raise forms.ValidationError(self.fields["name"].error_messages["required"])

    @transaction.atomic
    def store(self) -> None:
        entry = self.cleaned_data["entry"]
        self.instance.invitation_only, self.instance.needs_approval = entry != "open", entry == "approved"
        self.instance.by_sign_on = entry == "sign-on"
        self.save()
        if "zone" in self.changed_data:
            zones.choose(ZoneInfo(self.cleaned_data["zone"]))


class SetUpForm(_SiteForm):
    own_name = forms.CharField(
        label=_("Your name"),
        help_text=_("You play under it, and sign in with it."),
        widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=PASSWORD_HELP,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        validators=[validate_password],
    )

    def __init__(self, site: Club, data: Any, visitor: Visitor, **initial: Any) -> None:
        own_name = "" if visitor.has_made_up_name else visitor.name
        super().__init__(site, data, name="", entry="closed", own_name=own_name, **initial)
        self.account = visitor.user
        if self.account:
            del self.fields["own_name"], self.fields["password"]

    def clean_own_name(self) -> str:
        name = names.fit_name(self.cleaned_data["own_name"], for_staff=True)
        if names.is_taken(name):
            raise forms.ValidationError(
                _("An account has that name. If it is yours, sign in and open this link again.")
            )
        return name


class SiteSettingsForm(_SiteForm):
    class Meta:
        model = Club
        fields = ["name", "notice", "entry", "week", "zone", "language", "contact", "privacy"]
        widgets = {"week": forms.RadioSelect, "privacy": forms.Textarea({"rows": 4})}
        help_texts = {"week": _("From tomorrow's deal on. Monday is the easiest day, and Friday is light too.")}

    def __init__(self, site: Club, data: Any, *, has_club: bool) -> None:
        super().__init__(site, data)
        if has_club:  # Its organisers have the notice among their chores.
            del self.fields["notice"]
        if site.week != Week.RISING:
            week: Any = self.fields["week"]
            week.choices = [choice for choice in Week.choices if choice[0] != Week.RISING]
