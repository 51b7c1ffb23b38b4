from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("duels", "0004_outage_ending")]

    operations = [
        migrations.RenameModel("Outcome", "DuelOutcome"),
        migrations.RenameModel("Search", "DuelSearch"),
        migrations.RenameModel("Rework", "RatingRecount"),
        migrations.AlterField("duelist", "trace", models.JSONField(default=list, help_text="See game.duels.timelines")),
    ]
