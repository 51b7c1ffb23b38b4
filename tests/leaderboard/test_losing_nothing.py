"""What signing in, and what moderators do, must not take from a player."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User

from game import clock
from game.duels.models import Duel, DuelOutcome
from game.models import Player, Run
from game.runs.finding import current_run, latest_run
from leaderboard import moderation
from leaderboard.accounts.imposed_names import Renames
from leaderboard.models import AccountName
from leaderboard.ranking.board import Board
from tests.leaderboard.contests import duel, race
from tests.leaderboard.forms import forms_on, twin_of
from tests.leaderboard.test_accounts import sign_in, sign_up
from tests.leaderboard.test_moderation import PLAYERS, RESULTS, act, log
from tests.leaderboard.world import PASSWORD, account, client_of, downloaded, finish, guest, names_on, start, win
from tests.news.reading import news_from
from tests.pages.visiting import visit
from tests.support.stopped_clock import stop_clock

MINUTE = 60_000
OPENED, BEGUN, FAR = {}, {"seq": 20, "moves": 20}, {"seq": 9, "moves": 9, "most_home": 6}


def moderator(name, *rights):
    player = account(name, is_staff=True, email="mod@example.org")
    player.user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    return player


@pytest.mark.parametrize("ahead", [0, 1], ids=["account", "guest"])
@pytest.mark.parametrize(("further", "behind"), [(BEGUN, OPENED), (FAR, BEGUN)])
def test_of_two_unfinished_runs_of_a_deal_the_further_resumes(today, ahead, further, behind):
    players = account("Zoë"), guest()
    kept = start(players[ahead], deal="1", **further)
    start(players[1 - ahead], deal="1", **behind)
    busy_with = start(players[0], deal="2", active_at=clock.now() + timedelta(days=1))
    sign_in(client_of(players[1]), "Zoë")
    assert (latest_run(players[0], "1"), current_run(players[0], "2027-06-17")) == (kept, busy_with)
    assert Run.objects.filter(deal="1", set_aside=False).get() == kept


def test_a_merge_does_not_make_an_old_game_the_current_one(today):
    holder, visitor, now = account("Zoë"), guest(), clock.now()
    for player in (holder, visitor):
        start(player, deal="1", active_at=now - timedelta(days=9))
    recent = start(holder, deal="2", active_at=now - timedelta(days=1))
    sign_in(client_of(visitor), "Zoë")
    assert current_run(holder, "2027-06-17") == recent


def test_any_unfinished_run_can_be_taken_up_from_the_list(today):
    player = guest()
    old, new = start(player, deal="1", set_aside=True, **BEGUN), start(player, deal="1", **BEGUN)
    finish(start(player, deal="2", **BEGUN), MINUTE)
    raced = start(player, deal="race-1", **BEGUN)
    client = client_of(player)
    offered = [form.action for form in forms_on(client, "/replays/") if "take-up" in form.action]
    assert offered == [f"/replay/{run.key}/take-up/" for run in (new, old)]
    assert client_of(guest()).post(offered[1]).status_code == 404
    assert client.post(f"/replay/{raced.key}/take-up/").status_code == 409
    assert client.post(offered[1]).url == "/?deal=1"
    assert latest_run(player, "1") == old


@pytest.mark.parametrize("has_played", [True, False])
def test_a_guests_ban_stays_with_their_results(today, operator, has_played):
    holder, cheat, rival = account("Zoë"), guest("Cheat"), guest("Rival")
    win(holder, 3 * MINUTE) if has_played else holder.delete()
    daily, shared = win(cheat, MINUTE), win(cheat, MINUTE, deal="13", shared=True)
    (racer, second), duelist = race(cheat, rival), duel(cheat, "won", rival, after=1100, change=100)
    Duel.objects.update(met_at=clock.now())
    moderation.set_banned(cheat, True)
    sign_in(client_of(cheat), "Zoë")

    heir = Player.objects.get(user__username="Zoë")
    for row in (racer, second, duelist, shared):
        row.refresh_from_db()
    assert not heir.banned
    assert [row.time_ms for row in Board(today).rows()] == [3 * MINUTE] * has_played
    assert (racer.player, racer.status, racer.place, second.place) == (heir, "hidden", None, 1)
    assert (duelist.status, set(DuelOutcome.objects.values_list("unrated", flat=True))) == ("hidden", {"hidden"})
    assert not shared.shared
    assert log() == ["Took over the games of the banned guest Cheat. Results hidden: 4."]
    assert "banned guest Cheat" in operator.get(f"{PLAYERS}{heir.pk}/history/").text
    act(operator, RESULTS, "restore", daily.result)
    assert [row.time_ms for row in Board(today).rows()] == [MINUTE]


def test_an_account_keeps_its_own_result_in_a_race_with_the_banned_guest(today):
    holder, cheat = account("Zoë"), guest()
    _theirs, own = race(cheat, holder)
    moderation.set_banned(cheat, True)
    sign_in(client_of(cheat), "Zoë")
    assert list(holder.racers.values_list("pk", "status", "place")) == [(own.pk, "accepted", 1)]


@pytest.mark.parametrize("signs_up", [False, True])
def test_a_players_own_ban_outlasts_signing_in_or_up(today, signs_up):
    visitor = guest("Cheat")
    win(visitor, MINUTE)
    moderation.set_banned(visitor if signs_up else account("Zoë"), True)
    (sign_up if signs_up else sign_in)(client_of(visitor), "Zoë")
    assert (Player.objects.get().banned, Board(today).total) == (True, 0)
    assert log() == ["The banned guest Cheat made this account, and stays banned."] * signs_up


def test_a_renamed_player_is_told_and_signs_in_by_either_name(today, operator):
    player = account("Grumpy")
    operator.post(f"{PLAYERS}{player.pk}/change/", {"name": "Polite"})
    newcomer = User.objects.create_user("grumpy", password="four foundations")
    [item] = news_from(Renames(), [player.pk])
    assert str(item.text) % item.values == "A moderator changed your name to Polite"
    Renames().mark_seen(player.pk, [item.key])
    assert not news_from(Renames(), [player.pk])
    for name in ("GRUMPY", "Polite"):
        client = client_of(guest())
        assert "do not match" in sign_in(client, name, "wrong").text
        assert "A moderator changed your name to Polite" in client.get(sign_in(client, name).url).text
    assert downloaded(client)["renamed_by_moderators"][0]["former"] == "Grumpy"
    client = client_of(guest())
    sign_in(client, "Grumpy", "four foundations")
    assert client.session["_auth_user_id"] == str(newcomer.pk)


@pytest.mark.parametrize("who", [guest, account])
def test_a_moderators_rename_holds_for_a_week_and_the_former_name_stays_barred(today, operator, monkeypatch, who):
    player = who("Grumpy")
    operator.post(f"{PLAYERS}{player.pk}/change/", {"name": "Polite"})
    client = client_of(player)
    assert "A moderator changed" in client.post("/api/name/", {"name": "Grumpy 2"}).json()["message"]
    if player.is_guest:
        assert "A moderator changed" in sign_up(client, "Grumpy").text
    later = clock.now() + timedelta(days=7, seconds=1)
    stop_clock(monkeypatch, later)
    assert "took that name away" in client.post("/api/name/", {"name": "grumpy"}).json()["message"]
    assert client.post("/api/name/", {"name": "Sunny"}).status_code == 200


def test_signing_in_to_the_admin_under_another_name_leaves_the_browser_its_guest(today):
    User.objects.create_superuser("hidden-login", password=PASSWORD)
    player = guest("Zoë")
    win(player, MINUTE)
    client = client_of(player)
    client.post("/admin/login/", {"username": "hidden-login", "password": PASSWORD})
    assert client.get("/admin/").status_code == 200
    assert "hidden-login" not in client.get("/profile/").text
    assert (names_on(Board(today)), Player.objects.count()) == (["Zoë"], 1)
    assert client.get("/accounts/login/").status_code == 200
    client.post("/admin/logout/")
    assert client.get("/api/statistics/").json()["played"] == 1


def test_a_moderator_who_then_signs_in_on_the_site_plays_as_their_account(today):
    moderator("Zoë")
    client = client_of(guest())
    client.post("/admin/login/", {"username": "Zoë", "password": PASSWORD})
    sign_in(client, "Zoë")
    assert (downloaded(client)["name"], client.get("/admin/").status_code) == ("Zoë", 200)


@pytest.mark.parametrize("how", ["as a moderator", "as a former moderator", "by the operator"])
def test_a_moderators_account_is_deleted_whole_and_their_log_stays(today, operator, how):
    player = moderator("Zoë", "change_player")
    client = client_of(player)
    act(client, PLAYERS, "ban", guest())
    User.objects.filter(username="Zoë").update(is_staff=how == "as a moderator")
    if how == "by the operator":
        User.objects.filter(username="Zoë").delete()
    else:
        client.post("/profile/delete/", {"password": PASSWORD})
    assert not User.objects.filter(pk=player.user_id).exists()
    assert not User.objects.exclude(email="").exists()
    assert not AccountName.objects.filter(user=LogEntry.objects.get().user).exists()
    assert "Zoë (account" in operator.get("/admin/admin/logentry/").text
    assert "Zoë" not in operator.get("/admin/auth/user/").text
    assert sign_up(client_of(guest()), "Zoë").status_code == 302


def test_a_moderator_who_may_change_users_gains_no_rights(today):
    boss, colleague, player = User.objects.create_superuser("Boss", password=PASSWORD), moderator("Bo"), account()
    climber = moderator("Zoë", "change_user", "add_user", "change_group", "add_group")
    client, team = client_of(climber), Group.objects.create(name="Team")
    everything = list(Permission.objects.values_list("pk", flat=True))
    rights = {"is_staff": "on", "is_superuser": "on", "user_permissions": everything, "groups": [team.pk]}
    password = {"password1": "four foundations", "password2": "four foundations", "usable_password": "true"}
    for user in (climber.user, player.user):
        client.post(f"/admin/auth/user/{user.pk}/change/", rights)
    assert list(User.objects.filter(is_superuser=True)) == [boss]
    assert not climber.user.user_permissions.filter(codename="change_player").exists()
    assert not team.user_set.exists()
    for user, status in ((boss, 403), (colleague.user, 403), (player.user, 302)):
        assert client.post(f"/admin/auth/user/{user.pk}/password/", password).status_code == status
    for page in (f"group/{team.pk}/change", "group/add", "user/add"):
        assert client.post(f"/admin/auth/{page}/", {"name": "Team", "permissions": everything}).status_code == 403


def test_an_operator_appoints_a_moderator(today, operator):
    player = account()
    operator.post(f"/admin/auth/user/{player.user_id}/change/", {"is_staff": "on"})
    assert User.objects.get(pk=player.user_id).is_staff


def test_a_browser_that_never_heard_of_its_new_account_is_told_and_can_sign_up_again(today):
    player = guest()
    win(player, MINUTE)
    client = client_of(player)
    sign_up(client_of(player))
    assert "Your games are safe in the account Zoë" in visit(client)["problem"]
    assert "has that name already" in sign_up(client_of(guest())).text
    assert "has that name already" in sign_up(client, password1="four foundations").text
    assert sign_up(client).url == "/profile/"
    assert twin_of(client).get("/api/statistics/").json()["played"] == 1
