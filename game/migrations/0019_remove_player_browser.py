from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0018_a_device_for_each_cookie")]

    operations = [
        migrations.RemoveField(model_name="player", name="browser"),
        migrations.RemoveField(model_name="device", name="linked"),
        migrations.RemoveField(model_name="device", name="told"),
    ]
