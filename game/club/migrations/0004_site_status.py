from django.apps.registry import Apps
from django.db import migrations, models


def move_out_of_leases(apps: Apps, _editor: object) -> None:
    leases = apps.get_model("game", "Lease").objects
    if backup := leases.filter(job="last-backup").first():
        apps.get_model("club", "SiteStatus").objects.create(id=1, backed_up_at=backup.taken_at)
    leases.filter(job__in=["last-backup", "healthz"]).delete()


class Migration(migrations.Migration):
    dependencies = [("club", "0003_expulsion"), ("game", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SiteStatus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("backed_up_at", models.DateTimeField(null=True)),
                ("health_checked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunPython(move_out_of_leases, migrations.RunPython.noop),
    ]
