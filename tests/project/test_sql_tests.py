from tests.support.server import ROOT
from tests.support.sql_tests import SQL_TESTS


def test_no_renamed_file_has_dropped_out_of_the_run_on_postgresql():
    assert [name for name in SQL_TESTS if not (ROOT / "tests" / name).exists()] == []
