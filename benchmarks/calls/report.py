"""The table of all cases, the worst first."""

from collections import defaultdict
from typing import NamedTuple

MOST_QUERIES, MOST_STOCK, MOST_GROWTH = 15, 20, 1.5
NOT_PLAYERS_PAGES = ("GET /admin/", "GET /profile/download/")


class Row(NamedTuple):
    case: str
    who: str
    # The first call, which may count and store a figure. The rest is of the fastest later call.
    first_ms: float
    cpu_ms: float
    stock: float | None
    queries: int | None

    @property
    def cost(self) -> float:
        return self.stock or self.cpu_ms


def medians(rows: list[Row]) -> list[Row]:
    """Of each case's passes, the one in the middle."""
    passes = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.cost):
        passes[row.case, row.who].append(row)
    return [same[len(same) // 2] for same in passes.values()]


def show(database: str, by_size: dict[int, list[Row]]) -> None:
    """The rows are of the largest club. Growth is against the smallest, in stock messages where there are any."""
    small = {(row.case, row.who): row for row in by_size[min(by_size)]}
    print(f"\n{database}, {max(by_size)} players. A ! marks a player's page that misses a target.")
    print(f"{'CPU ms':>9} {'first ms':>9} {'stock':>7} {'queries':>7} {f'× {min(by_size)}':>6}")
    for row in sorted(by_size[max(by_size)], key=lambda row: row.cpu_ms, reverse=True):
        before = small.get((row.case, row.who), row)
        growth = row.cost / before.cost
        is_page = row.case.startswith("GET ") and not row.case.startswith(NOT_PLAYERS_PAGES)
        misses = (row.queries or 0) > MOST_QUERIES or (row.stock or 0) > MOST_STOCK or growth > MOST_GROWTH
        stock, queries = f"{row.stock:.1f}" if row.stock else "", "" if row.queries is None else row.queries
        figures = f"{row.cpu_ms:9.1f} {row.first_ms:9.1f} {stock:>7} {queries:>7} {growth:6.2f}"
        print(figures, "!" if is_page and misses else " ", f"{row.who:9}", row.case)
