"""Names that are one or look it, also where both were stored before that counted."""

import gzip
import hashlib
import json
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.urls import reverse

from game.models import Player
from leaderboard import names
from leaderboard.models import AccountName
from leaderboard.text.likeness import look_alike, look_of, skeleton, spelling_key
from tests.leaderboard.world import PASSWORD, account, client_of, guest, win

RELEASE = Path(__file__).parents[1] / "releases" / "1.0"
STORED = ["O’Brien", "O'Brien", "O‘Brien", "D’Arcy", "Anna", "Аnna", "Moderator", "Klootzak"]


def signed_in_as(client, name):
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    return User.objects.filter(pk=client.session.get("_auth_user_id")).values_list("username", flat=True).first()


def stored_account(name):
    """As the migration leaves an account whose name would be refused today."""
    player = account()
    User.objects.filter(pk=player.user_id).update(username=name)
    Player.objects.filter(pk=player.pk).update(name=name)
    number = AccountName.objects.filter(look=look_of(name)).count()
    AccountName.objects.filter(user=player.user).update(key=spelling_key(name), look=look_of(name), number=number)
    return Player.objects.get(pk=player.pk)


@pytest.mark.parametrize(
    ("held", "typed"),
    [
        ("Anna", "Аnna"),
        ("Anna", "аnnа"),
        ("Anna", "ΑΝΝΑ"),
        ("Zoë", "Zоё"),
        ("Alice", "AIice"),
        ("Alice", "a1ice"),
        ("Ivo", "lvo"),
        ("Ivo", "Іvo"),
        ("Bob", "B0b"),
        ("Tom", "Torn"),
        ("Tom", "ТОМ"),
        ("Вера", "Bepa"),
        ("O'Brien", "O’Brien"),
        ("O’Brien", "o´brien"),
    ],
)
def test_nobody_takes_a_look_alike_of_an_accounts_name(client, today, held, typed):
    account(held)
    signing_up = {"username": typed, "password1": PASSWORD, "password2": PASSWORD}
    assert "looks just like it" in client.post("/accounts/signup/", signing_up).text
    assert "looks just like it" in client_of(guest()).post("/api/name/", {"name": typed}).text
    with pytest.raises(ValidationError):
        User.objects.create_user(typed)


@pytest.mark.parametrize(
    "pair", ["Mei Mel", "Kai Kal", "Ian Lan", "Zoë Zoe", "Dani Dan1", "Anna Анна", "민수 민수ㅋㅋ"]
)
def test_names_that_differ_to_the_eye_can_both_be_had(client, today, pair):
    first, second = pair.split()
    account(first)
    client.post("/accounts/signup/", {"username": second, "password1": PASSWORD, "password2": PASSWORD})
    assert [names.account_named(name).username for name in (first, second)] == [first, second]


def test_a_change_of_case_cannot_make_a_look_alike(today):
    account("Mel")
    assert client_of(account("Mei")).post("/api/name/", {"name": "MeI"}).status_code == 400


def test_a_look_alike_that_slips_past_the_form_is_not_reserved(today, monkeypatch):
    account("Anna")
    monkeypatch.setattr(names, "_check_free", lambda *_: None)
    assert client_of(account("Bo")).post("/api/name/", {"name": "Аnna"}).status_code == 400
    assert names.account_named("Bo").username == "Bo"


@pytest.mark.parametrize("held", ["O'Brien", "O’Brien"])
@pytest.mark.parametrize("typed", ["O'Brien", "o’brien", "O´Brien", "O`Brien"])
def test_any_apostrophe_signs_in(client, today, held, typed):
    account(held)
    assert signed_in_as(client, typed) == held


def test_a_look_alike_does_not_sign_in(client, today):
    account("Anna")
    assert signed_in_as(client, "Аnna") is None


@pytest.mark.parametrize("name", ["O’Brien", "Аnna", "Moderator", "Klootzak"])
def test_a_stored_name_survives_signing_in_merging_and_saving(today, operator, name):
    account("O'Brien"), account("Anna")
    holder, visiting = stored_account(name), guest("Admin")
    win(visiting, 60_000)
    client = client_of(visiting)
    assert client.post("/profile/", {"name": "Admin"}).status_code == 302
    assert signed_in_as(client, name) == name
    assert holder.runs.count() == 1
    assert client.post("/profile/", {"name": name}).status_code == 302
    assert client.post("/api/name/", {"name": f" {name} "}).json() == {"name": name}
    changing = {"oldpassword": PASSWORD, "password1": "seven in the stock", "password2": "seven in the stock"}
    assert client.post(reverse("account_change_password"), changing).status_code == 302
    assert operator.post(f"/admin/game/player/{holder.pk}/change/", {"name": name, "banned": "on"}).status_code == 302
    assert names.account_named(name) == holder.user


def test_the_second_of_two_stored_names_is_still_reserved_when_the_first_goes(today):
    first = account("O'Brien")
    stored_account("O’Brien")
    first.user.delete()
    with pytest.raises(ValidationError):
        names.free_name("O'Brien")


def backup_with(stored_names, path):
    """Release 1.0's backup, with more accounts that have Zoë's password."""
    lines = []
    for line in map(json.loads, gzip.decompress((RELEASE / "canfield.backup").read_bytes()).splitlines()):
        lines.append(line)
        if isinstance(line, dict):
            table = line
        elif table["model"] in ("auth.user", "leaderboard.accountname") and {"Zoë", "zoë"} & {*map(str, line)}:
            for pk, name in enumerate(stored_names, 1000):
                own = {"id": pk, "user_id": pk, "username": name, "key": name.lower()}
                lines.append([own.get(column, value) for column, value in zip(table["columns"], line, strict=True)])
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    return path


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgres", marks=pytest.mark.service)])
def test_a_backup_of_release_1_0_restores_with_names_that_are_now_one(serve, request, tmp_path, database):
    variables = {"DATABASE_URL": request.getfixturevalue(database).new_database()} if database == "postgres" else {}
    server = serve(seeded=False, start=False, **variables)
    server.command("restore", backup_with(STORED, tmp_path / "backup"))
    password = json.loads((RELEASE / "expected.json").read_text())["password"]
    found = server.shell(
        "from django.contrib.auth import authenticate\n"
        f"users = [authenticate(username=name, password={password!r}) for name in {[*STORED, 'D´Arcy']!a}]\n"
        "[user.save() for user in users]\n"
        "print([user.pk for user in users])"
    )
    assert json.loads(found) == [*range(1000, 1008), 1003]


def test_the_table_of_look_alikes_is_the_one_that_stored_looks_were_made_with():
    """If the package changes it, add a migration that works out every `AccountName.look` anew."""
    assert look_alike("раураl", "paypal")
    latin_to_cyrillic = skeleton("".join(map(chr, range(0x20, 0x530))))
    assert hashlib.sha256(latin_to_cyrillic.encode()).hexdigest().startswith("f05d5ed1dc43")
