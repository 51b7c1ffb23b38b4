import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0005_plainer_names"),
        ("game", "0014_remove_run_paused_before_ms"),
    ]

    operations = [
        migrations.AlterField(
            model_name="duelist",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="game.player"
            ),
        ),
        migrations.AlterField(
            model_name="duelist",
            name="run",
            field=models.OneToOneField(
                help_text="The best try",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)s",
                to="game.run",
            ),
        ),
    ]
