"""A player's rating is what their rated outcomes make of a newcomer's, taken in order."""

from collections.abc import Collection

from game.duels.models import DuelOutcome, DuelResult, Rating, RatingRecount
from game.ratings import after_match

DRIFT = 12.0
# Moves wait meanwhile, so a longer history takes several transactions.
OUTCOMES_PER_STEP = 100

LEADS = {DuelResult.WON.value: 1, DuelResult.DRAWN.value: 0, DuelResult.LOST.value: -1}


def ratings_of(player_ids: Collection[int]) -> dict[int, Rating]:
    stored = Rating.objects.in_bulk(player_ids)
    return {player_id: stored.get(player_id) or Rating(player_id=player_id) for player_id in player_ids}


def locked_ratings(player_ids: Collection[int]) -> dict[int, Rating]:
    Rating.objects.bulk_create([Rating(player_id=pk) for pk in sorted(player_ids)], ignore_conflicts=True)
    return {rating.pk: rating for rating in Rating.objects.select_for_update().filter(pk__in=player_ids).order_by("pk")}


def count(rating: Rating, outcome: DuelOutcome) -> None:
    """Moves the rating if the outcome is rated, and notes that on the outcome. Saves neither."""
    outcome.rating_after = outcome.rating_change = None
    if not outcome.rated:
        return
    before = rating.number
    own, opponent = (rating.mu, rating.sigma), (outcome.opponent_mu, outcome.opponent_sigma)
    (rating.mu, rating.sigma), _opponent = after_match(own, opponent, lead=LEADS[outcome.result], drift=DRIFT)
    rating.duels += 1
    outcome.rating_after, outcome.rating_change = rating.number, rating.number - before


def work_out_anew(player_ids: Collection[int]) -> None:
    """For when outcomes were added, or began or ceased to count. Third players keep what they gained meanwhile.

    A long history is only begun with. It leaves a RatingRecount, for `work_on`.
    """
    for player_id in locked_ratings(player_ids):
        _take_step(RatingRecount(player_id=player_id))


def work_on(player_id: int) -> None:
    list(Rating.objects.select_for_update().filter(pk=player_id))
    if recount := RatingRecount.objects.filter(pk=player_id).first():
        _take_step(recount)


def _take_step(recount: RatingRecount) -> None:
    rating, changed = Rating(player_id=recount.pk, mu=recount.mu, sigma=recount.sigma, duels=recount.duels), []
    remaining = DuelOutcome.objects.filter(player=recount.pk, pk__gt=recount.last_outcome).order_by("pk")
    outcomes = list(remaining[:OUTCOMES_PER_STEP])
    for outcome in outcomes:
        noted = outcome.rating_after, outcome.rating_change
        count(rating, outcome)
        if noted != (outcome.rating_after, outcome.rating_change):
            changed.append(outcome)
    DuelOutcome.objects.bulk_update(changed, ["rating_after", "rating_change"])
    if len(outcomes) == OUTCOMES_PER_STEP:
        recount.last_outcome, recount.mu, recount.sigma = outcomes[-1].pk, rating.mu, rating.sigma
        recount.duels = rating.duels
        recount.save()
    else:
        rating.save()
        recount.delete()
