from django.apps.registry import Apps
from django.db import migrations
from django.db.models import OuterRef, Subquery


def link_latest_races(apps: Apps, schema_editor: object) -> None:
    """Of a room's earlier races, nothing says where they were played."""
    rooms = apps.get_model("races", "Room").objects.filter(race=OuterRef("pk"))
    apps.get_model("races", "Race").objects.update(played_in=Subquery(rooms.values("pk")))


class Migration(migrations.Migration):
    dependencies = [("races", "0003_moderation_and_endings")]

    operations = [migrations.RunPython(link_latest_races, migrations.RunPython.noop)]
