"""Optimal one-to-one matching. SciPy has it, but would add NumPy and a second of start-up to each reward worker."""

from collections.abc import Sequence
from math import inf


def best_total(gains: Sequence[Sequence[float]]) -> float:
    """The largest sum of entries that takes at most one from each row and each column. No gain is negative."""
    if not gains or not gains[0]:
        return 0.0
    if len(gains) > len(gains[0]):
        gains = list(zip(*gains, strict=True))
    # The Hungarian method: every pair's two prices add up to at least its gain, and to exactly that once matched.
    row_price = [max(row) for row in gains]
    column_price = [0.0] * len(gains[0])
    row_of: dict[int, int] = {}
    waiting = []
    for row, price in enumerate(row_price):
        if row_of.setdefault(gains[row].index(price), row) != row:
            waiting.append(row)
    for row in waiting:
        _seat(row, gains, row_price, column_price, row_of)
    return sum(gains[row][column] for column, row in row_of.items())


def _seat(
    newcomer: int,
    gains: Sequence[Sequence[float]],
    row_price: list[float],
    column_price: list[float],
    row_of: dict[int, int],
) -> None:
    """Match one more row, by the cheapest chain of moves that ends at a free column (Dijkstra's search)."""
    cost = dict.fromkeys(range(len(column_price)), inf)
    settled: dict[int, float] = {}
    came_from: dict[int, int] = {}
    row, column, spent = newcomer, -1, 0.0
    while True:
        base, row_gains = spent + row_price[row], gains[row]
        for other, known in cost.items():
            if (through := base + column_price[other] - row_gains[other]) < known:
                cost[other], came_from[other] = through, column
        column = min(cost, key=cost.__getitem__)
        spent = cost.pop(column)
        if column not in row_of:
            break
        settled[column], row = spent, row_of[column]
    row_price[newcomer] -= spent
    for other, reached in settled.items():
        column_price[other] += spent - reached
        row_price[row_of[other]] -= spent - reached
    while column != -1:
        previous = came_from[column]
        row_of[column] = row_of.get(previous, newcomer)
        column = previous
