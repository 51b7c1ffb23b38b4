"""What has closed keeps the members that it showed: a season its contestants, and all else the present members.

The server counts their points when it starts. PostgreSQL cannot change rows and their tables in one transaction, so
this stands between two migrations.
"""

from typing import Any

from django.db import migrations


def keep_members(apps: Any, schema_editor: Any) -> None:
    Membership, Season, ClosedPeriod = (
        apps.get_model("leaderboard", name) for name in ("Membership", "Season", "ClosedPeriod")
    )
    Membership.objects.update(backdated=True)
    for season in Season.objects.filter(has_contestants=True):
        period = ClosedPeriod.objects.create(
            group_id=season.group_id,
            season=season,
            first_day=season.first_day,
            last_day=season.last_day,
            board=season.board,
            best_days=season.counted_days,
            scoring=1,
        )
        season.contestants.update(period=period)
    apps.get_model("leaderboard", "Contestant").objects.filter(period=None).delete()


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0012_closed_periods")]

    operations = [migrations.RunPython(keep_members)]
