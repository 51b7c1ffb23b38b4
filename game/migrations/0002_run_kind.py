from typing import Any

from django.db import migrations, models


def tell_kinds_from_deals(apps: Any, schema_editor: object) -> None:
    runs = apps.get_model("game", "Run").objects
    runs.filter(deal__startswith="race-").update(kind="race")
    runs.filter(kind="numbered", deal__contains="-").update(kind="daily")


class Migration(migrations.Migration):
    dependencies = [("game", "0001_initial")]

    operations = [
        migrations.AddField(
            "run",
            "kind",
            models.CharField(default="numbered", help_text="What the run is for: the name of its mode", max_length=16),
            preserve_default=False,
        ),
        migrations.RunPython(tell_kinds_from_deals, migrations.RunPython.noop),
    ]
