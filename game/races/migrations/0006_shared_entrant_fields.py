import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0014_remove_run_paused_before_ms"),
        ("races", "0005_index_hidden_results"),
    ]

    operations = [
        migrations.AlterField(
            model_name="racer",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="%(class)ss", to="game.player"
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="run",
            field=models.OneToOneField(
                help_text="The best try",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="%(class)s",
                to="game.run",
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="time_ms",
            field=models.IntegerField(help_text="Of a win", null=True),
        ),
    ]
