"""Search, hints, review and grading.

Importing this package, `hints`, `plain` or `verdict` never loads Numba or NumPy, so the web process may use them.
"""
