import json
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game import dailies, deals
from game.queries.schema import migrate
from game.refusals import Refusal


class Command(BaseCommand):
    help = "Shows a day's deck and a solution, and makes the deal if there is none yet."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("date", nargs="?", default="today", help="YYYY-MM-DD; default today")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            day = deals.parse_date(options["date"])
        except Refusal as refusal:
            raise CommandError(refusal) from None
        migrate()
        deal = dailies.ensure(day)
        if options["json"]:
            shown = {"date": day.isoformat(), "deck": deal.deck.split(), "solution": deal.solution.split()}
            self.stdout.write(json.dumps(shown))
        else:
            self.stdout.write(
                f"Date:     {day}\nGrade:    {deal.grade} of 7, won in {deal.win_rate:.0%} of simulated tries"
            )
            self.stdout.write(f"Deck:     {deal.deck}\nSolution: {deal.solution}")
