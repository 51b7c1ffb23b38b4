from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_summed_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="rules",
            field=models.CharField(default="classic", help_text="A deal is a separate game under each", max_length=16),
        ),
    ]
