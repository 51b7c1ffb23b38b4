from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0001_initial"),
        ("game", "0009_summed_runs"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="duelist",
            index=models.Index(condition=models.Q(("status", "hidden")), fields=["player"], name="duelist_hidden"),
        ),
    ]
