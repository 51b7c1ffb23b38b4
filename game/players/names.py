"""Friendly names for guests."""

from django.utils.translation import get_language

_WORDS = {
    "en": (
        "Brave Bright Calm Cheerful Clever Cosy Curious Daring Eager Friendly Gentle Golden Happy Jolly Keen Lively "
        "Lucky Merry Mighty Nimble Noble Patient Playful Proud Quick Quiet Silver Steady Sunny Swift Wise Witty",
        "Badger Beaver Bison Crane Dolphin Falcon Finch Fox Gecko Hare Hedgehog Heron Ibis Koala Lark Lynx "
        "Magpie Marten Otter Owl Panda Penguin Puffin Raven Robin Seal Sparrow Squirrel Swan Tiger Walrus Zebra",
    ),
    "nl": (
        "Attente Blije Dappere Edele Fiere Fitte Flinke Geduldige Gouden Guitige Handige Heldere Kalme Kiene Koene "
        "Kwieke Lenige Lieve Montere Nobele Pientere Rappe Slimme Snelle Speelse Sterke Stille Stoere Vlotte "
        "Vrolijke Wijze Zonnige",
        "Bever Bizon Das Dolfijn Eekhoorn Egel Ekster Gekko Haas Ibis Kievit Koala Kraanvogel Lynx Marter Merel "
        "Mus Otter Panda Pinguïn Raaf Reiger Specht Tijger Uil Valk Vink Vos Walrus Zebra Zeehond Zwaan",
    ),
}


def guest_name(browser: str) -> str:
    """Follows from the cookie, so that a page can show the name before any row holds it."""
    language = (get_language() or "en")[:2]
    adjectives, animals = (words.split() for words in _WORDS.get(language, _WORDS["en"]))
    rest, adjective = divmod(int(browser, 16), len(adjectives))
    rest, animal = divmod(rest, len(animals))
    return f"{adjectives[adjective]} {animals[animal]} {rest % 90 + 10}"
