import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0013_keep_closed_periods")]

    operations = [
        migrations.RemoveConstraint("contestant", "one_contestant_a_player"),
        migrations.RemoveField("contestant", "season"),
        migrations.RemoveField("season", "has_contestants"),
        migrations.AlterField(
            "contestant",
            "period",
            models.ForeignKey("leaderboard.closedperiod", CASCADE, db_index=False, related_name="contestants"),
        ),
        migrations.AlterField(
            "contestant", "player", models.ForeignKey("game.player", CASCADE, related_name="periods_played")
        ),
        migrations.AddConstraint(
            "contestant", models.UniqueConstraint(fields=("period", "player"), name="one_contestant_a_period")
        ),
    ]
