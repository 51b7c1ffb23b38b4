from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from canfield_site.operations.doctor import findings
from canfield_site.operations.doctor.report import Inside

NOW = datetime(2026, 12, 24, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("free", "age", "faults"),
    [(10**9, 1, []), (10**8, 1, ["disk"]), (10**9, 3, ["last backup"])],
)
def test_a_disk_that_is_nearly_full_and_an_old_backup_are_faults(free, age, faults):
    inside = Inside({"CANFIELD_DATA_DIR": free}, True, None, NOW - timedelta(days=age))

    assert [found.subject for found in findings.of_inside(inside, NOW) if found.verdict == "FAULT"] == faults


@pytest.mark.parametrize(
    ("zone", "seconds", "verdict"), [("Europe/Amsterdam", 5, "ok"), ("UTC", 5, "note"), ("Asia/Tokyo", -90, "FAULT")]
)
def test_the_zone_and_the_clock(zone, seconds, verdict):
    report = SimpleNamespace(time_zone=zone, days="", zone_disagreement="", now=NOW + timedelta(seconds=seconds))

    assert findings.time(report, NOW).verdict == verdict
