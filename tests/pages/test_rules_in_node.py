"""The page's own rules, on the vectors that the engine is tested on."""

import json
import subprocess

import pytest

from game import engine
from tests.browser.support.situations import view_of
from tests.support.programs import require
from tests.support.server import ROOT
from tests.support.vectors import DEALS, GAMES

RULES = (ROOT / "canfield_site/static/game/js/rules").as_uri()


def with_rules(function, argument):
    script = f"""
      import {{ readFileSync }} from "node:fs";
      import {{ numberedDeck }} from "{RULES}/deck.js";
      import {{ Game }} from "{RULES}/game.js";
      import {{ isDead, plainHint, plainStep }} from "{RULES}/hint.js";
      import {{ legalMoves }} from "{ROOT.as_uri()}/tests/js/support/legal-moves.js";
      import {{ play }} from "{RULES}/moves.js";
      import {{ reasonFor }} from "{RULES}/reasons.js";
      import {{ CLASSIC, rulesNamed }} from "{RULES}/rules.js";
      import {{ safeMoveHome }} from "{RULES}/safe.js";
      console.log(JSON.stringify(await ({function})(JSON.parse(readFileSync(0, "utf8")))));
    """
    command = [require("node"), "--input-type=module", "--eval", script]
    return json.loads(subprocess.check_output(command, input=json.dumps(argument), text=True))


@pytest.mark.parametrize("rules", engine.RULES.values(), ids=engine.RULES)
def test_the_rules_are_the_engines(rules):
    sizes = {name: getattr(rules, name) for name in ("name", "draw", "reserve", "stock")}

    assert with_rules("(name) => ({...rulesNamed(name)})", rules.name).items() >= sizes.items()


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal["deal"])
def test_opening_view_and_perft(deal):
    view, perft = with_rules(
        """([deck, depth]) => {
          const game = new Game(deck), counts = Array(depth).fill(0);
          const walk = (position, ply) => {
            for (const move of legalMoves(position, deck)) {
              counts[ply]++;
              if (ply + 1 < depth) walk(play(position, deck, move), ply + 1);
            }
          };
          walk(game.position, 0);
          return [game.view(), counts];
        }""",
        [deal["deck"].split(), len(deal["perft"])],
    )
    assert (view, perft) == (deal["view"], deal["perft"])


@pytest.mark.parametrize("reference", GAMES, ids=lambda game: game["deal"])
def test_a_game_learned_card_by_card_has_the_reference_moves_and_views(reference):
    game = engine.Game.start(engine.numbered_deck(reference["deal"]))
    opening, views = engine.seen_cards(game), []
    for move in reference["moves"]:
        game = game.act(move)
        views.append(view_of(game))

    played = with_rules(
        """([seen, moves, views]) => {
          const game = new Game(seen), legal = [], can_finish = [];
          moves.forEach((move, made) => {
            legal.push(legalMoves(game.position, game.faces).sort().join(" "));
            if (game.allows("finish")) can_finish.push(made);
            game.act(move);
            if (!game.learn(made + 1, views[made])) throw new Error(`wrong prediction of move ${made}`);
          });
          return {legal, can_finish, view: game.view(), won: game.won, faces: game.faces};
        }""",
        [opening, reference["moves"], views],
    )
    assert played.pop("faces") == engine.seen_cards(game)
    assert played == {name: reference[name] for name in played}


def test_undo_and_auto_finish_count_moves_as_the_engine_does():
    reference = next(game for game in GAMES if game["can_finish"])
    deck = engine.numbered_deck(reference["deal"])
    moves = reference["moves"][: reference["can_finish"][0]]
    actions = [*moves, *["undo"] * 30, *moves[-30:], "finish"]

    counted = with_rules("([deck, actions]) => new Game(deck, actions).moves", [list(deck), actions])

    assert counted == engine.replay(deck, actions).moves


def test_a_view_of_another_position_teaches_nothing():
    game = engine.Game.start(engine.numbered_deck(1))
    wrong_views = [view_of(game.act("D").act("D")), view_of(engine.Game.start(engine.numbered_deck(2)).act("D"))]

    learned, faces = with_rules(
        """([seen, views]) => {
          const game = new Game(seen, ["D"]);
          return [views.map((view) => game.learn(1, view)), game.faces];
        }""",
        [engine.seen_cards(game), wrong_views],
    )
    assert (learned, faces) == ([False, False], engine.seen_cards(game))
