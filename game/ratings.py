"""Ratings by openskill, for matches between two: a player and a rival, or a player and a puzzle."""

from openskill.models import BradleyTerryFull

# The gap at which the stronger wins about two in three.
BETA = 175.0

# A rating, and how far off it may be: mu and sigma.
Strength = tuple[float, float]


def after_match(one: Strength, other: Strength, *, lead: int, drift: float) -> tuple[Strength, Strength]:
    """`lead` is 1 if `one` won, 0 for a draw and -1 for a loss. A strength may move by `drift` between matches."""
    # By default openskill damps what each game teaches, for fields of many players. Between two it need not.
    model = BradleyTerryFull(beta=BETA, tau=drift, gamma=lambda *_, **__: 1.0)
    [first], [second] = model.rate([[model.rating(*one)], [model.rating(*other)]], ranks=[int(lead < 0), int(lead > 0)])
    return (first.mu, first.sigma), (second.mu, second.sigma)
