from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0014_remove_run_paused_before_ms")]

    operations = [
        migrations.RemoveIndex("run", "run_unsummed"),
        migrations.RemoveField("run", "summed_for"),
        migrations.RemoveField("run", "summed_seq"),
    ]
