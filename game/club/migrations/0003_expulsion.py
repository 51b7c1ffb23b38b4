import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("club", "0002_zone"),
        ("game", "0010_run_rules"),
    ]

    operations = [
        migrations.CreateModel(
            name="Expulsion",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="expulsion",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("made_at", models.DateTimeField(default=game.clock.now)),
            ],
        ),
        migrations.AlterField(
            model_name="club",
            name="invitation_only",
            field=models.BooleanField(
                default=False,
                help_text="Newcomers need the link below, or an invitation to a group. Whoever has played here "
                "stays in, unless banned or put out.",
                verbose_name="by invitation only",
            ),
        ),
    ]
