from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "canfield_site"

    def ready(self) -> None:
        import_module("canfield_site.wiring")
