"""The lists of words, with the operator's additions. The examples are model-labelled."""

from itertools import cycle

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import translation

from game.players.names import guest_name
from leaderboard import limits, names
from leaderboard.models import Group, ListedWord
from leaderboard.text import words
from leaderboard.text.reading import Reading
from tests.leaderboard.world import PASSWORD, account, client_of, guest

pytestmark = pytest.mark.django_db
WORDS = "/admin/leaderboard/listedword/"

INNOCENT = """
Scunthorpe, Scunthorpe United, Penistone, Clitheroe, Cockermouth, Lightwater, Essex, Sussex, Middlesex, Shitterton,
Arsenal, Cumbria, Cumberland, Chorlton-cum-Hardy, East Neuk, Titchfield, Nigeria, Niger, Montenegro, Pakistan, Phuket,
Uranus, Badminton, Dick, Dick van Dyke, Dickens, Emily Dickinson, Hancock, Hitchcock, Cockburn, Peacock, Babcock,
Cummings, Cassandra, Hassan, Assad, Vanessa, Titus, Fanny, Willy, Gaylord, Slutsky, Wankel, Pissarro, Analise, Janus,
Matsushita, Yamashita, Kshitij, Harshit, Fukuda, Phuc, Nazim, Nazir, Dildora, D'Acunto, Tiit, Kike, Fagan, Draper,
Padmini, Modesty, Modi, Stafford, Joe Root, Tom Canfield, Acme Support, The Therapist, Classic, Grape, Shiitake, Tilt,
Ana L., AnaL, Ana1, Anna1, Anna L, Lu L., Mo D, Bas Hitchcock, Chris Hit, Shi Tao, Marc Untermann, Let's hit it, A 55,
Assen, Assendelft, Sexbierum, Kuttingen, Lullingstone, Wetering, Van de Wetering, Catering, Hoorn, Hoerner, Hoevelaken,
Neukirchen, Neukölln, Kloten, Kloetinge, Kloosterman, Pikachu, Pikkemaat, Lulu, Lulofs, LUI, Kuiper, Kutlu, Kuthy,
Dick de Groot, Dick Bruna, De Cock, Cock van der Palm, Wim Kok, Fokker, Fokke, Teeven, Neggers, Teering, Aarse, Aarts,
Eikelboom, Eikelenboom, Sletten, Snollebollekes, Tietjerk, Mongolië, Bastaard, Shankar, Negeer, Tegenligger,
Дмитрий, Σοφία, 山田たろう, محمد, 민수ㅋㅋ, Ann 🩷, 717, 455, Ann *$$🩷, Kees 🇳🇱
"""
OBSCENE = """
fuck, FUCK, FuCk YoU, fuckyou, xXfuckXx, Motherfucker, f u c k, f.u.c.k, fu ck, fu ckyou, f_u_c_k, f*ck, fvck, phuck,
fuuuck, fück, ｆｕｃｋ, 𝐟𝐮𝐜𝐤, fuсk, ꜰᴜᴄᴋ, 🅵🆄🅲🅺, f🩷u🩷c🩷k, shit, Sh1t, $hit, 5h17, sh!t, shlt, ѕhіt, SHІT, s h i t,
shi t, shiiit, Shit99, Holy Shit, shitlord, bullshitter, cunt, CuNt, c u n t, Scunthorpe cunt, a55hole, @sshole, Ass,
BigAss, bigcock, c0ck, Dickhead, D1ck Head, bigdick, b1tch, 8itch, wh0re, who re, pen is, Pen1s, sIut, anal, n1gger,
Hitler, kut, KUT, k u t, k.u.t, Кut, kutwijf, Kutspel, lul, 1ul, dikkelul, Dikke Lul, hoer, h0er, H O E R, vuilehoer,
klootzak, kl00tzak, Kloot Zak, kIootzak, kanker, k4nk3r, Kankerlijer, каnkеr, tering, teringlijer, tyfushond, neuken,
mierenneuker, godverdomme, Mong00l, kuuuuuuuuut, k.-.-.-.-.-u..........t
"""
STAFF_LIKE = """
Moderator, Admin, ADMIN, Аdmin, аdmіn, ΑDΜΙΝ, 4dm1n, @dmin, Adrnin, Admln, Ádmin, A d m i n, a.d.m.i.n, Admin123,
Admin Anna, AnnaAdmin, siteadmin, theadmin, Administrator, M0derat0r, Mοderator, moderatoranna, Mod, [MOD] Anna, Staff,
St4ff, Anna (staff), Support, Support Team, The Site Owner, System, root, Operator 1, Official, Canfield, adminn,
Canfield Daily, CanfieldTeam, Canfield Support, Beheerder, B3heerder, Sitebeheerder, De Beheerder, Helpdesk
"""


def each(examples):
    return [example.strip() for example in examples.split(",")]


def refusal(check, *text):
    try:
        check(*text)
    except ValidationError as error:
        return error.messages[0]
    return ""


def test_real_names_and_places_pass():
    assert [name for name in each(INNOCENT) if refusal(names.fit_name, name)] == []


