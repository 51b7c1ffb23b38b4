import pytest


def slow_after_the_first(cases):
    """For a long search that is made several times over, of which `make check` then makes one."""
    first, *others = cases
    arguments = (case if isinstance(case, tuple) else (case,) for case in others)
    return [first, *(pytest.param(*values, marks=pytest.mark.slow) for values in arguments)]
