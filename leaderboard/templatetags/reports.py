from django import template

from leaderboard.models import Report

register = template.Library()


@register.simple_tag
def open_reports() -> int:
    return Report.objects.filter(state=Report.State.OPEN).count()
