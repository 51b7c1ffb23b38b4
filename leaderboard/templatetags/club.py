"""What waits for the club's organisers, and the club for whoever is not in it."""

from django import template

from leaderboard.groups import queries
from leaderboard.groups.membership import club_group

register = template.Library()
register.simple_tag(club_group)


@register.simple_tag
def applicant_count() -> int:
    [(count,)] = queries.applicant_count()
    return count
