from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.generic import TemplateView

from game.puzzles import views

urlpatterns = [
    path("puzzles/", ensure_csrf_cookie(TemplateView.as_view(template_name="puzzles/page.html")), name="puzzles"),
    path("api/puzzles/<slug:puzzle_key>/", views.puzzle, name="api-puzzle"),
]
