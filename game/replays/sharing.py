"""Offering a won numbered deal to others as a time to beat. Whoever has the link may race its ghost and watch it."""

from string import punctuation

from django.utils.translation import gettext_lazy as _

from game.models import Run
from game.numbered import NumberedMode
from game.refusals import Illegal, NotFound
from game.replays.access import Audience, audience_of
from game.runs.finding import find_run

NOT_SHARED = _("The time that this link asks you to beat is not shared any more. You can still play the deal.")


def can_be_shared(run: Run) -> bool:
    return run.kind == NumberedMode.kind and run.won_at is not None


def set_shared(run: Run, shared: bool) -> None:
    if not can_be_shared(run):
        raise Illegal(_("Only a numbered deal that you have won can be shared as a time to beat."))
    if shared and run.player.banned:
        raise Illegal(_("A moderator has barred you from the boards, so you cannot share a time."))
    Run.objects.filter(pk=run.pk).update(shared=shared)


def link_to(run: Run) -> str:
    return f"/?deal={run.deal}&beat={run.key}"


def shared_run(typed_key: str, deal: str) -> Run | None:
    """A link may have picked up the full stop of the sentence that held it."""
    try:
        run = find_run(typed_key.strip(punctuation + " ").lower())
    except NotFound:
        return None
    return run if run.shared and run.deal == deal and audience_of(run) == Audience.EVERYONE else None
