from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0013_breaks_of_earlier_runs"),
    ]

    operations = [migrations.RemoveField(model_name="run", name="paused_before_ms")]
