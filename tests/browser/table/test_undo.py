import pytest
from playwright.sync_api import expect

from tests.browser.support.situations import Situation, find_situation, stored_state

CASES = {
    "a draw of three": (Situation(1, ["D"]), "D"),
    "a draw of two": (find_situation(lambda position, _: len(position.stock) == 2), "D"),
    "a draw of one": (Situation(1, ["D"] * 11), "D"),
    "a turn-over": (Situation(1, ["D"] * 12), "D"),
    "a move with its refill": (Situation(13, []), "3F"),
}

READ_TABLE = """() => [...document.querySelectorAll(".table-board .card")].map((card) => {
  const {x, y} = card.getBoundingClientRect();
  return [card.parentNode.ariaLabel, card.dataset.card, card.matches(".face-up"), x, y, card.style.zIndex];
})"""


@pytest.mark.parametrize("case", CASES)
def test_undo_restores_the_exact_table(table_at, shared_server, device, case):
    situation, move = CASES[case]
    table = table_at(situation, device)
    before = table.page.evaluate(READ_TABLE)

    table.play([move])
    table.wait_until_saved()
    table.expect_view(situation.then(move).view)
    table.press("Undo")

    assert table.page.evaluate(READ_TABLE) == before
    table.wait_until_saved()
    assert stored_state(table, shared_server, situation.deal)["view"] == situation.view
    expect(table.page.locator("[data-moves]")).to_have_text(str(len(situation.moves) + 2))


def test_restart_deals_the_same_cards_with_nothing_to_undo(table_at, shared_server, device):
    table = table_at(Situation(13, ["3F", "D"]), device)
    table.press("Restart")

    table.expect_view(Situation(13, []).view)
    expect(table.button("Undo")).to_be_disabled()
    table.wait_until_saved()
    assert stored_state(table, shared_server, 13)["actions"] == []
