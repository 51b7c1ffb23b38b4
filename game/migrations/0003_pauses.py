from typing import Any

from django.db import migrations, models


def set_restarted_runs_aside(apps: Any, schema_editor: object) -> None:
    apps.get_model("game", "Run").objects.filter(restarted_as__isnull=False).update(set_aside=True)


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0002_run_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="last_away_ms",
            field=models.BigIntegerField(help_text="Claimed since the last action, to know a resend", null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="page_timed",
            field=models.BooleanField(default=False, help_text="Some of its times are the page's own, from offline"),
        ),
        migrations.AddField(
            model_name="run",
            name="paused_before_ms",
            field=models.BigIntegerField(default=0, help_text="Of the run that this restarts, at that moment"),
        ),
        migrations.AddField(
            model_name="run",
            name="paused_ms",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="pauses",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="run",
            name="resumed_by",
            field=models.CharField(blank=True, help_text="The last tab to resume since the last action", max_length=16),
        ),
        migrations.AddField(
            model_name="run",
            name="revision",
            field=models.IntegerField(default=0, help_text="Counts the changes that outdate a socket's copy"),
        ),
        migrations.AddField(
            model_name="run",
            name="set_aside",
            field=models.BooleanField(default=False, help_text="The player has turned to another run of this deal"),
        ),
        migrations.AddField(
            model_name="run",
            name="silence_ms",
            field=models.BigIntegerField(default=0, help_text="The longest since the last action, up to active_at"),
        ),
        migrations.AddField(
            model_name="run",
            name="stops_at_ms",
            field=models.BigIntegerField(help_text="While paused: the reading at which the clock stops", null=True),
        ),
        migrations.RunPython(set_restarted_runs_aside, migrations.RunPython.noop),
    ]
