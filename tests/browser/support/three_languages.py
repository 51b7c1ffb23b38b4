"""The settings of a site that has added a language."""

from canfield_site.settings import *  # noqa: F403

LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("de", "Deutsch")]
