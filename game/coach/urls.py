from django.urls import path

from game.coach import views

urlpatterns = [
    path("api/challenge/<str:day>/", views.challenge, name="challenge"),
    path("api/coaching/<str:day>/", views.coaching_of_day, name="coaching"),
    path("api/accuracy/", views.accuracy, name="accuracy"),
]
