from django.apps import AppConfig


class LiveConfig(AppConfig):
    name = "leaderboard.live"

    def ready(self) -> None:
        # Importing a module registers its receivers and background services.
        from leaderboard.live import crowd, hooks, standings  # noqa: F401
