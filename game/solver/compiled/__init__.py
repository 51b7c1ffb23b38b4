"""The inner loops of the solver, compiled by Numba. Only worker processes and commands import this."""
