"""The honest player: the best play that it can find from the cards that have been seen, and its chance of winning.

Importing this package loads neither Numba nor NumPy. Asking it does, so ask in a worker process or a command.
"""

from game.solver.honest.advice import Advice, advise, chance
from game.solver.honest.knowledge import BadQuestion

__all__ = ["Advice", "BadQuestion", "advise", "chance"]
