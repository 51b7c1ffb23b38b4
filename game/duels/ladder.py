"""The eight bots. How far a player has got follows from their wins, so moderation and merging need not keep it."""

from typing import NamedTuple

from django.templatetags.static import static
from django.utils.translation import gettext as _

from game.duels import queries
from game.duels.models import Duel, DuelOutcome, DuelResult, Opponent, Unrated


class Rung(NamedTuple):
    level: int
    name: str
    # It sets the pace, and is what a duel stores of its bot.
    rating: int

    @property
    def label(self) -> str:
        return _("%(name)s (bot)") % {"name": self.name}

    @property
    def face(self) -> str:
        return f"{static('duels/art/bots.svg')}#level-{self.level}"


RUNGS = (
    Rung(1, "Pip", 500),
    Rung(2, "Dot", 800),
    Rung(3, "Bolt", 1050),
    Rung(4, "Tinker", 1300),
    Rung(5, "Juno", 1550),
    Rung(6, "Vega", 1800),
    Rung(7, "Baron", 2100),
    Rung(8, "Regina", 2400),
)


def rung_of(rating: int | None) -> Rung:
    """Before version 1.2 a bot could have any rating. It stands for the strongest rung that it was a match for."""
    return RUNGS[max(levels_up_to(rating) - 1, 0)]


def levels_up_to(rating: int | None) -> int:
    return sum(rung.rating <= (rating or 0) for rung in RUNGS)


def beaten_by(player_id: int) -> int:
    """The highest level, or 0."""
    return max((levels_up_to(rating) for (rating,) in queries.ratings_of_bots_beaten(player_id)), default=0)


def next_after(beaten: int) -> Rung:
    return RUNGS[min(beaten, len(RUNGS) - 1)]


def for_searcher(player_id: int) -> Rung:
    """The next one to beat, or after a loss to a bot the one below that bot."""
    following = next_after(beaten_by(player_id))
    outcomes = DuelOutcome.objects.filter(player=player_id).order_by("pk")
    against, result, rating = (
        outcomes.values_list("against", "result", "duelist__duel__bot_rating").last() or [None] * 3
    )
    if against == Opponent.BOT and result == DuelResult.LOST:
        return min(following, RUNGS[max(rung_of(rating).level - 2, 0)])
    return following


def was_chosen(duel: Duel) -> bool:
    """The player asked for this bot. Their run is then no recording, since that could move their rating later."""
    return duel.unrated == Unrated.BOT


def describe(duel: Duel, *, is_beaten: bool) -> dict[str, object]:
    rung = rung_of(duel.bot_rating)
    opened = next_after(rung.level) if is_beaten and rung != RUNGS[-1] else None
    return {"level": rung.level, "face": rung.face, "chosen": was_chosen(duel), "opens": opened and opened.label}
