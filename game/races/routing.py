from django.urls import URLPattern, path

from game.races.consumer import RoomConsumer

socket_patterns: list[URLPattern] = [path("ws/races/<str:code>/", RoomConsumer.as_asgi())]  # type: ignore[arg-type]
