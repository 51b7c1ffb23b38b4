from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        # Importing a module registers its background services.
        from game import dailies, pruning  # noqa: F401
