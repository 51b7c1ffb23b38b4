from typing import Any

from leaderboard.models.groups import Group, new_invitation


def renew_all(**_: Any) -> None:
    """A group's link also lets a stranger into a closed site."""
    groups = list(Group.objects.select_for_update().order_by("pk").only("pk"))
    for group in groups:
        group.invitation = new_invitation()
    Group.objects.bulk_update(groups, ["invitation"], batch_size=200)
