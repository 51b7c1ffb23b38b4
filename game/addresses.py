from django.conf import settings
from django.http import HttpRequest


def site_url(request: HttpRequest, path: str) -> str:
    return f"{settings.CANFIELD_PUBLIC_URL}{path}" if settings.CANFIELD_PUBLIC_URL else request.build_absolute_uri(path)
