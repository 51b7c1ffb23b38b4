from django.urls import path

from game.duels import pages, views
from game.duels.rating_board import rating_board

urlpatterns = [
    path("duels/", pages.front, name="duels"),
    path("duels/ratings/", rating_board, name="duel-ratings"),
    path("duels/<str:deal>/", pages.duel, name="duel"),
    path("duels/<str:deal>/bot/", views.bot_replay, name="duel-bot"),
    path("api/duels/", views.own_duels, name="own-duels"),
]
