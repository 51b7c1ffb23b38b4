import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import game.clock
import game.models.run


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("deck", models.CharField(max_length=155)),
                ("solution", models.TextField(help_text="Moves separated by spaces")),
                ("grade", models.PositiveSmallIntegerField(default=0)),
                ("win_rate", models.FloatField(default=0)),
                ("created_at", models.DateTimeField(default=game.clock.now)),
            ],
        ),
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("job", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("taken_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("browser", models.CharField(blank=True, editable=False, max_length=32, null=True, unique=True)),
                ("name", models.CharField(max_length=64)),
                ("banned", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=game.clock.now, editable=False)),
                ("seen_at", models.DateTimeField(default=game.clock.now, editable=False)),
                (
                    "user",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(default=game.models.run.new_run_key, editable=False, max_length=16, unique=True),
                ),
                ("deal", models.CharField(max_length=32)),
                ("deck", models.CharField(editable=False, max_length=155)),
                ("started_at", models.DateTimeField()),
                ("start_boot", models.CharField(max_length=12)),
                ("start_uptime_ms", models.BigIntegerField()),
                ("time_limit_ms", models.BigIntegerField(null=True)),
                ("seq", models.IntegerField(default=0)),
                ("journal_tail", models.BinaryField(default=b"")),
                ("elapsed_ms", models.BigIntegerField(default=0, help_text="At the last action")),
                ("moves", models.IntegerField(default=0)),
                ("cards_home", models.SmallIntegerField(default=1)),
                ("most_home", models.SmallIntegerField(default=1)),
                ("reserve_left", models.SmallIntegerField(default=13)),
                ("first_move_at", models.DateTimeField(null=True)),
                ("won_at", models.DateTimeField(null=True)),
                ("active_at", models.DateTimeField(default=game.clock.now, help_text="Last opened or moved")),
                ("hinted_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="game.player"
                    ),
                ),
                (
                    "restart_of",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="restarted_as",
                        to="game.run",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JournalPage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.IntegerField()),
                ("entries", models.BinaryField()),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="pages", to="game.run"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(fields=["deal", "player"], name="run_by_deal"),
        ),
        migrations.AddConstraint(
            model_name="journalpage",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_page_a_number"),
        ),
    ]
