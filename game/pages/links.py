"""What an address of the game page asks for: `?deal=`, `?day=`, `?rules=` and `?beat=`."""

from typing import Any, NamedTuple

from django.http import QueryDict

from game.deals import parse_day
from game.models import Run
from game.modes import Mode
from game.pages.offers import asked_game
from game.refusals import Refusal
from game.replays import sharing


class GameLink(NamedTuple):
    game: tuple[Mode, str, str] | None = None
    to_beat: Run | None = None
    problem: str | None = None

    def preview(self) -> dict[str, Any]:
        """For the page's template."""
        assert self.game
        mode, key, rules = self.game
        linked = {"kind": mode.kind, "deal": mode.public_name(key), "rules": rules}
        time = self.to_beat and {"deal": linked["deal"], "rules": rules, "run": self.to_beat.key}
        return {"linked": linked, "to_beat": self.to_beat, "linked_time": time}


def read_link(query: QueryDict) -> GameLink:
    try:
        typed = query.get("deal") or (query.get("day") and parse_day(str(query["day"])).isoformat())
        if not typed:
            return GameLink()
        _mode, key, rules = game = asked_game(typed, query.get("rules"))
    except Refusal as refusal:
        return GameLink(problem=str(refusal))
    if not (shared := query.get("beat")):
        return GameLink(game)
    run = sharing.shared_run(shared, deal=key, rules=rules)
    return GameLink(game, run, None if run else str(sharing.NOT_SHARED))
