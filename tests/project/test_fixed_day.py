"""The tests' own clock, which no machine's date may reach."""

from django.utils import timezone

from game import clock
from tests.support.dates import NOON

BOTH_CLOCKS = """
from django.utils import timezone
from game import clock
print(clock.now().date(), timezone.now().date())
"""


def test_the_site_and_django_are_on_the_fixed_day():
    assert clock.now().date() == timezone.now().date() == NOON.date()


def test_so_is_a_command_until_its_clock_is_set(canfield):
    assert canfield.shell(BOTH_CLOCKS) == "2027-06-17 2027-06-17"
    canfield.set_clock(NOON.replace(year=2020))
    assert canfield.shell(BOTH_CLOCKS) == "2020-06-17 2020-06-17"
