from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_summed_runs"),
        ("races", "0004_link_races_to_rooms"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="racer",
            index=models.Index(condition=models.Q(("status", "hidden")), fields=["player"], name="racer_hidden"),
        ),
    ]
