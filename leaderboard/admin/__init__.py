"""Moderation, in Django's admin. No page here shows a card, or a move of a day that is still open."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from leaderboard.admin import log, players, results, users, words  # noqa: F401

admin.site.site_header = admin.site.site_title = "Canfield Daily"
admin.site.index_title = _("Moderation")
