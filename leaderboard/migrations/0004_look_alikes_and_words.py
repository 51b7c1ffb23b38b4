from collections import Counter
from typing import Any

from django.conf import settings
from django.db import migrations, models

from leaderboard.text.likeness import look_of, name_key


def note_looks(apps: Any, schema_editor: Any) -> None:
    """Every account keeps its name. Where two names are now one, the key of one stays as it was."""
    account_names = apps.get_model("leaderboard", "AccountName").objects
    rows = list(account_names.order_by("user").values_list("user", "key", "user__username"))
    keys = {key for _user, key, _name in rows}
    looks: Counter[str] = Counter()
    for user, key, name in rows:
        if name_key(name) not in keys:
            key = name_key(name)
            keys.add(key)
        look = look_of(name)
        account_names.filter(user=user).update(key=key, look=look, number=looks[look])
        looks[look] += 1


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0003_leagues"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ListedWord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "word",
                    models.CharField(
                        help_text="Or a phrase. Case, accents, spacing and look-alike letters make no difference.",
                        max_length=40,
                        unique=True,
                        verbose_name="word",
                    ),
                ),
                (
                    "rule",
                    models.CharField(
                        choices=[
                            ("word", "Refuse it as a word of its own"),
                            ("anywhere", "Refuse it inside other words too"),
                            ("allow", "Allow it, whatever it holds"),
                        ],
                        default="word",
                        max_length=8,
                        verbose_name="rule",
                    ),
                ),
            ],
            options={
                "verbose_name": "refused or allowed word",
                "verbose_name_plural": "refused and allowed words",
                "ordering": ["word"],
            },
        ),
        migrations.AddField(
            model_name="accountname",
            name="look",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="accountname",
            name="number",
            field=models.IntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="accountname",
            constraint=models.UniqueConstraint(fields=("look", "number"), name="one_name_a_look_and_number"),
        ),
        migrations.RunPython(note_looks, migrations.RunPython.noop),
    ]
