import django.db.models.deletion
from django.db import migrations, models

import game.clock
import game.duels.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("game", "0006_private_pages_and_shared_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rating",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="rating",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("mu", models.FloatField(db_index=True, default=1500.0)),
                ("sigma", models.FloatField(default=350.0)),
                ("duels", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="SpareDeck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deck", models.CharField(max_length=155)),
                ("solution", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Duel",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deal", models.CharField(default=game.duels.models.new_deal_key, max_length=32, unique=True)),
                ("deck", models.CharField(max_length=155)),
                (
                    "solution",
                    models.TextField(help_text="The proof that the deal can be won: moves separated by spaces"),
                ),
                ("is_challenge", models.BooleanField(default=False)),
                (
                    "waits_until",
                    models.DateTimeField(help_text="Set while the first run waits for a second person", null=True),
                ),
                ("met_at", models.DateTimeField(help_text="When it got its second person", null=True)),
                (
                    "settled",
                    models.BooleanField(default=False, help_text="No more play can count, so the deal is no secret"),
                ),
                (
                    "unrated",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("bot", "Bot"),
                            ("friend", "Friend"),
                            ("limit", "Limit"),
                            ("outage", "Outage"),
                            ("left", "Left"),
                            ("held", "Held"),
                            ("hidden", "Hidden"),
                            ("banned", "Banned"),
                        ],
                        help_text="Whatever moderators do",
                        max_length=8,
                    ),
                ),
                ("bot_rating", models.IntegerField(null=True)),
                ("bot_journal", models.BinaryField(default=b"")),
                ("bot_trace", models.JSONField(default=list)),
                ("bot_time_ms", models.IntegerField(null=True)),
                (
                    "invited",
                    models.ForeignKey(
                        help_text="For a rematch: the one who may take it",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Duelist",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("starts_at", models.DateTimeField()),
                ("start_boot", models.CharField(max_length=12)),
                ("start_uptime_ms", models.BigIntegerField()),
                (
                    "against",
                    models.CharField(
                        blank=True,
                        choices=[("live", "Live"), ("recorded", "Recorded"), ("bot", "Bot")],
                        help_text="Empty for a challenger",
                        max_length=8,
                    ),
                ),
                ("gave_up_ms", models.IntegerField(null=True)),
                (
                    "connected_ms",
                    models.IntegerField(default=0, help_text="When the player last connected; at the end, or moved"),
                ),
                ("end_shown", models.BooleanField(default=False)),
                ("lasted_ms", models.IntegerField(help_text="Set when it has ended", null=True)),
                ("time_ms", models.IntegerField(help_text="Of a win", null=True)),
                ("cards_home", models.SmallIntegerField(default=1)),
                ("trace", models.JSONField(default=list, help_text="See game.duels.courses")),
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
                    "duel",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="duelists", to="duels.duel"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="duelists", to="game.player"
                    ),
                ),
                (
                    "run",
                    models.OneToOneField(
                        help_text="The furthest try",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="duelist",
                        to="game.run",
                    ),
                ),
            ],
            options={
                "verbose_name": "duel result",
                "verbose_name_plural": "duel results",
            },
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "against",
                    models.CharField(
                        choices=[("live", "Live"), ("recorded", "Recorded"), ("bot", "Bot")], max_length=8
                    ),
                ),
                (
                    "result",
                    models.CharField(choices=[("won", "Won"), ("lost", "Lost"), ("drawn", "Drawn")], max_length=5),
                ),
                (
                    "ending",
                    models.CharField(
                        choices=[("faster", "Faster"), ("cards", "Cards"), ("gave_up", "Gave Up")], max_length=8
                    ),
                ),
                ("decided_at", models.DateTimeField(default=game.clock.now)),
                (
                    "is_news",
                    models.BooleanField(
                        default=False, help_text="Decided without the player, who has not been told yet"
                    ),
                ),
                (
                    "unrated",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("bot", "Bot"),
                            ("friend", "Friend"),
                            ("limit", "Limit"),
                            ("outage", "Outage"),
                            ("left", "Left"),
                            ("held", "Held"),
                            ("hidden", "Hidden"),
                            ("banned", "Banned"),
                        ],
                        help_text="Empty if it counts",
                        max_length=8,
                    ),
                ),
                ("opponent_mu", models.FloatField(default=1500.0)),
                ("opponent_sigma", models.FloatField(default=350.0)),
                ("rating_after", models.IntegerField(null=True)),
                ("rating_change", models.IntegerField(null=True)),
                (
                    "duelist",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="outcomes", to="duels.duelist"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        help_text="None for a bot, or a deleted player",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duel_outcomes",
                        to="game.player",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("since", models.DateTimeField(default=game.clock.now)),
                ("present", models.BooleanField(default=True, help_text="False once the player's socket has closed")),
                (
                    "seen_at",
                    models.DateTimeField(
                        default=game.clock.now, help_text="Renewed by the process that has the player's socket"
                    ),
                ),
                ("is_challenge", models.BooleanField(default=False)),
                (
                    "invited",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="game.player"
                    ),
                ),
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="duel_search", to="game.player"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="duel",
            index=models.Index(
                condition=models.Q(("waits_until__isnull", False)), fields=["waits_until"], name="duel_waiting"
            ),
        ),
        migrations.AddIndex(
            model_name="duelist",
            index=models.Index(condition=models.Q(("lasted_ms", None)), fields=["starts_at"], name="duelist_playing"),
        ),
        migrations.AddIndex(
            model_name="duelist",
            index=models.Index(condition=models.Q(("end_shown", False)), fields=["player"], name="duelist_in_hand"),
        ),
        migrations.AddConstraint(
            model_name="duelist",
            constraint=models.UniqueConstraint(fields=("duel", "player"), name="one_duelist_a_player"),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(fields=["player", "id"], name="outcome_by_player"),
        ),
    ]
