from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0010_departures"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedDay",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False, verbose_name="day")),
                ("changes", models.BigIntegerField(help_text="The day's tally of changes, when this was counted")),
                ("players", models.IntegerField(help_text="Those who made a move", verbose_name="players")),
                ("won_first_try", models.IntegerField()),
                ("stop_rows", models.JSONField()),
                ("median_ms", models.BigIntegerField(help_text="Of the best times", null=True)),
                ("medals", models.JSONField(help_text="How many players earned each")),
            ],
            options={
                "verbose_name": "closed day",
                "verbose_name_plural": "closed days",
            },
        ),
    ]
