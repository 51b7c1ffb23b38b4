from django.urls import path

from game.races import views

urlpatterns = [
    path("races/", views.front, name="races"),
    path("races/<str:code>/", views.room, name="room"),
]
