from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "canfield_site"

    def ready(self) -> None:
        settings.TIME_ZONE = settings.CANFIELD_TIME_ZONE
        import_module("canfield_site.wiring")
