"""What an operator can do to results and players. The boards follow in the same transaction."""

from game import days, modes
from game.models import Player
from leaderboard.groups import club
from leaderboard.models import Result
from leaderboard.ranking import recording


def set_status(result: Result, status: str) -> None:
    """Raises NotFound if the result's player is deleted or merged meanwhile."""
    with recording.updating_boards(result.run.player_id, result.day):
        Result.objects.filter(pk=result.pk).update(status=status)
        recording.announce([result.day])


def set_banned(player: Player, banned: bool) -> None:
    with recording.updating_boards(player.pk) as stored:
        stored.banned = banned
        stored.save(update_fields=["banned"])
        for mode in modes.installed.values():
            mode.ban_changed(stored)
        if banned:
            club.renew_invitations()
        recording.announce([days.today()])
