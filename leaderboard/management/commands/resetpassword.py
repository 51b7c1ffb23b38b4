from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from game.queries import schema
from leaderboard import names


class Command(BaseCommand):
    help = "Prints a link with which an account's holder can choose a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the account's name")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        schema.migrate()
        typed = " ".join(name)
        user = names.account_named(typed)
        if user is None:
            raise CommandError(f"No account is named {typed!r}. Guests have no password.")
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        self.stdout.write(settings.CANFIELD_PUBLIC_URL + reverse("account_reset_password_from_key", kwargs=key))
        if not settings.CANFIELD_PUBLIC_URL:
            self.stderr.write("Put the site's address in front of that, or set CANFIELD_PUBLIC_URL.")
