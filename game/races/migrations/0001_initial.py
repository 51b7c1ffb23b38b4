import django.db.models.deletion
from django.db import migrations, models

import game.clock
import game.races.codes
import game.races.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Race",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deal", models.CharField(default=game.races.models.new_deal_key, max_length=32, unique=True)),
                ("number", models.IntegerField(help_text="Counts the room's races from 1")),
                ("deck", models.CharField(max_length=155)),
                (
                    "solution",
                    models.TextField(help_text="The proof that the deal can be won: moves separated by spaces"),
                ),
                ("starts_at", models.DateTimeField()),
                ("start_boot", models.CharField(max_length=12)),
                ("start_uptime_ms", models.BigIntegerField()),
                ("time_limit_ms", models.IntegerField()),
                ("lasted_ms", models.IntegerField(help_text="Set when the race has ended", null=True)),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("lasted_ms", None)), fields=["starts_at"], name="race_running")
                ],
            },
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("code", models.CharField(default=game.races.codes.new_code, max_length=6, unique=True)),
                ("time_limit_minutes", models.SmallIntegerField(default=10)),
                (
                    "start_asked",
                    models.BooleanField(default=False, help_text="The host does not want to wait for everybody"),
                ),
                ("next_deck", models.CharField(blank=True, max_length=155)),
                ("next_solution", models.TextField(blank=True)),
                ("dealing_since", models.DateTimeField(null=True)),
                ("active_at", models.DateTimeField(db_index=True, default=game.clock.now)),
                (
                    "race",
                    models.OneToOneField(
                        help_text="The latest",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="room",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("gave_up", models.BooleanField(default=False)),
                ("place", models.SmallIntegerField(null=True)),
                ("points", models.SmallIntegerField(default=0)),
                ("time_ms", models.IntegerField(null=True)),
                ("cards_home", models.SmallIntegerField(default=1)),
                ("reserve_left", models.SmallIntegerField(default=13)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="racers", to="game.player"
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="races.race",
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        help_text="The run that counted",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="racer",
                        to="game.run",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("race", "player"), name="one_racer_a_player")],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ready", models.BooleanField(default=False)),
                ("score", models.IntegerField(default=0)),
                ("present_until", models.DateTimeField()),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="game.player"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="races.room",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("room", "player"), name="one_seat_a_player")],
            },
        ),
    ]
