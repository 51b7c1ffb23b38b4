import json
import secrets
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from canfield_site.demo.club import SimulatedClub, fill
from canfield_site.operations import time_zone
from game.models import Player
from game.players.cookie import COOKIE_NAME
from game.queries.schema import migrate
from leaderboard.accounts.merging import become_account

MOST_PLAYERS, MOST_DAYS = 1000, 400


class Command(BaseCommand):
    help = "Fills a site that has no players with a simulated club and some weeks of play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=15)
        parser.add_argument("--days", type=int, default=21, help="how many days before today they have played")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--json", action="store_true", help="also gives each player's cookie, for scripts")

    def handle(self, *args: str, **options: Any) -> None:
        if not (2 <= options["players"] <= MOST_PLAYERS and 0 <= options["days"] <= MOST_DAYS):
            raise CommandError(f"Choose 2 to {MOST_PLAYERS} players, and 0 to {MOST_DAYS} days.")
        migrate()
        password = secrets.token_hex(5)
        with transaction.atomic():
            if Player.objects.exists():
                raise CommandError("This site has players already. Point CANFIELD_DATA_DIR at a new folder.")
            time_zone.settle()
            club = fill(options["players"], options["days"], options["seed"])
            for member in (club.members[0], club.members[-1]):
                become_account(member.player, User.objects.create_user(member.player.name, password=password))
        self.stdout.write(_as_json(club, password) if options["json"] else _as_text(club, password))


def _as_text(club: SimulatedClub, password: str) -> str:
    return (
        f"The site now has {len(club.members)} simulated players. Its deals follow from the seed: it is for show.\n"
        f"Run `canfield serve`, and sign in at /accounts/login/ with the password {password} as\n"
        f"  {club.members[-1].player.name}, the weakest, or\n"
        f"  {club.members[0].player.name}, the strongest, who runs the club."
    )


def _as_json(club: SimulatedClub, password: str) -> str:
    players = [{"name": player.name, "player": player.pk, COOKIE_NAME: token} for player, token, _ in club.members]
    return json.dumps({"password": password, "group": club.group.get_absolute_url(), "players": players})
