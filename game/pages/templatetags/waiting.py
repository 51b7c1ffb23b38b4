from django import template

from game import clock, modes
from game.models import Player
from game.pages.queries import signs_of_waiting

register = template.Library()


@register.simple_tag
def waiting_contests(player: Player | None) -> list[modes.Waiting]:
    """Without the cups, which have a list of their own."""
    contests = [mode for mode in modes.installed.values() if mode.shared_clock and mode.kind != "cup"]
    if player is None:
        return []
    rows = signs_of_waiting(player.pk, clock.now(), kinds=tuple(mode.kind for mode in contests))
    asked = [mode for signs in rows for mode, sign in zip(contests, signs, strict=True) if sign]
    return [waiting for mode in asked for waiting in mode.waiting(player)]
