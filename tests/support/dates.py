"""The day on which every test runs, whatever the machine's clock says."""

from datetime import UTC, datetime

from tests.support.shifted_clock.shifting import real_time, shift_clock

# A Thursday, far from midnight, from the ends of its month and year, and from a change to or from summer time.
NOON = datetime(2027, 6, 17, 12, tzinfo=UTC)


def start_at_noon():
    """Sets this process's wall clock, which then runs on."""
    offset = NOON.timestamp() - real_time()
    shift_clock(lambda: offset)


def real_now():
    """Only for what another program judges by the machine's clock, such as a certificate."""
    return datetime.fromtimestamp(real_time(), UTC)
