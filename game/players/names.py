"""Friendly names for guests."""

from django.utils.translation import gettext as _


def guest_name(browser: str) -> str:
    """Follows from the cookie, so that a page can show the name before any row holds it."""
    # Translators: any number of short, friendly words for the names of guests. A later change renames new guests.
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
