from typing import Any

from django.db import migrations


def bar_former_names(apps: Any, schema_editor: Any) -> None:
    BarredName = apps.get_model("leaderboard", "BarredName")
    taken = apps.get_model("leaderboard", "ImposedName").objects.values_list("player", "former").distinct()
    BarredName.objects.bulk_create(BarredName(player_id=player_id, name=name) for player_id, name in taken)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0015_barred_names")]

    operations = [migrations.RunPython(bar_former_names)]
