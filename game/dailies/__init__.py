"""The deal of the day: made ahead from secret randomness, graded, proven winnable, and stored for good."""

from game.dailies.making import NotMade, ensure, stored_deal
from game.dailies.targets import Challenge, challenge_of

__all__ = ["Challenge", "NotMade", "challenge_of", "ensure", "stored_deal"]
