from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0011_merged_untouched"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="breaks",
            field=models.JSONField(
                default=list, help_text="Since the start: when its cards left sight, came back, and so on"
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="paid_ms",
            field=models.IntegerField(
                default=0, help_text="What the clock ran in the last pause, in case that goes on"
            ),
        ),
    ]
