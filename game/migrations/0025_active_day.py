from datetime import date
from typing import Any

from django.db import migrations, models
from django.db.models.functions import Cast


def fill(apps: Any, editor: Any) -> None:
    apps.get_model("game", "Run").objects.update(active_day=Cast("active_at", models.DateField()))
    if editor.connection.vendor == "postgresql":  # It makes no index while checks of the changed rows are put off.
        editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("game", "0024_open_runs")]

    operations = [
        migrations.AddField(
            model_name="run",
            name="active_day",
            field=models.DateField(
                default=date(2000, 1, 1),
                editable=False,
                help_text="The date of active_at in UTC, which an index can hold",
            ),
            preserve_default=False,
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="run", index=models.Index(fields=["player", "active_day"], name="run_by_activity")
        ),
    ]
