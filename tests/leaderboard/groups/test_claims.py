import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from game.club.models import Club
from game.models import Player
from game.players.cookie import browser_of
from game.queries.players import player_at
from leaderboard.groups import membership
from leaderboard.groups.claims.news import Claims
from leaderboard.models import Claim, Membership
from tests.leaderboard.groups.club import join, joined, members, post, skip
from tests.leaderboard.world import account, client_of, downloaded, guest, win
from tests.news.reading import news_from


@pytest.fixture
def femke(group):
    (femke,) = joined(group, "Femke")
    win(femke, 60_000)
    return femke


def who(client):
    return player_at(browser_of(client.cookies["canfield_guest"].value))


def new_phone():
    phone = Client(headers={"Accept": "text/html"})
    phone.get("/about/")
    return phone


def asks(group, phone=None):
    phone = phone or new_phone()
    phone.post(group.invitation_address(), {"name": "Femke", "same": "yes"})
    return phone


def confirms(player, **form):
    claim = Claim.objects.get()
    return client_of(player).post(f"/groups/claim/{claim.pk}/", form or {"number": claim.number})


def link_for(member, group, organiser):
    path = f"/groups/{group.key}/members/{member.pk}/new-device/"
    page = client_of(organiser).post(path, {"link": "1"}, follow=True).text
    found = re.search(r"/groups/back/\w+/", page)
    return found and found[0]


def news(player):
    return [str(item.text) % item.values for item in news_from(Claims(), [player.pk])]


@pytest.mark.parametrize("typed", ["Femke", " femke ", "FEMKE.", "Femke 🃏"])
def test_whoever_gives_a_members_name_is_asked_before_anything_is_stored(group, femke, typed):
    page = new_phone().post(group.invitation_address(), {"name": typed}).text

    assert "Are you <bdi>Femke</bdi>?" in page
    assert 'value="yes"' in page
    assert Player.objects.count() == 2


def test_a_namesake_joins_as_before(group, femke):
    new_phone().post(group.invitation_address(), {"name": "Femke", "same": "no"})

    assert members(group) == ["Owner", "Femke", "Femke (2)"]


@pytest.mark.parametrize("by_organiser", [True, False])
def test_the_organiser_or_the_old_device_confirms(group, owner, femke, by_organiser):
    phone = new_phone()
    phone.post("/api/name/", {"name": "Newcomer"})
    win(who(phone), 50_000, deal="13")
    asks(group, phone)
    assert (news(owner), news(femke)) == (["Is this Femke on a new device?"], ["Is this you on a new device?"])
    assert "Is this Femke on a new device?" in client_of(owner).get("/api/visit/?today").text
    assert phone.get(group.invitation_address()).url == "/groups/claim/"
    assert who(phone) != femke

    confirms(owner if by_organiser else femke)

    assert (who(phone), femke.runs.count(), members(group)) == (femke, 2, ["Owner", "Femke"])
    assert "Welcome back" in phone.get("/groups/claim/").text
    assert news(femke) == ["Owner let another device play as you"] * by_organiser
    assert downloaded(phone)["claims"][0]["settled"]


def test_nobody_else_confirms_and_neither_does_a_wrong_number(group, owner, femke):
    (other,) = joined(group, "Other")
    phone = asks(group)

    assert [confirms(player).status_code for player in (other, guest())] == [404] * 2
    assert (
        phone.post(f"/groups/claim/{Claim.objects.get().pk}/", {"number": Claim.objects.get().number}).status_code
        == 404
    )
    assert "That is not the number" in confirms(owner, number="5").text
    assert news(other) == []
    confirms(femke, decline="1")
    assert ("Not confirmed" in phone.get("/groups/claim/").text, who(phone) == femke) == (True, False)


def sign_up(player, _group):
    Player.objects.filter(pk=player.pk).update(user=User.objects.create_user("Somebody"))


