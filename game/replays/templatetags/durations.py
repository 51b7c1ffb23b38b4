from django import template
from django.utils.formats import get_format

register = template.Library()


@register.filter
def as_time(ms: int) -> str:
    """To the tenth of a second, as the page's scripts write it: 3:07.4, or 1:03:07.4."""
    seconds, tenths = divmod(ms // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{seconds:02}{get_format('DECIMAL_SEPARATOR')}{tenths}"
