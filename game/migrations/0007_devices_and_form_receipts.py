import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_private_pages_and_shared_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormReceipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser", models.CharField(db_index=True, max_length=32)),
                ("sent_at", models.DateTimeField(db_index=True, default=game.clock.now)),
                (
                    "answer",
                    models.TextField(
                        blank=True, help_text="Encrypted, since it may set cookies. Empty until there is one"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("browser", models.CharField(max_length=32, unique=True)),
                ("linked", models.BooleanField(default=False, help_text="Its cookie alone makes it the player")),
                (
                    "session_key",
                    models.CharField(blank=True, help_text="If it signed in with the password", max_length=40),
                ),
                ("told", models.BooleanField(default=False, help_text="It has been told that it is signed out")),
                ("label", models.CharField(blank=True, help_text="The kinds of browser and of system", max_length=40)),
                ("seen_at", models.DateTimeField(default=game.clock.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="devices", to="game.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DeviceCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(max_length=8, unique=True)),
                ("browser", models.CharField(max_length=32, unique=True)),
                ("made_at", models.DateTimeField(default=game.clock.now)),
                (
                    "asker",
                    models.CharField(
                        blank=True, help_text="The browser that used it", max_length=32, null=True, unique=True
                    ),
                ),
                ("asker_label", models.CharField(blank=True, max_length=40)),
                (
                    "number",
                    models.SmallIntegerField(help_text="Shown to the asker, and typed by whoever allows it", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.player"),
                ),
            ],
        ),
    ]
