"""Finding one row quickly, for the queries that a crowd makes when it presses Start."""

from typing import Any, TypeVar, cast

from django.db.models import Model, QuerySet

from game.models.player import Player
from game.models.prepared import prepared
from game.refusals import NotFound

M = TypeVar("M", bound=Model)


def newest(model: type[M], **columns: str | int) -> M | None:
    """The row with the highest primary key among those whose columns have these values."""
    found = _newest(*columns.values(), model=model, columns=tuple(columns))
    return cast(M, found[0]) if found else None


def locked_player(player_id: int) -> Player:
    """The player as stored now. Their other tabs and any moderator wait for this transaction. Raises NotFound."""
    for player in _locked_player(player_id):
        return player
    raise NotFound


@prepared
def _newest(*values: object, model: type[Model], columns: tuple[str, ...]) -> QuerySet[Any]:
    return model._default_manager.filter(**dict(zip(columns, values, strict=True))).order_by("-pk")[:1]


@prepared
def _locked_player(player_id: int) -> QuerySet[Player]:
    return Player.objects.select_for_update(no_key=True).filter(pk=player_id)
