from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0015_remove_summed_marks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("process", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
            ],
        ),
    ]
