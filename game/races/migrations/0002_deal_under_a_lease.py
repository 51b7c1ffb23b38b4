from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    # The column may be null and stays, so that an upgraded database still holds all that 1.0 stored.
    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.RemoveField("room", "dealing_since")])
    ]
