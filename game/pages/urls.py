from django.urls import path
from django.views.generic import TemplateView

from game.pages import views
from game.pictures.days import picture
from game.players import options

urlpatterns = [
    path("", views.play, name="play"),
    path("practice/", views.practice, name="practice"),
    path("play/", TemplateView.as_view(template_name="game/play_someone.html"), name="play-someone"),
    path("api/deal/", views.find_deal, name="find-deal"),
    path("api/options/", options.change, name="api-options"),
    path("how-to-play/", TemplateView.as_view(template_name="game/how_to_play.html"), name="how-to-play"),
    path("lesson/", TemplateView.as_view(template_name="game/lesson.html"), name="lesson"),
    path("lesson/threes/", TemplateView.as_view(template_name="game/lesson_threes.html"), name="lesson-threes"),
    path("pictures/<slug:language>/<str:day>.png", picture, name="day-picture"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
