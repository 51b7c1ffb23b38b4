"""From the set-up link to a club with members, and the operator's chores."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User

from game import addresses, dailies, days, modes
from game.club import zones
from game.club.models import Club
from game.dailies.making import grade_for
from game.models import DailyDeal, Player
from game.refusals import Illegal
from leaderboard.club import setting_up
from leaderboard.groups import membership
from leaderboard.groups.applicants import Applications
from leaderboard.models import Applicant, Group
from tests.leaderboard.test_accounts import sign_in
from tests.leaderboard.test_club import stranger
from tests.leaderboard.test_devices import link, new_browser
from tests.leaderboard.world import DECK, PASSWORD, account, client_of, downloaded, guest, win
from tests.news.reading import news_from

SITE = {"name": "De Patience", "zone": "UTC", "language": "en", "entry": "closed"}


@pytest.fixture(autouse=True)
def forget_the_zone(today, monkeypatch):
    monkeypatch.setattr(days.memory, "known", days.calendar())


def set_up(browser=None, **values):
    browser = browser or stranger()
    answer = browser.post(setting_up.address(), SITE | {"own_name": "Ann", "password": PASSWORD} | values)
    assert answer.status_code == 302, answer.text
    return browser


def club():
    return Group.objects.get(is_club=True)


def newcomer(name="Jan", group=None):
    browser, address = stranger(), (group or club()).invitation_address()
    browser.get(address)
    browser.post(address, {"name": name})
    return browser


def is_in(browser):
    return browser.get("/leaderboard/").status_code == 200


def members():
    return list(club().member_names().values())


def test_the_link_makes_the_player_an_operator_and_ends_on_the_invitation():
    player = guest("Ann")
    win(player, 60_000)
    browser, address = client_of(player), setting_up.address()
    assert setting_up.address() == address, "after a restart"
    page = browser.post(address, SITE | {"own_name": "Ann", "password": PASSWORD}, follow=True).text

    assert f"http://testserver/welcome/{club().invitation}/" in page
    assert 'class="qr"' in page
    assert (Player.objects.get().pk, Player.objects.get().is_operator, members()) == (player.pk, True, ["Ann"])
    assert (is_in(browser), browser.get("/admin/").status_code, is_in(stranger())) == (True, 200, False)


def test_the_link_works_once_and_no_page_shows_it():
    address = setting_up.address()
    secret = address.split("/")[-2]
    assert not any(secret in stranger().get(path, follow=True).text for path in ("/", "/club/", "/admin/", "/setup/x/"))
    assert stranger().get(f"/setup/{'0' * 24}/").status_code == 404
    set_up()
    assert setting_up.address() is None
    User.objects.all().delete()

    assert stranger().post(address, SITE | {"own_name": "Eve", "password": PASSWORD}).status_code == 404
    assert setting_up.address() not in (None, address)


def test_the_link_stops_when_an_operator_is_made_another_way():
    address = setting_up.address()
    User.objects.create_superuser("boss")

    assert stranger().get(address).status_code == 404


@pytest.mark.parametrize("wrong", [{"password": "short"}, {"own_name": "zoë"}, {"zone": "Mars"}, {"name": " "}])
def test_a_mistake_leaves_the_link_working(wrong):
    account("Zoë")
    page = stranger().post(setting_up.address(), SITE | {"own_name": "Ann", "password": PASSWORD} | wrong)

    assert (page.status_code, Club.objects.exists(), User.objects.count()) == (200, False, 1)
    set_up()


def test_someone_with_an_account_runs_the_club_under_it():
    browser = set_up(client_of(account("Zoë")))

    assert (User.objects.get().is_superuser, members(), is_in(browser)) == (True, ["Zoë"], True)


@pytest.mark.parametrize("has_played", [False, True])
def test_the_zone_holds_at_once_unless_somebody_has_played(today, has_played):
    if has_played:
        win(guest(), 60_000)
    set_up(zone="Europe/Amsterdam")

    assert zones.stored()[-1] == (today + timedelta(days=1) if has_played else days.FIRST_DAY, "Europe/Amsterdam")


@pytest.mark.parametrize(("asked", "given"), [("", "nl"), ("de-DE,de", "nl"), ("de,en-GB;q=0.5", "en")])
def test_the_clubs_language_is_for_browsers_that_ask_for_none_of_ours(asked, given):
    set_up(language="nl")

    assert f'<html lang="{given}"' in stranger().get("/about/", headers={"Accept-Language": asked}).text


@pytest.mark.parametrize(
    ("hosts", "shown", "says"),
    [(["localhost"], "localhost:8000", "Nobody else can open"), (["*"], "192.0.2.7:8000", "only on this computer")],
)
def test_an_invitation_seen_at_localhost_says_who_can_open_it(settings, monkeypatch, hosts, shown, says):
    browser = set_up()
    settings.ALLOWED_HOSTS = hosts
    monkeypatch.setattr(addresses, "network_host", lambda: "192.0.2.7")

    for path in ("", "invitation/"):
        page = browser.get(club().get_absolute_url() + path, headers={"Host": "localhost:8000"}).text
        assert (f"http://{shown}/welcome/" in page, says in page) == (True, True)


def test_a_server_prints_one_link_over_restarts_until_it_is_used(server):
    server.restart()
    first, second = re.findall(r"/setup/\w+/", server.log)
    assert server.player().post(first, SITE | {"own_name": "Ann", "password": PASSWORD}).status == 302
    server.restart()

    assert (first, server.log.count("/setup/"), server.player().get(first).status) == (second, 2, 404)


def test_signing_in_at_the_admin_keeps_the_guests_games_and_gets_into_a_closed_site():
    User.objects.create_superuser("Ann", password=PASSWORD)
    player = guest("ann")
    win(player, 60_000)
    browser, other = client_of(player), stranger()
    Club.objects.create(id=1, invitation_only=True)
    for one in (browser, other):
        one.post("/admin/login/", {"username": "Ann", "password": PASSWORD})

    assert (Player.objects.get().pk, members(), is_in(browser), is_in(other)) == (player.pk, ["Ann"], True, True)


def test_only_named_members_get_the_cards(today):
    DailyDeal.objects.create(day=today, deck=DECK, solution="D")
    set_up()
    browser, daily = stranger(), modes.installed["daily"]
    browser.get(club().invitation_address())
    assert browser.post(club().invitation_address(), {"name": " "}).status_code == 200
    browser.post(club().invitation_address())
    for player in (None, Player.objects.get(user=None), guest("Outsider")):
        with pytest.raises(Illegal):
            daily.deal(str(today), player)

    browser.post("/api/name/", {"name": "Jan"})
    assert daily.deal(str(today), Player.objects.get(name="Jan")).deck


@pytest.mark.parametrize("entry", ["closed", "approved"])
def test_an_invited_newcomer_can_make_an_account(entry):
    set_up(entry=entry)
    browser, form = stranger(), {"username": "Jan", "password1": PASSWORD, "password2": PASSWORD}
    assert browser.post("/accounts/signup/", form).status_code == 403
    browser.get(club().invitation_address())
    assert browser.post("/accounts/signup/", form).status_code == 302

    assert (is_in(browser), Applicant.objects.count()) == ((True, 0) if entry == "closed" else (False, 1))


def test_a_renewed_invitation_makes_no_account():
    operator, browser = set_up(), stranger()
    browser.get(club().invitation_address())
    operator.post(club().get_absolute_url() + "renew/")

    assert browser.get("/accounts/signup/").status_code == 403


@pytest.mark.parametrize("decision", ["approve", "decline"])
@pytest.mark.parametrize("by_group", [False, True])
def test_a_newcomer_waits_for_approval(decision, by_group):
    operator = set_up(entry="approved")
    family = membership.create(Player.objects.get(), "Family")
    browser, home = newcomer("Jan", family if by_group else None), club().get_absolute_url()
    assert ("You have asked to join" in browser.get("/").text, members()) == (True, ["Ann"])
    assert (downloaded(browser)["awaits_approval"]["name"], family.memberships.count()) == ("Jan", 1)
    assert "1 person asks to join" in operator.get(home).text
    [item] = news_from(Applications(), Player.objects.values_list("pk", flat=True))
    assert (item.player_id, item.values) == (family.owner().player_id, {"name": "Jan"})
    address = f"{home}decide/{Applicant.objects.get().pk}/"
    assert browser.post(address, {"decision": "approve"}).status_code == 403

    for _twice in range(2):
        assert operator.post(address, {"decision": decision}).status_code == 302
    assert (is_in(browser), Applicant.objects.exists()) == (decision == "approve", False)


def test_whoever_waits_gets_in_by_the_invitation_once_approval_is_off():
    operator, browser = set_up(entry="approved"), newcomer()
    operator.post("/club/settings/", SITE | {"week": "normal"})
    browser.post(club().invitation_address(), {"name": "Jan"})

    assert (is_in(browser), Applicant.objects.exists()) == (True, False)


def test_a_member_who_asks_from_a_new_phone_and_then_signs_in_waits_no_more():
    set_up(entry="approved")
    browser = newcomer("Ann B")
    sign_in(browser, "Ann")

    assert (is_in(browser), Applicant.objects.exists(), members()) == (True, False, ["Ann"])


def test_whoever_leaves_needs_the_invitation_again():
    operator, browser = set_up(), newcomer()
    for one in (browser, operator):
        one.post(club().get_absolute_url() + "leave/")
    assert (is_in(browser), browser.get("/club/").status_code, members()) == (False, 403, ["Ann"])

    browser.post(club().invitation_address(), {"name": "Jan"})
    assert is_in(browser)


def test_an_open_club_is_joined_without_showing_its_invitation():
    set_up(entry="open")
    browser = stranger()
    assert "Join the club" in browser.get(club().get_absolute_url()).text
    assert club().invitation not in browser.get("/club/").text
    browser.post("/club/", {"name": "Jan"})

    assert (members(), Player.objects.get(user=None).name) == (["Ann", "Jan"], "Jan")


def test_a_link_to_a_group_offers_the_ways_in_and_tells_nothing_of_it():
    path = membership.create(guest(), "Family").get_absolute_url()
    page = stranger().get(path)

    assert (page.status_code, "Family" in page.text) == (404, False)
    assert (f'/accounts/login/?next={path}"' in page.text, 'href="/link/"' in page.text) == (True, True)


def test_an_organiser_has_the_notice_but_not_the_sites_settings():
    operator, browser, home = set_up(), newcomer(), club().get_absolute_url()
    assert browser.post(f"{home}settings/", {"notice": "Mine"}).status_code == 409
    operator.post(f"{home}appoint/{Player.objects.get(name='Jan').pk}/", {"role": "organiser"})
    browser.post(f"{home}settings/", {"notice": "Cake on Friday"})
    browser.post("/club/settings/", SITE | {"entry": "open", "week": "hard"})
    browser.post(f"{home}remove/{Player.objects.get(name='Ann').pk}/")

    site = Club.objects.get()
    assert (site.notice, site.invitation_only, members()) == ("Cake on Friday", True, ["Ann", "Jan"])


def test_the_operator_renames_the_club_from_a_phone_that_was_added_by_code():
    phone = link(set_up(), new_browser())
    phone.post("/club/settings/", SITE | {"name": "Kantoor", "week": "normal"})

    assert (Club.objects.get().name, club().name) == ("Kantoor", "Kantoor")


def test_another_week_replaces_only_the_deals_that_nobody_has_seen(today):
    operator, ahead = set_up(), [today + timedelta(days=count) for count in range(8)]
    DailyDeal.objects.bulk_create(DailyDeal(day=day, deck=DECK, solution="D", grade=grade_for(day)) for day in ahead)
    dailies.ensure(ahead[5])
    operator.post("/club/settings/", SITE | {"week": "hard"})

    assert list(DailyDeal.objects.order_by("day").values_list("day", flat=True)) == [today, ahead[5]]
    monday = today - timedelta(days=today.weekday())
    assert [grade_for(monday + timedelta(days=count)) for count in range(7)] == [3, 4, 5, 6, 4, 6, 7]
