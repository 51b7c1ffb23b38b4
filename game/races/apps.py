from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "game.races"

    def ready(self) -> None:
        # Importing a module registers its receivers and background services.
        from game.races import feed, receivers, upkeep  # noqa: F401
