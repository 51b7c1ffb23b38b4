from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("cups", "0001_initial")]

    operations = [migrations.RenameModel("Entry", "CupEntry")]
