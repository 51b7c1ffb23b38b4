from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.db.models import Exists
from django.db.models.expressions import Combinable
from django.utils.translation import gettext as _

from game import deals, engine
from game.models import Player, Run
from game.modes import Deal, Mode, Waiting, title_of
from game.queries.runs import last_moved_in
from game.refusals import BadRequest


class NumberedMode(Mode):
    """Deals that anyone can work out from their number."""

    kind = "numbered"
    rules = tuple(engine.RULES.values())
    prunable = True

    def parse(self, text: str) -> str | None:
        with suppress(BadRequest):
            return str(deals.parse_number(text))
        return None

    def deal(self, key: str, player: Player | None) -> Deal:
        return Deal(engine.numbered_deck(int(key)))

    def title(self, key: str) -> str:
        return _("Deal %(number)s") % {"number": key}

    def public_name(self, key: str) -> int:
        return int(key)

    def page_may_time(self, key: str) -> bool:
        return True

    def may_have_waiting(self, player_id: int, now: datetime) -> Combinable:
        return Exists(Run.objects.filter(player=player_id, kind=self.kind, seq__gt=0, won_at=None, set_aside=False))

    def waiting(self, player: Player) -> Iterator[Waiting]:
        """The last game that the player moved in, if it is unfinished."""
        for deal, rules, won_at, set_aside in last_moved_in(player.pk, self.kind):
            if not (won_at or set_aside):
                text = _("Continue %(game)s") % {"game": title_of(self, deal, rules).lower()}
                yield Waiting(text, deals.address_of(deal, rules), "play")
