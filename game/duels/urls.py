from django.urls import path

from game.duels import pages, views

urlpatterns = [
    path("duels/", pages.front, name="duels"),
    path("duels/<str:deal>/", pages.duel, name="duel"),
    path("duels/<str:deal>/bot/", views.bot_replay, name="duel-bot"),
    path("api/duels/", views.own_duels, name="own-duels"),
]
