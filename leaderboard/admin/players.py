from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from game.club import members
from game.club.admin import LINKS_RENEWED
from game.club.models import current_club
from game.contests.admin import ExistingRowsAdmin
from game.models import Player
from leaderboard import moderation, names
from leaderboard.accounts import imposed_names

STILL_OPEN = _("The site is open to all, so putting someone out takes effect only once it is by invitation.")


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(label=_("Name"), help_text=_("An account signs in with its name."))
    banned = forms.BooleanField(
        label=_("Banned"),
        required=False,
        help_text=_("A banned player appears on no board, and has no access while the site is by invitation."),
    )
    put_out = forms.BooleanField(
        label=_("Put out"),
        required=False,
        help_text=_("No access while the site is by invitation. Their results stay on the boards."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["put_out"] = members.is_put_out(self.instance)

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        return typed if typed == self.instance.name else names.free_name(typed, self.instance.user_id)


@admin.register(Player)
class PlayerAdmin(ExistingRowsAdmin):
    form = PlayerForm
    readonly_fields = ["is_put_out", "has_account", "created_at", "results"]
    list_display = ["name", "has_account", "banned", "is_put_out", "created_at", "results"]
    list_select_related = ["expulsion"]
    list_filter = ["banned"]
    search_fields = ["name"]
    actions = ["ban", "lift_ban", "put_out", "let_back_in"]

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        put_out = "put_out" if self.has_change_permission(request, obj) else "is_put_out"
        return ["name", "banned", put_out, "has_account", "created_at", "results"]

    @admin.display(description=_("account"), boolean=True)
    def has_account(self, player: Player) -> bool:
        return not player.is_guest

    @admin.display(description=_("Put out"), boolean=True)
    def is_put_out(self, player: Player) -> bool:
        return hasattr(player, "expulsion")

    @admin.display(description=_("results"))
    def results(self, player: Player) -> str:
        address = reverse("admin:leaderboard_result_changelist", query={"run__player": player.pk})
        return format_html('<a href="{}">{}</a>', address, _("results"))

    @admin.action(description=_("Ban the selected players"), permissions=["change"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players, True)

    @admin.action(description=_("Lift the ban of the selected players"), permissions=["change"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players, False)

    @admin.action(description=_("Put the selected players out of the site"), permissions=["change"])
    def put_out(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_put_out(request, players, True)

    @admin.action(description=_("Let the selected players back in"), permissions=["change"])
    def let_back_in(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_put_out(request, players, False)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        if "name" in form.changed_data:
            names.rename(obj, obj.name)
            imposed_names.record(obj, form.initial["name"])
        if "banned" in form.changed_data:
            moderation.set_banned(obj, obj.banned)
        if "put_out" in form.changed_data:
            (members.put_out if form.cleaned_data["put_out"] else members.let_back_in)(obj)
        for field in {"banned", "put_out"}.intersection(form.changed_data):
            if form.cleaned_data[field]:
                self._tell_of_access(request, is_ban=field == "banned")

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        player = form.instance
        done = {"name": f"Renamed from {form.initial['name']} to {player.name}.", "banned": _ban_note(player.banned)}
        done["put_out"] = _put_out_note(form.cleaned_data["put_out"])
        return " ".join(done[field] for field in form.changed_data)

    @transaction.atomic
    def change_ban(self, request: HttpRequest, player: Player, banned: bool) -> None:
        moderation.set_banned(player, banned)
        self.log_change(request, player, _ban_note(banned))
        if banned:
            self._tell_of_access(request, is_ban=True)

    @transaction.atomic
    def replace_name(self, request: HttpRequest, player: Player) -> None:
        self.log_change(request, player, imposed_names.replace(player))

    def _set_banned(self, request: HttpRequest, players: QuerySet[Player], banned: bool) -> None:
        changing = list(players.exclude(banned=banned))
        for player in changing:
            self.change_ban(request, player, banned)
        self.message_user(request, _("Players changed: %(count)d.") % {"count": len(changing)})

    def _set_put_out(self, request: HttpRequest, players: QuerySet[Player], put_out: bool) -> None:
        changing = list(players.filter(expulsion__isnull=put_out))
        for player in changing:
            with transaction.atomic():
                (members.put_out if put_out else members.let_back_in)(player)
                self.log_change(request, player, _put_out_note(put_out))
        self.message_user(request, _("Players changed: %(count)d.") % {"count": len(changing)})
        if changing and put_out:
            self._tell_of_access(request, is_ban=False)

    def _tell_of_access(self, request: HttpRequest, *, is_ban: bool) -> None:
        """Once for each request, however many players it shuts out."""
        is_closed = current_club().invitation_only
        if (is_closed or not is_ban) and not hasattr(request, "told_of_access"):
            cast(Any, request).told_of_access = True
            self.message_user(request, LINKS_RENEWED if is_closed else STILL_OPEN, messages.WARNING)


def _ban_note(banned: bool) -> str:
    return "Banned." if banned else "Ban lifted."


def _put_out_note(put_out: bool) -> str:
    return "Put out." if put_out else "Let back in."
