"""Storing reports, and keeping them through a merge and in a download."""

from contextlib import suppress
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game.models import Player
from game.players.visitor import Visitor
from game.refusals import RateLimited
from leaderboard import limits
from leaderboard.models import Report
from leaderboard.reports.subjects import Reportable

TOO_MANY = _("You have sent many reports. Give the moderators some time to read them.")


def file_report(visitor: Visitor, about: Reportable, comment: str) -> None:
    """Safe to repeat. What was upheld can be reported again if it comes back. Raises RateLimited."""
    reporter = visitor.ensure_player()
    earlier = reporter.reports_made.filter(key=about.key).exclude(state=Report.State.UPHELD)
    if earlier.exists():
        if comment:
            earlier.filter(state=Report.State.OPEN).update(comment=comment)
        return
    if reporter.reports_made.filter(state=Report.State.OPEN).count() >= limits.OPEN_REPORTS_PER_PLAYER:
        raise RateLimited(TOO_MANY)
    limits.REPORTS_PER_PLAYER.spend(reporter.pk, TOO_MANY)
    limits.REPORTS_PER_ADDRESS.spend(visitor.address, TOO_MANY)
    fields = {field: getattr(about, field) for field in ("subject", "player", "group", "run_id", "text", "key")}
    # The same report came in twice at once, or what it is about has just gone.
    with suppress(IntegrityError), transaction.atomic():
        Report.objects.create(reporter=reporter, comment=comment, **fields)


def merge(guest: Player, account: Player, **_: Any) -> None:
    """The guest's own name goes with the guest, and so do the reports of it."""
    is_open = Q(state=Report.State.OPEN)
    guest.reports_made.filter(is_open, key__in=account.reports_made.filter(is_open).values("key")).delete()
    guest.reports_made.update(reporter=account)
    guest.reports_about.exclude(subject=Report.Subject.NAME).update(player=account)


def export(player: Player, **_: Any) -> dict[str, Any]:
    """Nothing in it says who reported the player: no comment, and no time."""
    return {
        "reports_made": list(player.reports_made.order_by("id").values("subject", "comment", "made_at", "state")),
        "reports_about_you": [
            {
                "subject": report.subject,
                "text": report.text,
                "run": report.run and report.run.key,
                "state": report.state,
            }
            for report in player.reports_about.select_related("run").order_by("id")
        ],
    }
