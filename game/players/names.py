"""Friendly names for guests."""

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from game.models import Player


def guest_name(browser: str) -> str:
    """Follows from the cookie, so that a page can show the name before any row holds it."""
    # Translators: any number of short, friendly words for the names of guests. Stored guests keep older words.
    adjectives = _(
        "Brave Bright Calm Cheerful Clever Cosy Curious Daring Eager Friendly Gentle Golden Happy Jolly Keen Lively "
        "Lucky Merry Mighty Nimble Noble Patient Playful Proud Quick Quiet Silver Steady Sunny Swift Wise Witty"
    ).split()
    # Translators: any number of short animal names, each of which goes with all of those words.
    animals = _(
        "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lynx "
        "Magpie Marten Otter Owl Panda Penguin Puffin Raven Robin Seal Sparrow Squirrel Swan Tiger Walrus Zebra"
    ).split()
    rest, adjective = divmod(int(browser, 16), len(adjectives))
    rest, animal = divmod(rest, len(animals))
    words = {"adjective": adjectives[adjective], "animal": animals[animal], "number": rest % 90 + 10}
    return _("%(adjective)s %(animal)s %(number)d") % words


def is_made_up(name: str, browser: str) -> bool:
    """Whether this is the browser's guest name in any of the site's languages."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if name == guest_name(browser):
                return True
    return False


def has_made_up_name(player: Player) -> bool:
    if player.name_chosen or not player.is_guest:
        return False
    return any(is_made_up(player.name, device.browser) for device in player.devices.all() if device.browser)


def follow_language(guest: Player, browser: str) -> None:
    """Puts a name that was made up for this browser into the active language."""
    name = guest_name(browser)
    if not guest.is_guest or guest.name == name or guest.name_chosen or not is_made_up(guest.name, browser):
        return
    # The filter spares a name that was chosen since it was read.
    unchanged = Player.objects.filter(pk=guest.pk, user=None, name=guest.name, name_chosen=False)
    with transaction.atomic():
        for stored in unchanged.select_for_update(no_key=True):
            stored.name = name
            stored.save(update_fields=["name"])
            guest.name = name
