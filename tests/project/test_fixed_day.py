"""The tests' own clock, which no machine's date may reach."""

from django.utils import timezone

from game import clock
from tests.support.dates import NOON
from tests.support.server import Server

BOTH_CLOCKS = """
from django.utils import timezone
from game import clock
print(clock.now().date(), timezone.now().date())
"""


def test_the_site_and_django_are_on_the_fixed_day():
    assert clock.now().date() == timezone.now().date() == NOON.date()


def test_so_is_a_command_until_its_clock_is_set(tmp_path):
    installation = Server(tmp_path)
    assert installation.shell(BOTH_CLOCKS) == "2027-06-17 2027-06-17"
    installation.set_clock(NOON.replace(year=2020))
    assert installation.shell(BOTH_CLOCKS) == "2020-06-17 2020-06-17"
