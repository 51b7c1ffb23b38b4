"""The tests that `make test` repeats on PostgreSQL. `pytest --postgres` repeats any that use the database.

A file belongs here if it is the main test of hand-written SQL, a lock, a constraint, or a query that adds up or sorts.
The walks of tests/nonsense run the queries of every page and form.
"""

from django.db import connection

SQL_TESTS = [
    "coach/test_ahead.py",
    "coach/test_coached_days.py",
    "contests/",
    "core/",
    *(f"duels/test_{name}.py" for name in ("challenges", "deciding", "downtime", "finding", "ratings")),
    *(f"leaderboard/groups/test_{name}.py" for name in ("closed_periods", "joining", "large", "seasons")),
    *(f"leaderboard/test_{name}.py" for name in ("ranks_property", "standings", "standings_property", "tally")),
    *(f"leaderboard/test_{name}.py" for name in ("day_figures", "fair_times", "rating_board", "statistics")),
    *(f"leaderboard/test_{name}.py" for name in ("departures", "look_alikes", "losing_nothing", "moderation")),
    *(f"leaderboard/test_{name}.py" for name in ("day_result", "one_way_in")),
    *(f"leaderboard/test_{name}.py" for name in ("long_histories", "player_page", "streaks")),
    "live/",
    "news/",
    "nonsense/test_every_route.py",
    "nonsense/test_known_nonsense.py",
    "outbox/test_outbox.py",
    "play/test_pausing.py",
    "push/test_sending.py",
    "puzzles/",
    "races/",
    "cups/",
]
# Long tests in those files, with their only cases that are repeated. The others vary rules that are not in SQL.
ONLY_CASES = {
    "test_nonsense_in_any_part_of_any_request_is_answered_or_refused": ["account", "operator"],
    "test_nothing_that_members_do_changes_what_has_closed": ["rejoin-False", "remove for good-True"],
    "test_whatever_happens_the_statistics_are_what_a_plain_count_gives": ["0", "1"],
    "test_whichever_step_is_cut_off_the_end_is_that_of_one_transaction": ["merge", "delete"],
    "test_a_longer_history_costs_no_more": ["after a closed month"],
}


def is_repeated_on_postgres(test_id):
    name, _, case = test_id.partition("::")[2].removesuffix("]").partition("[")
    return test_id.startswith(tuple(SQL_TESTS)) and case in ONLY_CASES.get(name, [case])


def examples(on_sqlite):
    """For a property test. The run on SQLite searches the rules, and a short one reaches all of their SQL."""
    return on_sqlite if connection.vendor == "sqlite" else on_sqlite // 3
