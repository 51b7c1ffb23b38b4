from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0024_open_runs"),
        ("leaderboard", "0024_roster_stamp"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_a_day",
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["player", "board", "day", "time_ms", "moves", "result"], name="entry_of_player"),
        ),
        migrations.AddIndex(
            model_name="playedday",
            index=models.Index(fields=["day", "player"], name="played_of_members"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("day", "player", "board"), name="one_entry_a_day"),
        ),
    ]
