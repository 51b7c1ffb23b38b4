"""The site's half: /api/doctor/. Anyone may learn how their own request arrived; the rest takes the secret key."""

import shutil
from contextlib import suppress
from datetime import datetime

import msgspec
from django.conf import settings
from django.core import mail, signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from canfield_site.operations import time_zone
from canfield_site.operations.backups.record import last_backup
from game import clock, days
from game.addresses import site_url
from game.chat import posts
from game.chat.models import SITE, connected
from game.club.models import club_of
from game.push.models import Subscription

TOKEN_SECONDS = 3600


class Deliveries(msgspec.Struct, frozen=True):
    """How chat posts and pushes fare. It holds no address."""

    has_chat: bool = False
    chat_trouble: str = ""
    chat_origin: str = ""
    failing_group_chats: int = 0
    failing_pushes: int = 0


class Inside(msgspec.Struct):
    # By the folder's variable.
    free_bytes: dict[str, int]
    sends_mail: bool
    mail_error: str | None
    last_backup: datetime | None
    deliveries: Deliveries = Deliveries()
    # Empty without single sign-on.
    sign_on_callback: str = ""
    sign_on_trouble: str | None = None


class Diagnosis(msgspec.Struct):
    now: datetime
    time_zone: str
    public_url: str
    invitation_only: bool
    port: int
    client: str
    has_forwarded_for: bool
    trusts_proxy: bool
    inside: Inside | None
    # In words: the zone with a change that is to come, and a setting that disagrees.
    days: str = ""
    zone_disagreement: str = ""


def new_token() -> str:
    return signing.dumps("", salt=__name__)


@csrf_exempt
@require_http_methods(["GET", "POST"])
@never_cache
def report(request: HttpRequest) -> HttpResponse:
    inside = None
    if request.method == "POST":
        with suppress(signing.BadSignature):
            signing.loads(request.POST.get("token", ""), salt=__name__, max_age=TOKEN_SECONDS)
            inside = Inside(
                _free_bytes(), settings.CANFIELD_SENDS_MAIL, _mail_error(), last_backup(), read_deliveries()
            )
            if settings.CANFIELD_OIDC_URL:
                from leaderboard.accounts.sso import checking

                inside.sign_on_callback = site_url(request, reverse("openid_connect_callback"))
                inside.sign_on_trouble = checking.trouble()
    found = Diagnosis(
        now=clock.now(),
        time_zone=days.zone().key,
        public_url=settings.CANFIELD_PUBLIC_URL,
        invitation_only=club_of(request).invitation_only,
        port=int(request.META["SERVER_PORT"]),
        client=request.META.get("REMOTE_ADDR", ""),
        has_forwarded_for="X-Forwarded-For" in request.headers,
        # `with_forwarded_headers` leaves no port.
        trusts_proxy=request.META.get("REMOTE_PORT") == 0,
        inside=inside,
        days=time_zone.describe(),
        zone_disagreement=time_zone.disagreement(),
    )
    return HttpResponse(msgspec.json.encode(found), "application/json")


def _free_bytes() -> dict[str, int]:
    folders = {"CANFIELD_DATA_DIR": settings.DATA_DIR, "CANFIELD_BACKUP_DIR": settings.CANFIELD_BACKUP_DIR}
    return {name: shutil.disk_usage(folder).free for name, folder in folders.items() if folder and folder.is_dir()}


def read_deliveries() -> Deliveries:
    chat = connected().filter(group_id=SITE).first()
    with translation.override("en"):
        return Deliveries(
            has_chat=chat is not None,
            chat_trouble=chat.trouble if chat else "",
            chat_origin=posts.origin_for(chat) if chat else "",
            failing_group_chats=connected().exclude(group_id=SITE).exclude(failure="").count(),
            failing_pushes=Subscription.objects.exclude(failure="").count(),
        )


def _mail_error() -> str | None:
    """Connects and signs in, but sends nothing."""
    try:
        if settings.CANFIELD_SENDS_MAIL:
            with mail.get_connection():
                pass
    except OSError as error:
        return str(error)
    return None
