"""An attempt is a match between a player and a puzzle."""

import math

from game.puzzles.models import START_MU, Attempt, Standing
from game.ratings import Strength, after_match

DRIFT = 10.0
FIRST_SIGMA = 200.0
POINTS_PER_LOG_ODDS = 150
LEAST_CHANCE = 0.01


def first_estimate(chance: float) -> float:
    """A puzzle's rating before anyone has tried it, from the chance of a player who does not look ahead."""
    chance = min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)
    return START_MU + POINTS_PER_LOG_ODDS * (math.log((1 - chance) / chance) - 1)


def count(standing: Standing, attempt: Attempt) -> Strength:
    """Adds the attempt to the standing, and gives the puzzle's new mu and sigma. Saves nothing."""
    own, puzzle = (standing.mu, standing.sigma), (attempt.puzzle_mu, attempt.puzzle_sigma)
    (standing.mu, standing.sigma), puzzle = after_match(own, puzzle, lead=1 if attempt.solved else -1, drift=DRIFT)
    standing.tries += 1
    standing.streak = standing.streak + 1 if attempt.solved else 0
    standing.longest_streak = max(standing.longest_streak, standing.streak)
    return puzzle
