from django.urls import path, re_path

from canfield_site.gatekeeping import refuse_socket
from game.play.consumer import PlayConsumer
from game.races import routing as races
from leaderboard.live import routing as live

socket_patterns = [
    path("ws/play/", PlayConsumer.as_asgi()),  # type: ignore[arg-type]
    *races.socket_patterns,
    *live.socket_patterns,
    re_path("", refuse_socket),  # type: ignore[arg-type]
]
