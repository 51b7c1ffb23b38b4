from django.urls import path

from leaderboard.views import api

urlpatterns = [
    path("api/leaderboard/<str:day>/", api.board, name="api-leaderboard"),
    path("api/result/<str:run_key>/", api.result, name="api-result"),
    path("api/statistics/", api.own_statistics, name="api-statistics"),
]
