"""Checking a name and a password. Every sign-in form comes through here, so all of them share its limits."""

from typing import Any, cast

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.players.middleware import VisitorRequest
from leaderboard import limits, names
from leaderboard.accounts import imposed_names

TOO_MANY_TRIES = _("There have been too many tries at a password. Wait some minutes and try again.")


class NameBackend(ModelBackend):
    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **kwargs: Any
    ) -> User | None:
        if username is None or password is None:
            return None
        if hasattr(request, "visitor"):
            address, key = cast(VisitorRequest, request).visitor.address, names.name_key(username)
            limits.SIGN_INS_PER_ADDRESS.spend(address, TOO_MANY_TRIES)
            limits.SIGN_INS_PER_NAME_AND_ADDRESS.spend(f"{address} {key}", TOO_MANY_TRIES)
            limits.SIGN_INS_PER_NAME.spend(key, TOO_MANY_TRIES)
        account = names.account_named(username)
        # Someone whom a moderator renamed knows only their former name.
        formerly = [user.username for user in imposed_names.former_holders(username)]
        for name in [account.username if account else username, *formerly]:
            if user := super().authenticate(request, name, password):
                return user
        return None
