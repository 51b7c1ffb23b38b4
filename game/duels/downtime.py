"""Whether the server's own outage decided a duel, which then moves no rating."""

from game.contests.outages import BEAT_SECONDS, gaps
from game.duels.courses import Verdict
from game.duels.models import Duelist, Ending, Opponent, Result

# Pages find the server again within this time, and then send what was played meanwhile.
RETURN_MS = 30_000
# A recording plays on through an outage, and may gain this much by it.
HARMLESS_MS = 15_000


def decided(duelist: Duelist, against: str, verdict: Verdict) -> bool:
    """Whether this ended duelist might have done better but for an outage."""
    if verdict.result == Result.WON or verdict.ending == Ending.GAVE_UP:
        return False
    lasted_ms = duelist.lasted_ms or 0
    met = gaps(duelist.starts_at, lasted_ms)
    if against != Opponent.LIVE and sum(min(gap.to_ms, lasted_ms) - gap.from_ms for gap in met) > HARMLESS_MS:
        return True
    return any(
        lasted_ms <= gap.to_ms + RETURN_MS and not gap.from_ms + BEAT_SECONDS * 1000 < duelist.connected_ms <= lasted_ms
        for gap in met
    )


def delayed(duelist: Duelist, win_ms: int) -> bool:
    """Whether a win that came after the duel's end may have been made during an outage."""
    return any(win_ms <= gap.to_ms + RETURN_MS for gap in gaps(duelist.starts_at, duelist.lasted_ms or 0))
