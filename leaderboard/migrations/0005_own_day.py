from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0004_look_alikes_and_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="own_day",
            field=models.DateField(help_text="The date where the player was, if their page has told", null=True),
        ),
    ]
