from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaderboardConfig(AppConfig):
    name = "leaderboard"
    verbose_name = _("Leaderboard")

    def ready(self) -> None:
        # Importing a module connects its receivers and registers its background services.
        from leaderboard import names  # noqa: F401
        from leaderboard.accounts import sessions  # noqa: F401
        from leaderboard.groups import membership  # noqa: F401
        from leaderboard.ranking import recording  # noqa: F401
