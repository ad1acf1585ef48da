"""Aligns two sequences in order."""

from collections.abc import Sequence


def aligned_total(gains: Sequence[Sequence[float]]) -> float:
    """The longer sequence's length, less the edit distance. `gains[i][j]`, from 0 to 1, is how alike two items are.

    A dropped or an extra item costs 1, and a pair costs what it lacks. The longest common subsequence would charge
    once for an item that is out of place, and so pay a shuffled list of four more than half.
    """
    if not gains or not gains[0]:
        return 0.0
    costs = [float(extra) for extra in range(len(gains[0]) + 1)]
    for row in gains:
        cheapest = costs[0] + 1
        following = [cheapest]
        for gain, paired, dropped in zip(row, costs, costs[1:], strict=False):
            cheapest = min(paired + 1 - gain, dropped + 1, cheapest + 1)
            following.append(cheapest)
        costs = following
    return max(max(len(gains), len(gains[0])) - costs[-1], 0.0)
