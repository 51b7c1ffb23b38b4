import pytest

from leaderboard import limits as most
from leaderboard.accounts.merging import adopt_guest
from leaderboard.groups import membership
from leaderboard.models import Group
from tests.leaderboard.world import account, client_of, guest, start, win


@pytest.fixture
def owner(today):
    return guest("Owner")


@pytest.fixture
def group(owner):
    client_of(owner).post("/groups/", {"name": " Card  club "})
    return Group.objects.get(name="Card club")


def join(player, group):
    return client_of(player).post(f"/groups/join/{group.invitation}/")


def members(group):
    return [member.player.name for member in membership.members_of(group)]


def test_friends_join_by_the_link_and_see_the_boards_among_themselves(client, owner, group):
    friend, stranger, trying = guest("Friend"), guest("Stranger"), guest("Trying")
    assert f"/groups/join/{group.invitation}/" in client_of(owner).get(group.get_absolute_url()).text
    assert "Join the group" in client_of(friend).get(f"/groups/join/{group.invitation}/").text
    assert members(group) == ["Owner"]
    for player in (friend, friend, trying):
        assert join(player, group).url == f"/leaderboard/?group={group.key}"
    for time_ms, player in enumerate((stranger, friend, owner), 60_000):
        win(player, time_ms)
    start(trying)
    for board in ("best", "first"):
        reply = client_of(owner).get(f"/api/leaderboard/today/?board={board}&group={group.key}").json()
        assert [(row["rank"], row["name"]) for row in reply["results"]] == [(1, "Friend"), (2, "Owner")]
        assert (reply["you"]["rank"], reply["started"], reply["solved"]) == (2, 3, 2)


def test_a_group_is_private(group):
    for path in (
        f"/groups/{group.key}/",
        f"/leaderboard/?group={group.key}",
        f"/api/leaderboard/today/?group={group.key}",
    ):
        assert client_of(guest()).get(path).status_code == 404
    assert client_of(guest()).post(f"/groups/join/{group.key}/").status_code == 404


def test_only_the_owner_removes_members_and_renews_the_link(owner, group):
    friend = guest("Friend")
    join(friend, group)
    assert client_of(friend).post(f"/groups/{group.key}/remove/{owner.pk}/").status_code == 409
    assert client_of(friend).post(f"/groups/{group.key}/renew/").status_code == 409
    client_of(owner).post(f"/groups/{group.key}/remove/{friend.pk}/")
    client_of(owner).post(f"/groups/{group.key}/renew/")
    assert "no longer works" in join(friend, group).text
    assert members(group) == ["Owner"]
    group.refresh_from_db()
    join(friend, group)
    assert members(group) == ["Owner", "Friend"]


def test_the_longest_member_takes_over_and_the_last_one_out_closes_the_group(owner, group):
    second, third = guest("Second"), guest("Third")
    join(second, group)
    join(third, group)
    client_of(owner).post(f"/groups/{group.key}/leave/")
    client_of(second).post(f"/groups/{group.key}/remove/{third.pk}/")
    assert members(group) == ["Second"]
    client_of(second).post("/profile/delete/")
    assert not Group.objects.exists()


def test_an_owner_who_signs_in_as_a_later_member_stays_the_owner(owner, group):
    holder = account("Account")
    join(guest("Between"), group)
    join(holder, group)
    adopt_guest(holder.user, owner.browser)
    assert members(group) == ["Account", "Between"]


def test_groups_have_limits(owner, group, monkeypatch):
    monkeypatch.setattr(most, "MEMBERS_PER_GROUP", 1)
    monkeypatch.setattr(most, "GROUPS_PER_PLAYER", 1)
    assert "This group is full" in join(guest(), group).text
    assert "groups at most" in client_of(owner).post("/groups/", {"name": "Another"}).text
    assert Group.objects.count() == 1
