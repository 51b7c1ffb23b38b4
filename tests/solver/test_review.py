import pytest

from game import engine
from game.solver.review import review_line
from game.solver.verdict import SearchResult, Verdict
from tests.support.vectors import WINS

VERDICTS = {"w": Verdict.WINNABLE, "?": Verdict.UNKNOWN, "l": Verdict.UNWINNABLE}


@pytest.mark.parametrize(
    ("verdicts", "last_winnable", "first_lost"),
    [
        ("w", 0, None),
        ("wwwww", 4, None),
        ("wllll", 0, 1),
        ("wwwwl", 3, 4),
        ("wwwlllll", 2, 3),
        ("llll", None, 0),
        ("???", None, None),
        ("ww??", 1, None),
        ("ww???ll", 1, 5),
        ("??lll", None, 2),
        ("www?wwll", 5, 6),
    ],
)
def test_the_review_claims_only_what_was_proven(verdicts, last_winnable, first_lost):
    deck, line = engine.numbered_deck(13), WINS[13][: len(verdicts) - 1]
    index_of = {engine.replay(deck, line[:made]).position: made for made in range(len(verdicts))}

    def decide(position):
        index = index_of[position]
        return SearchResult(VERDICTS[verdicts[index]], WINS[13][index:] if verdicts[index] == "w" else None)

    review = review_line(engine.opening_position(deck), line, decide)
    assert review[:3] == (VERDICTS[verdicts[-1]], last_winnable, first_lost)
    assert review.solution == (None if last_winnable is None else WINS[13][last_winnable:])
