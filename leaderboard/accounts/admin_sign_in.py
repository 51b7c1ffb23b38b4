"""Where a sign-in counts. The admin's counts only there, and any sign-in counts there for one day."""

from typing import cast

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from game import clock
from game.players.devices import stored_at
from game.players.visitor import ADMIN_ONLY
from leaderboard import limits

PASSWORD_TYPED_AT = "password_typed_at"


class AdminSignIn(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: object) -> None:
        request.user = cast(User, SimpleLazyObject(lambda: get_user(request) if _counts(request) else AnonymousUser()))


def is_for_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"


def note_password(session: SessionBase) -> None:
    session[PASSWORD_TYPED_AT] = clock.now().timestamp()


def keep_age(session: SessionBase) -> None:
    """Earlier releases noted no time, but stored a session only upon its password. Call this before storing it anew."""
    if PASSWORD_TYPED_AT not in session:
        stored = Session.objects.filter(pk=session.session_key or "").first()
        session[PASSWORD_TYPED_AT] = stored_at(stored).timestamp() if stored else 0


def _counts(request: HttpRequest) -> bool:
    session = request.session
    if not is_for_admin(request):
        # So that an operator's login stays off the boards.
        return not session.get(ADMIN_ONLY)
    if SESSION_KEY not in session:
        return False
    keep_age(session)
    age: float = clock.now().timestamp() - session[PASSWORD_TYPED_AT]
    return age < limits.ADMIN_SIGN_IN_LASTS.total_seconds()
