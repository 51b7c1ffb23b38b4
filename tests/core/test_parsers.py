"""Whatever arrives, a parser gives a value or its own clear error."""

import json
from contextlib import suppress
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import days, engine, modes
from game.engine.notation import ACTIONS, CARD_MOVES
from game.play.consumer import REQUESTS
from game.play.messages import Act
from game.realtime.requests import Request, parse_frame
from game.refusals import BadRequest, NotFound
from game.runs import journal

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
requests = st.fixed_dictionaries(
    {"type": st.sampled_from(["open", "act", "restart", "hint", "ping"]) | json_values},
    optional={"run": st.text() | json_values, "deal": json_values, "seq": json_values, "action": json_values},
)


def key_of(typed):
    return modes.find(typed)[1]


@given(st.text() | json_values.map(json.dumps) | requests.map(json.dumps))
def test_any_frame_is_a_request_or_a_bad_request(text):
    with suppress(BadRequest):
        assert isinstance(parse_frame(REQUESTS, text), Request)


@given(st.text(), st.integers(1, 2**62), st.sampled_from(ACTIONS))
def test_an_act_is_read_as_it_was_sent(run, seq, action):
    sent = json.dumps({"type": "act", "run": run, "seq": seq, "action": action, "new field": 1})
    assert parse_frame(REQUESTS, sent) == Act(run, seq, action)


@given(st.lists(st.text("DRWF012345*", max_size=4) | st.sampled_from(ACTIONS) | st.text(), max_size=40))
def test_any_text_is_played_or_malformed_or_illegal(texts):
    game = engine.Game.start(engine.numbered_deck(13))
    for text in texts:
        if text not in ACTIONS:
            with pytest.raises(engine.MalformedAction):
                game.act(engine.parse_action(text))
        else:
            with suppress(engine.IllegalMove):
                game = game.act(engine.parse_action(text))
    assert engine.replay(game.deck, game.line).position == game.position


def test_notation_round_trips():
    assert all(str(move) == text for text, move in CARD_MOVES.items())


@given(st.text() | st.text("0123456789-/.,#?=& dealy²٣") | st.integers() | st.dates().map(str))
def test_any_deal_is_a_stable_key_or_refused(typed):
    with suppress(BadRequest, NotFound):
        key = key_of(typed)
        assert key_of(key) == key
        assert len(key) <= 32


@pytest.mark.parametrize(
    "typed",
    [
        4210,
        "4210",
        " 4,210 ",
        "4.210",
        "4 210",
        "4\u202f210",
        "#4210",
        "04210",
        "４２１０",
        "https://example.org/?deal=4%2C210#x",
    ],
)
def test_a_deal_number_as_people_type_it(typed):
    assert key_of(typed) == "4210"


@pytest.mark.parametrize("typed", ["2024-02-09", " 2024-2-9", "2024/02/09", "example.org/?x=1&day=2024-02-09"])
def test_a_day_as_people_type_it(typed):
    assert key_of(typed) == "2024-02-09"


def test_daily_is_today():
    assert key_of(" Daily ") == str(days.today())


@pytest.mark.parametrize("typed", ["", "0", "-5", "4,21", "42.5", "1e3", "1000000000", "09-02-2024", "2023-02-29"])
def test_what_is_no_deal_is_not_guessed_at(typed):
    with pytest.raises(BadRequest):
        key_of(typed)


@given(st.lists(st.tuples(st.sampled_from(ACTIONS), st.integers(0, 2**40))))
def test_a_journal_round_trips(steps):
    entries = journal.decode_entries(b"".join(journal.encode_entry(*step) for step in steps))
    assert entries == list(zip([action for action, _ in steps], accumulate(ms for _, ms in steps), strict=True))


def test_the_journals_format_never_changes():
    assert journal.decode_entries(bytes.fromhex("007f08ac02")) == [("D", 127), ("WF", 427)]
