import csv
import io
from datetime import timedelta

import pytest
from django.utils import translation

from leaderboard.models import Group, Membership
from leaderboard.standings.periods import Span
from leaderboard.standings.spreadsheet import as_text, csv_response
from leaderboard.standings.table import PointsTable
from tests.leaderboard import world


@pytest.mark.parametrize(
    ("language", "query", "separator", "heads"),
    [
        ("en", {}, ",", ["Rank", "Name", "Points"]),
        ("nl", {}, ";", ["Plaats", "Naam", "Punten"]),
        ("en", {"separator": " Semicolon"}, ";", ["Rank", "Name", "Points"]),
    ],
)
def test_the_file_has_a_byte_order_mark_and_the_separator_of_its_language(today, rf, language, query, separator, heads):
    yesterday, zoe, formula = today - timedelta(days=1), world.guest(), world.guest()
    world.win(zoe, 60_000, day=yesterday)
    world.win(zoe, 60_000)
    world.win(formula, 70_000)
    season = Span(yesterday, today + timedelta(days=3), "first", 5)
    office = Group.objects.create(name="Office")
    for player in (zoe, formula):
        Membership.objects.create(group=office, player=player, backdated=True)
    table = PointsTable(season, office, {zoe.pk: 'Zoë "Z"; de, Wit', formula.pk: "=1+1"})
    with translation.override(language):
        response = csv_response(rf.get("/", query), table, table.sheet.lines(0, table.total), "Collega’s")
    assert response.content.startswith(b"\xef\xbb\xbf")
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Collega%E2%80%99s.csv"
    assert list(csv.reader(io.StringIO(response.content.decode("utf-8-sig")), delimiter=separator)) == [
        [*heads, str(yesterday), str(today)],
        ["1", 'Zoë "Z"; de, Wit', "200", "100", "100"],
        ["2", "'=1+1", "50", "", "50"],
    ]


@pytest.mark.parametrize(
    "name",
    ["=A1", "+31", "-x", "@me", "＝1", "#N/A", "007", "1/2", "3-4", "1e5", "(5)", "5 pm", "Jan 2", "3 mei", "Waar"],
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["Jan", "Jan (2)", "Jan #2", "Friendly Magpie 47", "Anne-Marie", "O'Brien", "R2D2"])
def test_other_names_are_left_as_they_are(name):
    assert as_text(name) == name


def test_no_formula_begins_where_the_other_separator_would_split_a_name():
    assert as_text("a;=1+1,@b") == "a;'=1+1,'@b"
