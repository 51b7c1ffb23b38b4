from django.urls import path

from leaderboard.live import views

urlpatterns = [
    path("api/ghosts/<str:deal>/", views.ghosts, name="ghosts"),
    path("api/ghosts/<str:deal>/<slug:ghost_id>/", views.ghost, name="ghost"),
    path("api/splits/<str:run_key>/", views.splits, name="splits"),
]
