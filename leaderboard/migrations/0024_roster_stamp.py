from typing import Any

from django.db import migrations, models

import leaderboard.models.groups


def drop_groups_days(apps: Any, _editor: Any) -> None:
    apps.get_model("leaderboard", "StoredFigure").objects.filter(kind="group-days").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0023_shut_out_sign_ons"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="roster_stamp",
            field=models.CharField(default=leaderboard.models.groups.new_stamp, editable=False, max_length=16),
        ),
        migrations.RunPython(drop_groups_days, migrations.RunPython.noop),
    ]
