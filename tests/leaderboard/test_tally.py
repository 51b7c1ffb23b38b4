from datetime import date

import pytest

from leaderboard.ranking import tally

DAY = date(2026, 3, 1)


@pytest.mark.django_db
def test_more_changes_than_one_statement_holds_are_all_counted():
    buckets = range(45_001)
    tally.add({tally.Cell(DAY, "best", False, bucket): 1 for bucket in buckets})

    assert tally.counts(DAY, ["best"], accounts_only=False)["best"] == dict.fromkeys(buckets, 1)
