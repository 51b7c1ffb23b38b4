import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [("game", "0016_heartbeat")]

    operations = [
        migrations.CreateModel(
            name="SignOutNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("browser", models.CharField(max_length=32, unique=True)),
                ("told", models.BooleanField(default=False)),
                ("made_at", models.DateTimeField(default=game.clock.now)),
                (
                    "player",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="device",
            name="replaces",
            field=models.CharField(
                blank=True, help_text="Its former cookie, until it shows the new one", max_length=32
            ),
        ),
        migrations.AlterField(
            model_name="device",
            name="browser",
            field=models.CharField(blank=True, max_length=32, null=True, unique=True),
        ),
    ]
