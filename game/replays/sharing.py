"""Sharing a run by link. Whoever has the link may watch it, and race the ghost of a won numbered deal."""

from string import punctuation

from django.utils.translation import gettext_lazy as _

from game import deals, modes
from game.models import Run
from game.numbered import NumberedMode
from game.refusals import Illegal, NotFound
from game.replays.access import Audience, audience_of
from game.runs.finding import find_run

NOT_SHARED = _("The time that this link asks you to beat is not shared any more. You can still play the deal.")


def is_time_to_beat(run: Run) -> bool:
    return run.kind == NumberedMode.kind and run.won_at is not None


def share_time(run: Run) -> None:
    if not is_time_to_beat(run):
        raise Illegal(_("Only a numbered deal that you have won can be shared as a time to beat."))
    share(run)


def share(run: Run) -> None:
    if modes.of(run).is_secret(run.deal):
        raise Illegal(_("Others may still play these cards. You can share this replay once the deal is no secret."))
    if run.player.banned:
        raise Illegal(_("A moderator has barred you from the boards, so you cannot share a game."))
    Run.objects.filter(pk=run.pk).update(shared=True)


def unshare(run: Run) -> None:
    Run.objects.filter(pk=run.pk).update(shared=False)


def link_to(run: Run) -> str:
    return f"{deals.address_of(run.deal, run.rules)}&beat={run.key}"


def shared_run(typed_key: str, deal: str, rules: str) -> Run | None:
    """A link may have picked up the full stop of the sentence that held it."""
    try:
        run = find_run(typed_key.strip(punctuation + " ").lower())
    except NotFound:
        return None
    is_offered = run.shared and (run.deal, run.rules) == (deal, rules) and is_time_to_beat(run)
    return run if is_offered and audience_of(run) == Audience.EVERYONE else None
