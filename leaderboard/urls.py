from django.urls import include, path

from leaderboard.accounts.claims import views as claims
from leaderboard.chat import views as chat
from leaderboard.reports import views as reports
from leaderboard.views import api, archive, ending, page, player, records, reminder, standings

urlpatterns = [
    path("leaderboard/", page.leaderboard, name="leaderboard"),
    path("leaderboard/standings/<str:period>/", standings.page, name="period"),
    path("leaderboard/records/", records.page, name="records"),
    path("leaderboard/ending/<str:run_key>/", ending.ending, name="ending"),
    path("api/standings/<str:period>/", standings.api, name="api-standings"),
    path("leaderboard/<str:day>/", page.leaderboard, name="leaderboard-of"),
    path("leaderboard/<str:day>/standings/", page.standings, name="standings"),
    path("leaderboard/<str:day>/calendar/", page.calendar, name="calendar"),
    path("api/leaderboard/<str:day>/", api.board, name="api-leaderboard"),
    path("api/today/", api.today, name="api-today"),
    path("api/result/<str:run_key>/", api.result, name="api-result"),
    path("api/casino/<str:run_key>/", api.casino, name="api-casino"),
    path("api/statistics/", api.own_statistics, name="api-statistics"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<str:month>/", archive.archive, name="archive-of"),
    path("reminder/", reminder.reminder_page, name="reminder"),
    path("reminder.ics", reminder.reminder_file, name="reminder-file"),
    path("players/<int:player_id>/", player.player_page, name="player"),
    path("report/player/<int:player_id>/", reports.report_player, name="report-player"),
    path("report/group/<slug:key>/", reports.report_group, name="report-group"),
    path("", include("leaderboard.club.urls")),
    path("chat/", chat.of_site, name="site-chat"),
    path("groups/<slug:key>/chat/", chat.of_group, name="group-chat"),
    path("groups/claim/", claims.wait, name="await-claim"),
    path("groups/claim/<int:id>/", claims.decide, name="decide-on-claim"),
    path("groups/back/<slug:secret>/", claims.personal_link, name="personal-link"),
    path("groups/<slug:key>/members/<int:player_id>/new-device/", claims.help_member, name="help-member"),
    path("groups/", include("leaderboard.groups.urls")),
    path("", include("leaderboard.accounts.urls")),
]
