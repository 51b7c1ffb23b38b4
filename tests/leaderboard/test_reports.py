import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from game.models import Player
from leaderboard import limits as most
from leaderboard import names
from leaderboard.accounts.merging import adopt_guest
from leaderboard.groups import membership
from leaderboard.models import Group, Membership, Report
from leaderboard.ranking.board import Board
from tests.leaderboard.contests import duel, race
from tests.leaderboard.world import account, client_of, downloaded, guest, names_on, win

QUEUE = "/admin/leaderboard/report/"
GROUPS = "/admin/leaderboard/group/"


@pytest.fixture
def anna(today):
    return guest("Anna")


@pytest.fixture
def rude(today):
    return guest("Rude")


@pytest.fixture
def group(anna, rude):
    made = membership.create(rude, "Bad club")
    membership.join(anna, made)
    Group.objects.update(note="A bad note")
    Membership.objects.filter(player=rude).update(name="Ruder")
    return Group.objects.get()


def form_of(about):
    return f"/report/group/{about.key}/" if isinstance(about, Group) else f"/report/player/{about.pk}/"


def options(reporter, about):
    page = client_of(reporter).get(form_of(about)).text
    return {unescape(label): key for key, label in re.findall(r'<option value="(\w+)"[^>]*>(.*?)<', page)}


def report(reporter, about, label="name", comment=""):
    key = next(key for text, key in options(reporter, about).items() if label in text)
    return client_of(reporter).post(form_of(about), {"about": key, "comment": comment})


def decide(moderator, decision):
    chosen = list(Report.objects.values_list("pk", flat=True))
    return moderator.post(QUEUE, {"action": decision, "_selected_action": chosen}, follow=True)


def states():
    return list(Report.objects.order_by("id").values_list("state", flat=True))


def log():
    return [entry.get_change_message() for entry in LogEntry.objects.order_by("id")]


def moderator_with(*rights):
    moderator = account(is_staff=True)
    moderator.user.user_permissions.set(Permission.objects.filter(codename__in=rights))
    return client_of(moderator)


def test_the_form_is_reached_from_the_page_of_another_player_and_of_a_group(anna, rude, group):
    assert form_of(rude) in client_of(anna).get(rude.get_absolute_url()).text
    assert form_of(rude) not in client_of(rude).get(rude.get_absolute_url()).text
    assert client_of(rude).get(form_of(rude)).url == rude.get_absolute_url()
    assert form_of(group) in client_of(anna).get(group.get_absolute_url()).text
    assert client_of(guest()).get(form_of(group)).status_code == 404
    Player.objects.filter(pk=rude.pk).update(private=True)
    assert form_of(rude) in client_of(anna).get(rude.get_absolute_url()).text
    Player.objects.filter(pk=rude.pk).update(banned=True)
    assert client_of(anna).get(form_of(rude)).status_code == 404


def test_upholding_replaces_a_name_and_closes_every_report_of_it(anna, operator):
    rude = account("Rude")
    report(anna, rude, comment="<b>It means kut</b>")
    report(guest(), rude)
    assert "(2 open)" in operator.get("/admin/").text
    form = {"report": Report.objects.earliest("id").pk, "decision": "uphold"}
    pages = (QUEUE, f"{QUEUE}{form['report']}/change/", "/club/reports/")
    assert all("&lt;b&gt;It means kut" in operator.get(page).text for page in pages)
    assert client_of(account(is_staff=True)).post("/club/reports/", form).status_code == 403
    for closed in (2, 0):
        assert f"Reports closed: {closed}." in operator.post("/club/reports/", form, follow=True).text
    rude.refresh_from_db()
    assert names.account_named(rude.name) == rude.user
    assert log() == [f"Renamed from Rude to {rude.name}.", "Upheld: “Rude”. Reports closed: 2."]
    assert "A moderator changed your name" in client_of(rude).post("/api/name/", {"name": "Rude"}).text
    assert "It means" not in operator.get(QUEUE).text
    assert "It means" in operator.get(f"{QUEUE}?state=upheld").text
    assert "No report is waiting" in operator.get("/club/reports/").text


