import json
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from game import deals, engine, modes
from game.queries.schema import migrate
from game.refusals import Refusal


class Command(BaseCommand):
    help = "Shows the deck and a solution of a day, a race, a duel or a cup's round, also while they are secret."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="a date, race-…, duel-… or cup-…")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: str, **options: Any) -> None:
        name = deals.typed_deal(options["name"]).lower().rstrip("/").rpartition("/duels/")[2]
        if deals.looks_like_day(name):
            call_command("daily", name, json=options["json"], stdout=self.stdout)
            return
        migrate()
        try:
            mode, key = modes.find(name)
            deal = mode.secret_deal(key)
        except Refusal:
            deal = None
        if deal is None or deal.solution is None:
            raise CommandError(
                f"No day or contest is called {name!r}, or it has no deck yet. For a number, use `canfield solve`."
            )
        if options["json"]:
            self.stdout.write(json.dumps({"deck": deal.deck, "solution": deal.solution.split()}))
        else:
            self.stdout.write(f"Deck:     {engine.format_deck(deal.deck)}\nSolution: {deal.solution}")
