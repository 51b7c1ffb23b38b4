from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import set_language

from canfield_site.assets.service_worker import service_worker
from canfield_site.http.proxies import not_a_websocket
from canfield_site.operations.doctor.report import report
from canfield_site.wiring import MODES
from game.pages.catalog import catalog
from game.puzzles.views import overview
from leaderboard.records import club_members
from leaderboard.visit import visit

# Django tries them in turn, so those of a player's day come first.
urlpatterns = [
    path("api/visit/", visit, name="visit"),
    path("", include("game.pages.urls")),
    path("", include("leaderboard.urls")),
    path("", include("game.coach.urls")),
    *(path("", include(mode.urls)) for mode in MODES if mode.urls),
    path("", include("game.push.urls")),
    path("", include("game.puzzles.urls")),
    path("api/puzzles/", overview, {"club_members": club_members}, name="api-puzzles"),
    path("", include("game.replays.urls")),
    path("", include("leaderboard.live.urls")),
    path("", include("game.club.urls")),
    path("i18n/setlang/", set_language, name="set_language"),
    path("i18n/<slug:version>/<slug:language>.js", catalog, name="javascript-catalog"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("api/doctor/", report, name="doctor"),
    re_path("^ws/", not_a_websocket, name="not-a-websocket"),
    path("admin/", admin.site.urls),
]
