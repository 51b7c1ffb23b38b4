from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from game.realtime.bus import notice_committed
from leaderboard import names
from leaderboard.accounts.merging import adopt_guest
from leaderboard.ranking.board import Board
from leaderboard.signals import BOARDS_CHANGED
from tests.leaderboard.world import DECK, account, client_of, guest, names_on, win

RESULTS = "/admin/leaderboard/result/"
PLAYERS = "/admin/game/player/"


def act(operator, page, action, row):
    assert operator.post(page, {"action": action, "_selected_action": row.pk}).status_code == 302


def log():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("id")]


def test_an_operator_reviews_a_held_run_by_its_timings_and_accepts_it(today, limits, operator):
    win(guest("Steady"), 60_000)
    held = win(guest("Quick"), 9840, actions=["31*"] * 80).result
    queue = operator.get(f"{RESULTS}?status__exact=held").text
    assert "Quick" in queue
    assert "Steady" not in queue
    assert operator.get(f"{RESULTS}{held.pk}/change/").text.count("<td>123</td>") == 80
    operator.post(f"{RESULTS}{held.pk}/change/", {"status": "accepted"})
    assert names_on(Board(today)) == ["Quick", "Steady"]
    assert log() == ["Result of Quick: held → accepted."]


def test_the_admin_shows_moves_only_of_a_closed_day_and_never_a_deck(today, operator):
    for day, shows_moves in ((today, False), (today - timedelta(days=1), True)):
        result = win(guest(), 60_000, actions=["31*"], day=day).result
        page = operator.get(f"{RESULTS}{result.pk}/change/").text
        assert ("31*" in page) == shows_moves
        assert DECK[:8] not in page


def test_hiding_a_best_time_brings_up_the_next_and_restoring_brings_it_back(today, operator):
    anna = guest("Anna")
    win(anna, 90_000)
    best = win(anna, 60_000).result
    win(guest("Bo"), 70_000)
    act(operator, RESULTS, "hide", best)
    assert names_on(Board(today)) == ["Bo", "Anna"]
    act(operator, RESULTS, "restore", best)
    assert names_on(Board(today)) == ["Anna", "Bo"]
    assert log() == ["Result of Anna: accepted → hidden.", "Result of Anna: hidden → accepted."]
    assert "accepted → hidden" in operator.get("/admin/admin/logentry/").text


def test_a_ban_takes_a_player_off_every_board_until_it_is_lifted(today, operator):
    yesterday, cheat = today - timedelta(days=1), guest("Cheat")
    win(cheat, 60_000, day=yesterday)
    act(operator, PLAYERS, "ban", cheat)
    run = win(cheat, 60_000)
    assert Board(today).total == Board(yesterday).total == Board(yesterday, "first").total == 0
    assert client_of(cheat).get(f"/api/result/{run.key}/").json()["outcome"] == "banned"
    act(operator, PLAYERS, "lift_ban", cheat)
    assert names_on(Board(today)) == names_on(Board(yesterday)) == ["Cheat"]
    assert log() == ["Banned.", "Ban lifted."]


def test_an_operator_renames_a_player_by_the_same_rules(today, operator):
    rude = account("Rude")
    account("Taken")
    win(rude, 60_000)
    assert "has that name already" in operator.post(f"{PLAYERS}{rude.pk}/change/", {"name": "taken"}).text
    operator.post(f"{PLAYERS}{rude.pk}/change/", {"name": "Polite"})
    assert names_on(Board(today)) == ["Polite"]
    assert names.account_named("polite") == rude.user
    assert log() == ["Renamed from Rude to Polite."]


def test_every_page_of_the_admin_opens(today, operator):
    player = account()
    win(player, 60_000)
    for path in (
        "",
        "auth/user/",
        f"auth/user/{player.user_id}/change/",
        f"leaderboard/result/?run__player={player.pk}",
    ):
        assert operator.get(f"/admin/{path}").status_code == 200


def test_looking_gives_no_right_to_moderate(today):
    result = win(guest(), 60_000).result
    onlooker = account(is_staff=True)
    onlooker.user.user_permissions.add(Permission.objects.get(codename="view_result"))
    client_of(onlooker).post(RESULTS, {"action": "hide", "_selected_action": result.pk})
    assert client_of(account()).get(RESULTS).status_code == 302
    assert Board(today).total == 1


@pytest.mark.parametrize("change", ["win", "rename", "hide", "ban", "merge", "deletion"])
def test_each_change_of_a_board_is_announced_on_commit(today, operator, django_capture_on_commit_callbacks, change):
    day, player, holder, heard = today - timedelta(days=1), guest(), account(), []
    result, client = win(player, 60_000, day=day).result, client_of(player)

    def hear(topic, notice, **_):
        if topic == BOARDS_CHANGED:
            heard.extend(notice["days"])

    notice_committed.connect(hear)
    with django_capture_on_commit_callbacks(execute=True):
        {
            "win": lambda: win(player, 50_000, day=day),
            "rename": lambda: names.rename(player, "New"),
            "hide": lambda: act(operator, RESULTS, "hide", result),
            "ban": lambda: act(operator, PLAYERS, "ban", player),
            "merge": lambda: adopt_guest(holder.user, player.browser),
            "deletion": lambda: client.post("/profile/delete/"),
        }[change]()
        assert not heard
    assert day.isoformat() in heard
