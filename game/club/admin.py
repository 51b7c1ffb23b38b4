from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.addresses import site_url
from game.club import members
from game.club.models import Club, new_invitation
from game.contests.admin import ExistingRowsAdmin
from game.realtime.bus import publish_on_commit

LINKS_RENEWED = _(
    "The site and all its groups have new invitation links, so that nobody who is banned or put out comes back by an "
    "old one."
)


class ClubForm(forms.ModelForm):  # type: ignore[type-arg]
    link = forms.CharField(
        label=_("Invitation link"),
        required=False,
        widget=forms.TextInput({"readonly": True, "class": "vLargeTextField"}),
    )
    renew = forms.BooleanField(label=_("Make a new link, so that this one stops working"), required=False)

    class Meta:
        widgets = {name: forms.TextInput({"class": "vLargeTextField"}) for name in ("notice", "contact")}


@admin.register(Club)
class ClubAdmin(ExistingRowsAdmin):
    form = ClubForm
    fields = ["name", "notice", "contact", "privacy", "invitation_only", "link", "renew"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one row, so no list."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        return redirect("admin:club_club_change", Club.objects.get_or_create(id=1)[0].pk)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.has_change_permission(request)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *others: Any, **options: Any) -> Any:
        path = reverse("accept-invitation", args=[context["original"].invitation])
        context["adminform"].form.initial["link"] = site_url(request, path)
        return super().render_change_form(request, context, *others, **options)

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        if form.cleaned_data["renew"]:
            obj.invitation = new_invitation()
        obj.save()
        if obj.invitation_only and "invitation_only" in form.changed_data:
            publish_on_commit(members.ADMISSION_TOPIC, {})
            if members.has_shut_out_players():
                members.renew_invitations()
                self.message_user(request, LINKS_RENEWED, messages.WARNING)
