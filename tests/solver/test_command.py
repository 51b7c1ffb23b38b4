import json
import os
import pty
import subprocess
import sys

import pytest

from game import engine
from game.management.commands.solve import parse_ranges
from game.solver.batch import winnable_interval
from game.solver.search import warm_up

COMPILE_A_FUNCTION = """
from game.solver.compiled.jit import entry_point

@entry_point
def double(number):
    return 2 * number

double(1)
print(len(double.stats.cache_hits))
"""


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("1-3", [1, 2, 3]),
        (" 1 – 3 ", [1, 2, 3]),
        ("1..2, 7 TO 8;5", [1, 2, 7, 8, 5]),
        ("1,5,9", [1, 5, 9]),
        ("1-2,200-201", [1, 2, 200, 201]),
        ("#4,210", [4210]),
        ("4, 210", [4, 210]),
        ("9,999-10,000", [9999, 10_000]),
        ("https://cards.example/?deal=4210 7", [4210, 7]),
    ],
)
def test_deals_are_read_as_people_type_them(typed, numbers):
    assert [number for part in parse_ranges(typed) for number in part] == numbers


@pytest.mark.parametrize(
    "arguments",
    [
        ["0"],
        ["9-1"],
        ["x"],
        [","],
        ["1-"],
        ["1-2-3"],
        ["1000000000"],
        ["1", "--seconds", "nan"],
        ["1", "--megabytes", "0"],
    ],
)
def test_bad_input_gets_one_line(canfield, arguments):
    result = canfield.command("solve", *arguments, check=False)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (1, "", 1)


def test_json_has_a_line_for_each_deal_in_order_and_the_summary_goes_elsewhere(canfield):
    result = canfield.command("solve", "2-3,37", "--seconds", "30", "--json")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(line["deal"], line["verdict"]) for line in lines] == [(2, "winnable"), (3, "winnable"), (37, "unwinnable")]
    assert list(lines[0]) == ["deal", "verdict", "cpu_ms", "solution"]
    assert engine.replay(engine.numbered_deck(2), lines[0]["solution"]).position.won
    assert lines[2]["solution"] is None
    assert "2 winnable, 1 unwinnable, 0 unknown" in result.stderr
    assert "Solving" not in result.stderr


def test_draw_one_wins_a_deal_that_is_lost_in_the_classic_game(canfield):
    line = json.loads(canfield.command("solve", "37", "--rules", "draw-one", "--json").stdout)
    assert engine.replay(engine.numbered_deck(37), line["solution"], engine.DRAW_ONE).position.won


def test_a_terminal_shows_progress(canfield):
    ours, theirs = pty.openpty()
    environment = canfield.environment | {"TERM": "xterm"}
    subprocess.run(
        [*canfield.program, "solve", "2"], env=environment, stdout=subprocess.PIPE, stderr=theirs, check=True
    )
    assert b"Solving" in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


def test_the_interval_is_wilsons_and_widens_for_undecided_deals():
    assert winnable_interval(81, 0, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert winnable_interval(81, 10, 263) == (winnable_interval(81, 0, 263)[0], winnable_interval(91, 0, 263)[1])


def test_a_new_process_loads_the_compiled_search_from_the_cache():
    warm_up()
    code = "from game.solver import search; search.warm_up(); print(len(search.beam.advance.stats.cache_hits))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "1\n"


def test_compiled_code_is_cached_outside_the_package_even_without_a_usable_home(tmp_path):
    (script := tmp_path / "script.py").write_text(COMPILE_A_FUNCTION)
    environment = {"HOME": str(script), "CANFIELD_DATA_DIR": str(tmp_path / "data")}
    hits = [subprocess.check_output([sys.executable, script], env=environment, text=True) for _ in range(2)]
    assert hits == ["0\n", "1\n"]
    assert list((tmp_path / "data").rglob("*.nbc"))
