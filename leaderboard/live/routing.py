from django.urls import URLPattern, path

from leaderboard.live.consumer import LiveConsumer

socket_patterns: list[URLPattern] = [path("ws/live/", LiveConsumer.as_asgi())]  # type: ignore[arg-type]
