from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0008_socket_endings"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="summed_for",
            field=models.BigIntegerField(default=0, help_text="The id of the player whose stored statistics hold it"),
        ),
        migrations.AddField(
            model_name="run",
            name="summed_seq",
            field=models.IntegerField(help_text="The actions that those hold, if it has gained more since", null=True),
        ),
        migrations.AddIndex(
            model_name="run",
            index=models.Index(
                condition=models.Q(
                    models.Q(("summed_for", models.F("player")), _negated=True),
                    ("summed_seq__isnull", False),
                    _connector="OR",
                ),
                fields=["player"],
                name="run_unsummed",
            ),
        ),
    ]
