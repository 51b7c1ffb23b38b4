from django.urls import include, path

from leaderboard.groups import views as groups
from leaderboard.reports import views as reports
from leaderboard.views import api, archive, page, player, reminder

urlpatterns = [
    path("leaderboard/", page.leaderboard, name="leaderboard"),
    path("leaderboard/<str:day>/", page.leaderboard, name="leaderboard-of"),
    path("leaderboard/<str:day>/standings/", page.standings, name="standings"),
    path("api/leaderboard/<str:day>/", api.board, name="api-leaderboard"),
    path("api/result/<str:run_key>/", api.result, name="api-result"),
    path("api/statistics/", api.own_statistics, name="api-statistics"),
    path("archive/", archive.archive, name="archive"),
    path("archive/<str:month>/", archive.archive, name="archive-of"),
    path("reminder/", reminder.reminder_page, name="reminder"),
    path("reminder.ics", reminder.reminder_file, name="reminder-file"),
    path("players/<int:player_id>/", player.player_page, name="player"),
    path("report/player/<int:player_id>/", reports.report_player, name="report-player"),
    path("report/group/<slug:key>/", reports.report_group, name="report-group"),
    path("groups/", groups.groups, name="groups"),
    path("groups/join/<slug:invitation>/", groups.join, name="join-group"),
    path("groups/<slug:key>/", groups.group_page, name="group"),
    path("groups/<slug:key>/leave/", groups.leave, name="leave-group"),
    path("groups/<slug:key>/renew/", groups.renew, name="renew-invitation"),
    path("groups/<slug:key>/remove/<int:player_id>/", groups.remove, name="remove-member"),
    path("", include("leaderboard.accounts.urls")),
]
