from datetime import datetime

from django import template
from django.urls import reverse
from django.utils.formats import date_format

from game import days
from game.cups import listing

register = template.Library()
register.simple_tag(listing.coming, name="coming_cups")
register.simple_tag(listing.trophies_of, name="cup_trophies")
register.simple_tag(listing.champions_of, name="cup_champions")


@register.simple_tag
def new_cup_address(group_id: int | None) -> str:
    return reverse("new-cup") + (f"?for={group_id}" if group_id else "")


@register.filter
def on_site_clock(moment: datetime, form: str = "D j M, H:i T") -> str:
    return date_format(moment.astimezone(days.zone()), form)