def organise(player, group):
    Membership.objects.update_or_create(player=player, group=group, defaults={"role": Membership.Role.ORGANISER})


def inherit_a_group(player, _group):
    other = membership.create(founder := guest(), "Other")
    membership.join(player, other)
    membership.leave(founder, other)


def get_banned(player, _group):
    Player.objects.filter(pk=player.pk).update(banned=True)


def join_another_group(player, _group):
    membership.join(player, membership.create(guest(), "Other"))


@pytest.mark.parametrize("change", [sign_up, organise, inherit_a_group, get_banned, join_another_group])
@pytest.mark.parametrize("of_member", [True, False])
def test_what_has_changed_since_the_asking_counts_in_all_three_ways(group, owner, femke, change, of_member):
    phone = asks(group)
    newcomer, claim, link = who(phone), Claim.objects.get(), link_for(femke, group, owner)
    change(femke if of_member else newcomer, group)

    assert client_of(owner).post(f"/groups/claim/{claim.pk}/", {"number": claim.number}).status_code == 409
    assert phone.post(link).status_code == 409
    membership.join(newcomer, group)
    post(owner, group, f"members/{femke.pk}/new-device", other=newcomer.pk)
    assert who(phone) == newcomer


def test_a_member_of_other_groups_needs_their_old_device_or_the_operator(group, owner, femke):
    join_another_group(femke, group)
    assert link_for(femke, group, owner) is None
    phone = asks(group)
    confirms(femke)
    assert who(phone) == femke

    organise(operator := account(is_superuser=True), group)
    assert link_for(femke, group, operator)


def test_the_name_of_an_account_or_an_organiser_leads_to_the_other_ways_in(group):
    join(account("Ann"), group)
    organise(guest("Bob"), group)
    for name in ("Ann", "Bob"):
        page = new_phone().post(group.invitation_address(), {"name": name}).text
        assert ('value="yes"' in page, "/accounts/login/" in page) == (False, True)
        assert new_phone().post(group.invitation_address(), {"name": name, "same": "yes"}).status_code == 409


def test_a_personal_link_works_once_also_on_a_closed_site(group, owner, femke):
    operator = account(is_superuser=True)
    Club.objects.create(id=1, invitation_only=True, needs_approval=True)
    link, phone = link_for(femke, membership.club_group(), operator), new_phone()

    assert "Are you <bdi>Femke</bdi>?" in phone.get(link).text
    assert "Welcome back" in phone.post(link, follow=True).text
    assert (who(phone), phone.get("/").status_code) == (femke, 200)
    assert new_phone().post(link).status_code == 404


def test_a_groups_invitation_into_a_closed_site_asks_about_the_clubs_members_too(group):
    guest("Femke")
    Club.objects.create(id=1, invitation_only=True)

    assert asks(group).get(group.invitation_address()).url == "/groups/claim/"
    assert Claim.objects.get().group.is_club


def test_a_link_ends_with_its_week_its_successor_and_its_senders_rights(group, owner, femke, monkeypatch):
    organise(helper := guest("Helper"), group)
    first, second = (link_for(femke, group, helper) for _ in range(2))
    post(owner, group, f"appoint/{helper.pk}", role="member")
    assert [new_phone().post(link).status_code for link in (first, second)] == [404, 404]

    third = link_for(femke, group, owner)
    skip(monkeypatch, days=7)
    assert new_phone().post(third).status_code == 404


def test_an_organiser_joins_two_guests_who_are_told_even_after_leaving(group, owner, femke):
    phone = new_phone()
    phone.post(group.invitation_address(), {"name": "Femke", "same": "no"})
    path = f"members/{femke.pk}/new-device"
    assert post(femke, group, path, other=who(phone).pk).status_code == 409

    post(owner, group, path, other=who(phone).pk)

    assert (who(phone), members(group)) == (femke, ["Owner", "Femke"])
    membership.leave(femke, group)
    assert "Owner let another device play as you" in phone.get("/api/visit/?today").text
