from allauth.account import admin as allauth_admin  # noqa: F401
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User

from game.contests.admin import ExistingRowsAdmin

admin.site.unregister([User, EmailAddress])


@admin.register(User)
class AccountAdmin(ExistingRowsAdmin, UserAdmin):  # type: ignore[type-arg]
    """For appointing moderators. A name is changed on its player, so that the boards follow."""

    list_display = ["username", "is_staff", "date_joined"]
    readonly_fields = ["username", "email", "date_joined", "last_login"]
    fieldsets = [(None, {"fields": [*readonly_fields, "is_staff", "is_superuser", "groups", "user_permissions"]})]