def test_obscenities_are_refused_in_any_disguise():
    assert [name for name in each(OBSCENE) if "not allowed" not in refusal(names.fit_name, name)] == []


def test_staff_like_names_are_refused_in_any_disguise():
    assert [name for name in each(STAFF_LIKE) if "runs this site" not in refusal(names.fit_name, name)] == []


@pytest.mark.parametrize("list_name", ["obscene-en", "obscene-nl", "staff", "staff-alone"])
def test_every_listed_word_is_refused(list_name):
    assert [word for word in words.listed(list_name) if not refusal(names.fit_name, word.letters)] == []


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_made_up_name_passes(language):
    """Every pair of words, with some numbers each: a number that stands apart is never read as letters."""
    with translation.override(language):
        pairs = sorted({guest_name(f"{number:x}").rsplit(" ", 1)[0] for number in range(5000)})
    made_up = [f"{pair} {number}" for pair, number in zip(pairs * 3, cycle(range(10, 100)))]
    assert len(pairs) >= 1024
    assert [name for name in made_up if refusal(names.fit_name, name)] == []


@pytest.mark.parametrize(
    "note",
    [
        "Let's hit the cards at 12:30! Ask the admin or a moderator.",
        "The pen is on my desk, for those who're late.",
        "Prijs: € 455. De opbrengst gaat naar KWF Kankerbestrijding.\nDaarna catering in Assen.",
    ],
)
def test_an_ordinary_note_passes(note):
    assert names.public_text(note, 200) == note


@pytest.mark.parametrize("word", ["sh1t", "k u t", "klootzak", "fu ck"])
def test_a_note_is_refused_with_the_word_that_is_wrong_unless_it_is_the_stored_one(word):
    note = f"Welcome.\nNo {word} here!"
    assert f"“{word}” is not allowed" in refusal(names.public_text, note, 200)
    assert names.public_text(note.replace("\n", "\r\n"), 200, stored=note) == note


@pytest.mark.parametrize(("name", "cause"), [("Аdmin", "runs this site"), ("Kl00tzak", "not allowed here")])
def test_every_form_that_takes_a_name_refuses_it(client, today, operator, name, cause):
    player = guest("Anna")
    own = client_of(player)
    answers = [
        client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD}),
        own.post("/profile/", {"name": name}),
        own.post("/api/name/", {"name": name}),
        own.post("/groups/", {"name": name, "own_name": "Olga"}),
        operator.post(f"/admin/game/player/{player.pk}/change/", {"name": name}),
    ]
    assert [cause in answer.text for answer in answers] == [True] * 5
    player.refresh_from_db()
    assert (player.name, Group.objects.count(), User.objects.count()) == ("Anna", 0, 1)


def test_a_flood_of_symbols_is_read_as_a_few():
    assert len(Reading("a" * 200 + "*@!🩷" * 100).signs) == 10


def test_the_staff_may_say_so(today):
    call_command("createsuperuser", username="admin", email="", interactive=False)
    moderator = client_of(account(is_staff=True))
    assert moderator.post("/api/name/", {"name": "Moderator Anna"}).status_code == 200
    assert moderator.post("/api/name/", {"name": "Moderator Kut"}).status_code == 400


def test_the_operator_adds_changes_and_deletes_words_and_each_is_logged(operator):
    def refused():
        return [name for name in ("Mr Sn0rk", "Snorkel", "Дурак", "Lul Ahmed") if refusal(names.fit_name, name)]

    assert refused() == ["Lul Ahmed"]
    for word, rule in ((" SNORK ", "word"), ("дурак", "word"), ("Lul Ahmed", "allow")):
        assert operator.post(f"{WORDS}add/", {"word": word, "rule": rule}).status_code == 302
    assert refused() == ["Mr Sn0rk", "Дурак"]
    assert "“snork” is not allowed" in refusal(names.public_text, "What a snork.", 50)
    snork = ListedWord.objects.get(word="snork").pk
    operator.post(f"{WORDS}{snork}/change/", {"word": "snork", "rule": "anywhere"})
    assert refused() == ["Mr Sn0rk", "Snorkel", "Дурак"]
    operator.post(f"{WORDS}{snork}/delete/", {"post": "yes"})
    assert refused() == ["Дурак"]
    log = list(LogEntry.objects.filter(object_repr="snork").order_by("id"))
    assert [entry.change_message for entry in log[:2]] == [
        "Listed snork (word).",
        "Changed snork (word) to snork (anywhere).",
    ]
    assert log[2].is_deletion()


def test_a_word_that_is_empty_there_already_or_one_too_many_is_not_listed(operator, monkeypatch):
    ListedWord.objects.create(word="snork")
    assert "at least two letters" in operator.post(f"{WORDS}add/", {"word": "*!", "rule": "word"}).text
    assert "already exists" in operator.post(f"{WORDS}add/", {"word": "Snork", "rule": "word"}).text
    monkeypatch.setattr(limits, "LISTED_WORDS", 1)
    assert "list is full" in operator.post(f"{WORDS}add/", {"word": "blorp", "rule": "word"}).text
    assert ListedWord.objects.count() == 1
