import re

from django.utils.translation import gettext_lazy as _

from game import engine
from game.contests.outages import OutageWatch
from game.duels.models import DEAL_PREFIX, Duelist
from game.models import Player
from game.modes import Deal, Mode
from game.realtime.services import Services
from game.refusals import Illegal, NotFound

_KEY = re.compile(DEAL_PREFIX + r"[A-Za-z0-9_-]{1,26}")


class DuelMode(Mode):
    kind = "duel"
    why_no_pause = _("A duel cannot be paused.")
    why_no_hints = _("There are no hints in a duel.")
    why_not_on_game_page = _("A duel is played on its own page.")
    shared_clock = True
    player_section = "duels/_player.html"

    def __init__(self, services: Services, outages: OutageWatch) -> None:
        outages.watch_while(Duelist.objects.filter(lasted_ms=None))

    def parse(self, text: str) -> str | None:
        return text if _KEY.fullmatch(text) else None

    def deal(self, key: str, player: Player | None) -> Deal:
        """The run has no time limit, since it may go on for practice. Its journal shows what came in time."""
        duelist = player and player.duelists.filter(duel__deal=key).select_related("duel").first()
        if not duelist:
            raise NotFound
        if duelist.clock_ms < 0:
            raise Illegal(_("The duel has not started yet."))
        return Deal(engine.parse_deck(duelist.duel.deck), duelist.duel.solution, duelist.clock_start)

    def title(self, key: str) -> str:
        return str(_("Duel"))
