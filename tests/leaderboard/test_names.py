import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from game.models import Player
from leaderboard.names import clean_name, group_name, name_key, public_text
from tests.leaderboard.world import PASSWORD, account, client_of, downloaded, guest, win


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308 \n", "Zoë"),
        ("山田\u3000たろう", "山田 たろう"),
        ("Ａｎｎａ", "Anna"),
        ("Anna \u00a0 de\tVries", "Anna de Vries"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("श्रीमती", "श्रीमती"),
        ("Ace \u2764\ufe0f", "Ace \u2764"),
        ("=1+1", "=1+1"),
        ("李", "李"),
        ("O’Brien", "O’Brien"),
        ("O´Brien", "O'Brien"),
        ("Ann 🩷", "Ann 🩷"),
        ("민수ㅋㅋ", "민수ㅋㅋ"),
        ("ㅋㅠㅠ", "ㅋㅠㅠ"),
        ("Ann 👩🏽\u200d💻 🏳\ufe0f\u200d🌈", "Ann 👩🏽\u200d💻 🏳\ufe0f\u200d🌈"),
        ("🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",) * 2,
        ("🂠 1\ufe0f\u20e3 🕶\ufe0f", "🂠 1\u20e3 🕶"),
    ],
)
def test_a_name_is_trimmed_and_normalised(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("An\u200bna", "invisible character (U+200B zero width space)"),
        ("An\u200dna", "invisible"),
        ("An\u200cna", "invisible"),
        ("Ann 🩷\u200d", "invisible"),
        ("Anna\ufe0f", "invisible"),
        ("\ufeffAnna", "invisible"),
        ("An\u00adna", "invisible"),
        ("An\nna", "invisible"),
        ("An\x00na", "invisible"),
        ("An\u2028na", "invisible"),
        ("\u3164", "invisible"),
        ("\u115f", "invisible"),
        ("\u2800", "invisible"),
        ("Anna\U000e0041", "invisible"),
        ("Anna\u202e", "changes the direction of text (U+202E right-to-left override)"),
        ("\u2067Anna", "direction"),
        ("An\u200fna", "direction"),
        ("\ue000", "U+E000"),
        ("a" + "\u0316" * 9, "accent"),
        (" \u3000", "Type a name"),
        ("a" * 31, "30 characters"),
        ("\ufdfa\ufdfa", "30 characters"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    with pytest.raises(ValidationError) as refusal:
        clean_name(typed)
    assert cause in refusal.value.messages[0]


@given(st.text(max_size=8) | st.text("aßİı Ａ\u0301\u200d\ufe0f❤¨🩷ㅋㅠ´", max_size=6))
def test_any_text_is_refused_or_comes_out_stable(typed):
    try:
        name = clean_name(typed)
    except ValidationError:
        return
    assert clean_name(name) == name
    assert name_key(name) == name_key(name.lower()) != ""


@pytest.mark.parametrize("typed", ["Zoë Straße", "ZOË STRASSE", "ｚｏｅ\u0308  straße"])
def test_nobody_takes_an_accounts_name_or_a_look_alike(client, today, typed):
    account("Zoë Straße")
    signing_up = {"username": typed, "password1": PASSWORD, "password2": PASSWORD}
    assert "has that name already" in client.post("/accounts/signup/", signing_up).text
    for player in (guest(), account()):
        assert "has that name already" in client_of(player).post("/profile/", {"name": typed}).text
        assert client_of(player).post("/api/name/", {"name": typed}).status_code == 400
    with pytest.raises(CommandError):
        call_command("createsuperuser", username="ZOË STRASSE", email="", interactive=False)
    assert User.objects.count() == 2


def test_a_renamed_account_signs_in_with_the_new_name_and_frees_the_old(client, today):
    player = account("Anna")
    assert client_of(player).post("/api/name/", {"name": "ANNA"}).json() == {"name": "ANNA"}
    client_of(player).post("/profile/", {"name": " 山田たろう "})
    assert client_of(guest()).post("/api/name/", {"name": "Anna"}).status_code == 200
    assert client.post("/accounts/login/", {"login": "山田たろう", "password": PASSWORD}).status_code == 302


def test_a_guest_can_choose_a_name_before_playing(client, today):
    client.get("/profile/")
    client.post("/profile/", {"name": "Zoë"})
    assert Player.objects.get().name == "Zoë"
    assert 'value="Zoë"' in client.get("/accounts/signup/").text


def test_markup_in_a_name_stays_text(today, operator):
    name = "<script>alert(1)</script>"
    player = guest()
    client = client_of(player)
    run = win(player, 60_000)
    pages = [
        client.post("/profile/", {"name": name}, follow=True),
        client.post("/groups/", {"name": name, "own_name": "Olga"}, follow=True),
    ]
    group = player.memberships.get().group
    pages += [client.get(path) for path in ("/leaderboard/", f"/leaderboard/?group={group.key}", "/groups/")]
    pages += [operator.get(f"/groups/join/{group.invitation}/"), operator.get("/admin/game/player/")]
    pages += [operator.get(f"/admin/leaderboard/result/{path}") for path in ("", f"{run.result.pk}/change/")]
    for page in pages:
        assert "&lt;script&gt;alert" in page.text
        assert name not in page.text
    assert downloaded(client)["name"] == name


def test_a_group_keeps_a_stored_name_that_would_be_refused_today(db):
    assert group_name(" The  Aces ") == "The Aces"
    assert group_name("a" * 40, stored="a" * 40) == "a" * 40
    with pytest.raises(ValidationError):
        group_name("a" * 40, stored="The Aces")


def test_free_text_keeps_its_lines_and_loses_what_cannot_be_shown(db):
    assert public_text(" Cake\x00 for\t the\u202e winner\r\n\r\n\r\nZoe\u0308 ", 30) == "Cake for the winner\n\nZoë"
    assert public_text(" ", 30) == ""
    with pytest.raises(ValidationError, match="This has 31"):
        public_text("a" * 31, 30)