def test_a_name_that_has_changed_since_is_left_alone(anna, rude, operator):
    (stale,) = options(anna, rude).values()
    report(anna, rude)
    names.rename(rude, "Polite")
    assert "changed or gone" in client_of(guest()).post(form_of(rude), {"about": stale}).text
    decide(operator, "uphold")
    assert (Player.objects.get(pk=rude.pk).name, states()) == ("Polite", ["upheld"])


@pytest.mark.parametrize("kind", ["Daily", "Race", "Duel"])
def test_upholding_hides_a_result_of_any_kind(anna, rude, operator, kind):
    results = {"Daily": win(rude, 60_000).result, "Race": race(rude, anna)[0], "Duel": duel(rude, "won", anna)}
    report(anna, rude, kind)
    assert f"/{results[kind]._meta.model_name}/{results[kind].pk}/change/" in operator.get(QUEUE).text
    decide(operator, "uphold")
    for result in results.values():
        result.refresh_from_db()
    assert [name for name, result in results.items() if result.status == "hidden"] == [kind]
    assert log()[0] == "Result of Rude: accepted → hidden."
    assert not any(kind in label for label in options(anna, rude))


def test_dismissing_changes_nothing_and_banning_clears_the_boards(today, anna, rude, operator):
    win(rude, 60_000), win(rude, 70_000)
    report(anna, rude)
    decide(operator, "dismiss")
    assert names_on(Board(today)) == ["Rude"]
    report(anna, rude)
    report(anna, rude, "Daily")
    decide(operator, "ban")
    assert (states(), names_on(Board(today))) == (["dismissed", "upheld"], [])
    assert "Banned." in log()


def test_only_what_others_can_see_can_be_reported(today, anna, rude):
    race(rude, anna, ended=False), duel(rude, "won")
    assert list(options(anna, rude)) == ["The name “Rude”"]
    win(rude, 60_000), win(rude, 61_000, day=today - timedelta(days=1)), race(rude, anna), duel(rude, "won", guest())
    assert len(options(anna, rude)) == 5
    Player.objects.filter(pk=rude.pk).update(private=True)
    assert [label.split(" · ")[0] for label in options(anna, rude)] == ["This player’s name", "Daily", "Race"]
    assert "Rude" not in client_of(guest()).get(form_of(rude)).text


def test_upholding_cleans_a_group_and_what_comes_back_can_be_reported_again(anna, group, operator):
    for label in ("Bad club", "A bad note", "Ruder"):
        assert report(anna, group, label).url == group.get_absolute_url()
    decide(operator, "uphold")
    group.refresh_from_db()
    assert (group.name, group.note, [*group.member_names().values()]) == (f"Group {group.pk}", "", ["Rude", "Anna"])
    assert "Changed the note from “A bad note” to “”." in log()
    Group.objects.update(note="A bad note")
    report(anna, group, "A bad note")
    assert states() == ["upheld", "upheld", "upheld", "open"]


def test_a_report_sent_twice_is_one(anna, rude):
    assert [report(anna, rude, comment=comment).status_code for comment in ("", "Look", "")] == [302] * 3
    assert Report.objects.get().comment == "Look"


def test_reports_are_limited_and_a_refusal_keeps_what_was_typed(anna, limits, monkeypatch):
    assert "300 characters at most" in report(anna, guest(), comment="a" * 301).text
    answers = [report(anna, guest(), comment="My words") for _ in range(11)]
    assert [answer.status_code for answer in answers] == [302] * 10 + [429]
    assert "My words" in answers[-1].text
    monkeypatch.setattr(most, "OPEN_REPORTS_PER_PLAYER", 1)
    other = guest()
    assert [report(other, guest()).status_code for _ in range(2)] == [302, 429]


