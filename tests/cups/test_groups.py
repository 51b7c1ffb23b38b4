"""Cups for a group or for the top of its season, and where they are told of."""

from datetime import datetime, timedelta

import pytest

from game import clock, days, modes
from game.chat.models import SITE, Chat
from game.cups import limits
from game.outbox.models import Message
from game.push import subscriptions
from game.push.models import Subscription
from leaderboard.groups import membership
from leaderboard.models import Season
from tests.cups.stage import Stage, terms
from tests.leaderboard import world


@pytest.fixture
def group(people):
    group = membership.create(people[0], "Office")
    for player, name in zip(people[1:], ("Bobby", ""), strict=True):
        membership.join(player, group, name)
    return group


def page(viewer, path):
    return world.client_of(viewer).get(path).text


def waiting(way):
    return list(Message.objects.filter(way=way).order_by("due_at", "pk").values_list("text", flat=True))


def test_only_members_enter_and_whoever_has_left_by_the_start_is_out(time, people, group):
    outsider = world.guest("Dee")
    assert world.client_of(outsider).post("/api/cups/", terms(audience=group.pk)).status_code == 400
    stage = Stage(time, people, audience=group.pk)
    assert stage.ask(outsider, "enter").status_code == 409
    membership.leave(people[2], group)
    stage.start()
    assert [name for _rank, name, _points in stage.standings()] == ["Ann", "Bobby"]


def test_a_groups_organiser_runs_a_members_cup(time, people, group):
    ann, bob, cy = people
    stage = Stage(time, [bob, cy], audience=group.pk)
    assert [stage.ask(player, "call-off").status_code for player in (cy, ann)] == [403, 200]


def test_the_top_of_a_season_includes_all_who_share_its_last_place(time, people, group):
    ann, bob, cy = people
    dee, today = world.guest("Dee"), days.today()
    membership.join(dee, group)
    season = Season.objects.create(group=group, first_day=today, last_day=today + timedelta(days=6), counted_days=5)
    for player, home in ((ann, 5), (bob, 30), (cy, 20), (dee, 20)):
        world.play(player, home)
    stage = Stage(time, people, entering=[], audience=f"{group.pk}-{season.pk}", top=2)
    assert [stage.ask(player, "enter").status_code for player in (ann, bob, cy, dee)] == [409, 200, 200, 200]
    assert "for the top 2 of" in page(ann, f"/cups/{stage.key}/")


def test_a_coming_cup_is_listed_for_its_own_people_only(time, people, group):
    ann, bob, _cy = people
    ours = Stage(time, [ann], audience=group.pk, name="Office cup")
    Stage(time, [ann], name="Family cup")
    for path in ("/play/", group.get_absolute_url()):
        assert ("Office cup" in page(bob, path), "Family cup" in page(bob, path)) == (True, False)
    assert "Family cup" in page(ann, "/play/")
    [on_today] = modes.installed["cup"].waiting(bob)
    assert (on_today.text, on_today.at, on_today.detail) == (
        "Office cup",
        ours.cup.starts_at,
        "You have not entered yet",
    )


def test_the_group_keeps_its_champions_and_a_trophy_gives_no_stranger_the_link(time, people, group):
    _ann, bob, cy = people
    stranger, stages = world.guest("Dee"), []
    for name, audience in (("Office cup", group.pk), ("Family cup", "link")):
        stages.append(stage := Stage(time, [bob], audience=audience, name=name, rounds=1))
        stage.start()
        stage.win(bob)
    assert "<bdi>Bobby</bdi></strong> <small><bdi>Office cup" in page(cy, group.get_absolute_url())
    for viewer, shown in ((bob, [1, 1, 1, 1]), (cy, [1, 1, 1, 0]), (stranger, [0, 1, 0, 0])):
        text = page(viewer, bob.get_absolute_url())
        assert [text.count(part) for part in ("Office cup", "Family cup", stages[0].key, stages[1].key)] == shown
    assert world.client_of(cy).get(f"/cups/{stages[0].key}/card.png").content.startswith(b"\x89PNG")


def test_the_chat_hears_of_a_groups_cup_and_not_of_a_coming_one_by_link(time, people, group):
    for group_id in (group.pk, SITE):
        Chat.objects.create(group_id=group_id, address="json://127.0.0.1/")
    Stage(time, people)
    assert waiting("chat") == []
    stage = Stage(time, people[1:2], audience=group.pk, rounds=1)
    stage.start()
    stage.win(people[1])
    coming, *later = waiting("chat")
    assert coming.startswith("A cup is coming: Friday cup, on Thursday 17 June, 13:")
    assert later == ["Friday cup starts in 10 minutes.", "Bobby won Friday cup."]


def test_the_sites_chat_hears_the_champion_of_a_cup_by_link_without_its_link(time, people):
    Chat.objects.create(group_id=SITE, address="json://127.0.0.1/")
    stage = Stage(time, people[:1], rounds=1)
    stage.start()
    stage.win(people[0])
    assert list(Message.objects.filter(way="chat").values_list("text", "link")) == [("Ann won Friday cup.", "/")]


def test_an_entrant_is_reminded_by_push_unless_they_leave_or_the_cup_is_called_off(time, people):
    for player in people:
        Subscription.objects.create(
            device=player.devices.get(),
            address=f"https://push.invalid/{player.pk}",
            zone="UTC",
            keys={},
            remind_at="19:00",
            next_reminder=clock.now(),
        )
    stage = Stage(time, people)
    assert set(Message.objects.values_list("due_at", flat=True)) == {stage.cup.starts_at - limits.REMINDER}
    stage.ask(people[1], "leave")
    assert waiting("push") == ["Friday cup starts in 10 minutes."] * 2
    stage.ask(people[0], "call-off")
    assert waiting("push") == []


def test_no_page_of_a_cup_takes_more_than_15_queries(time, people, group, django_assert_max_num_queries):
    today = days.today()
    season = Season.objects.create(group=group, first_day=today, last_day=today + timedelta(days=6), counted_days=5)
    for player in people:
        world.play(player, 20)
    stage = Stage(time, people, entering=people[:1], audience=f"{group.pk}-{season.pk}", top=3)
    for path in ("/play/", "/cups/", f"/cups/{stage.key}/", f"/cups/{stage.key}/projector/", f"/api/cups/{stage.key}/"):
        with django_assert_max_num_queries(15):
            assert page(people[1], path)


def test_whoever_turns_push_on_after_entering_is_reminded_too(time, people):
    Stage(time, people)
    wanted = Subscription(address="https://push.invalid/", zone="UTC", keys={}, remind_at=datetime.min.time())
    subscriptions.store(world.visitor_of(people[1]), wanted)
    assert waiting("push") == ["Friday cup starts in 10 minutes."]


def test_whoever_turns_push_on_during_an_open_cup_gets_the_last_call_unless_they_have_played(time, people):
    stage = Stage(time, people, days=2)
    stage.start()
    stage.sit(people[0])
    for player in people[:2]:
        address = f"https://push.invalid/{player.pk}"
        wanted = Subscription(address=address, zone="UTC", keys={}, remind_at=datetime.min.time())
        subscriptions.store(world.visitor_of(player), wanted)
    [last_call] = Message.objects.filter(way="push")
    assert Subscription.objects.get(pk=last_call.recipient_id).device.player == people[1]
    assert last_call.due_at == stage.cup.closes_at - limits.LAST_CALL
