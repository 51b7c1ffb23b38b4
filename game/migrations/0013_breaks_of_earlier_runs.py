"""Earlier runs have the sum of their pauses, and not the moments. These breaks add up to the times that they had."""

from datetime import timedelta
from itertools import groupby
from typing import Any

from django.db import migrations

BATCH = 2000
MS = timedelta(milliseconds=1)


def breaks_of(run: Any, tries: list[Any]) -> list[int]:
    if run.won_at or not run.set_aside:
        return [run.elapsed_ms, run.elapsed_ms + run.paused_ms] if run.paused_ms else []
    earlier_wins = [other for other in tries if other.pk < run.pk and other.won_at]
    if run.restart_of_id and any(win.won_at > run.started_at for win in earlier_wins):
        return [0]  # It was taken back, and its time is on the clock of the run that won.
    for restart in (other for other in tries if other.restart_of_id == run.pk):
        between_ms = (restart.started_at - run.started_at) // MS
        if restart.start_boot == run.start_boot:
            between_ms = max(between_ms, restart.start_uptime_ms - run.start_uptime_ms)
        return [max(between_ms - restart.paused_before_ms, 0)]
    return [max((run.active_at - run.started_at) // MS - run.paused_ms, run.elapsed_ms)]


def fill_in_breaks(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("game", "Run").objects.using(schema_editor.connection.alias)
    players = list(runs.order_by("player").values_list("player", flat=True).distinct())
    for first in range(0, len(players), 100):
        some = runs.filter(player__in=players[first : first + 100]).defer("deck", "journal_tail")
        changed = []
        in_order = some.order_by("player", "deal", "rules", "pk").iterator(BATCH)
        for _game, of_game in groupby(in_order, lambda run: (run.player_id, run.deal, run.rules)):
            tries = list(of_game)
            for run in tries:
                run.breaks = breaks_of(run, tries)
            changed += [run for run in tries if run.breaks]
        runs.bulk_update(changed, ["breaks"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0012_run_breaks"),
    ]

    operations = [migrations.RunPython(fill_in_breaks, migrations.RunPython.noop)]
