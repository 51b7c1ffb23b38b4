from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0003_pauses"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="name_chosen",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