def test_the_queue_gives_no_rights_over_what_is_reported(anna, rude):
    report(anna, rude)
    decide(moderator_with("view_report"), "dismiss")
    assert "stays open" in decide(moderator_with("change_report"), "uphold").text
    assert (states(), log()) == (["open"], [])
    decide(moderator_with("change_report", "change_player"), "uphold")
    assert states() == ["upheld"]


def test_reports_follow_a_merge(anna, rude):
    holder, cheat = account(), account()
    win(rude, 60_000)
    for reporter, label in ((anna, "name"), (anna, "Daily"), (holder, "Daily")):
        report(reporter, rude, label)
    adopt_guest(holder.user, anna.browser)
    assert sorted(holder.reports_made.values_list("subject", flat=True)) == ["name", "result"]
    adopt_guest(cheat.user, rude.browser)
    assert list(Report.objects.values_list("subject", "player")) == [("result", cheat.pk)]


def test_a_download_has_reports_but_not_who_made_them(anna, rude):
    report(anna, rude, comment="From Anna")
    assert downloaded(client_of(anna))["reports_made"][0]["comment"] == "From Anna"
    theirs = downloaded(client_of(rude))
    assert theirs["reports_about_you"] == [{"subject": "name", "text": "Rude", "run": None, "state": "open"}]
    assert "Anna" not in str(theirs)


@pytest.mark.parametrize("leaver", ["anna", "rude"])
def test_a_report_is_deleted_with_either_player(anna, rude, request, leaver):
    report(anna, rude)
    client_of(request.getfixturevalue(leaver)).post("/profile/delete/")
    assert (Player.objects.count(), states()) == (1, [])


def test_a_moderator_renames_a_group_clears_its_note_and_deletes_it(anna, group):
    moderator, page = moderator_with("change_group", "delete_group"), f"{GROUPS}{group.pk}/"
    report(anna, group, "Bad club")
    assert "Ruder" in (shown := moderator.get(f"{page}change/").text)
    assert group.invitation not in shown
    assert "not allowed here" in moderator.post(f"{page}change/", {"name": "Kutclub kut", "note": group.note}).text
    moderator.post(f"{page}change/", {"name": "Card club", "note": group.note})
    moderator.post(GROUPS, {"action": "clear_notes", "_selected_action": group.pk})
    assert Group.objects.values_list("name", "note").get() == ("Card club", "")
    assert log() == ["Changed the name from “Bad club” to “Card club”.", "Changed the note from “A bad note” to “”."]
    group.seasons.create(first_day="2026-01-01", last_day="2026-01-31", counted_days=5)
    moderator.post(f"{page}delete/", {"post": "yes"})
    assert (Group.objects.count(), states(), LogEntry.objects.latest("id").is_deletion()) == (0, [], True)
    assert Player.objects.filter(pk=anna.pk).exists()


def test_the_admin_tells_the_two_kinds_of_group_apart(operator):
    links = dict(re.findall(r'href="/admin/(\w+)/group/">([^<]+)<', operator.get("/admin/").text))
    assert links == {"auth": "Permission groups", "leaderboard": "Groups of players"}


def test_a_large_group_lists_the_names_that_are_searched_for(anna, monkeypatch):
    monkeypatch.setattr(most, "REPORTABLE_NAMES", 2)
    large, client = membership.create(anna, "Large"), client_of(anna)
    for name in ("Rudeness", "Ruder", "Rude", "Kind"):
        membership.join(guest(), large, name)

    def listed(sought):
        page = client.get(form_of(large), {"name": sought})
        return {label: key for _head, some in page.context["form"].fields["about"].choices[2:] for key, label in some}

    assert listed("") == listed("nobody") == {}
    assert "No other member" in client.get(form_of(large), {"name": "nobody"}).text
    assert list(listed(" RUDE")) == ["Rude", "Ruder"]
    client.post(f"{form_of(large)}?name=rude", {"about": listed("rude")["Ruder"]})
    assert Report.objects.get().text == "Ruder"
