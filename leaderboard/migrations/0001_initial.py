import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import game.clock
import leaderboard.models.groups


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("game", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="AccountName",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("key", models.TextField(unique=True)),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        default=leaderboard.models.groups.new_group_key, editable=False, max_length=10, unique=True
                    ),
                ),
                (
                    "invitation",
                    models.CharField(
                        default=leaderboard.models.groups.new_invitation, editable=False, max_length=24, unique=True
                    ),
                ),
                ("name", models.CharField(max_length=64, verbose_name="name")),
                ("created_at", models.DateTimeField(default=game.clock.now, editable=False)),
            ],
            options={
                "verbose_name": "group",
                "verbose_name_plural": "groups",
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(db_index=True, verbose_name="day")),
                (
                    "status",
                    models.CharField(
                        choices=[("accepted", "Accepted"), ("held", "Held for review"), ("hidden", "Hidden")],
                        default="accepted",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                (
                    "after_hint",
                    models.BooleanField(default=False, help_text="The player had taken a hint in any try of this deal"),
                ),
                ("hand_moves", models.IntegerField(verbose_name="cards moved by hand")),
                (
                    "run",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="result", to="game.run"
                    ),
                ),
            ],
            options={
                "verbose_name": "result",
                "verbose_name_plural": "results",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("board", models.CharField(choices=[("best", "Best time"), ("first", "First solve")], max_length=5)),
                ("registered", models.BooleanField(help_text="The player has an account")),
                ("time_ms", models.BigIntegerField()),
                ("moves", models.IntegerField()),
                ("tries", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="game.player",
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="leaderboard.result"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("counter", models.CharField(help_text="A board's name, started or solved", max_length=7)),
                ("bucket", models.IntegerField(help_text="For a board, the second at which a range of times begins")),
                ("registered", models.BooleanField()),
                ("change", models.IntegerField()),
                ("folded", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["day", "counter", "bucket"], name="tally_by_day"),
                    models.Index(condition=models.Q(("folded", False)), fields=["id"], name="tally_to_fold"),
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("joined_at", models.DateTimeField(default=game.clock.now)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="leaderboard.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="game.player"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("group", "player"), name="one_membership_a_player")],
            },
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("status", "accepted"), _negated=True), fields=["status"], name="result_set_aside"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["day", "board", "time_ms", "moves", "result"], name="entry_order"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("registered", True)),
                fields=["day", "board", "time_ms", "moves", "result"],
                name="entry_order_of_accounts",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("player", "day", "board"), name="one_entry_a_day"),
        ),
    ]
