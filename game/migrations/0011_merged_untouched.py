from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0010_run_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="merged_untouched",
            field=models.BooleanField(default=False, help_text="It had no action yet when its guest was merged"),
        ),
    ]
