from django.urls import path

from game.replays import views

urlpatterns = [
    path("replays/", views.own_replays, name="replays"),
    path("replay/<str:run_key>/", views.replay, name="replay"),
    path("replay/<str:run_key>/take-up/", views.take_up, name="take-up-run"),
    path("api/replay/<str:run_key>/", views.recording, name="recording"),
    path("api/replay/<str:run_key>/share/", views.share, name="share-run"),
    path("api/replay/<str:run_key>/link/", views.link, name="link-to-run"),
    path("api/replay/<str:run_key>/unshare/", views.unshare, name="unshare-run"),
    path("solution/<str:deal>/", views.solution, name="solution"),
]
