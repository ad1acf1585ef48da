"""Cuts a split's rows into shards, and shares those out among nodes or workers. A pair of twins is never parted."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from .seeding import digest

MOST_SHARDS = 960


class _Remainder(int):
    """Shards that are left over and are no obstacle. It keeps its value in sums, and passes for zero in `== 0`."""

    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        return other in (0, int(self))


class ShardCount(int):
    """Tells `datasets` that any count of nodes can share the shards, since `share` cuts inside them.

    Otherwise it would hand each of n nodes every nth row, which in a mixture may always be the same task.
    """

    def __mod__(self, nodes: int) -> int:
        left = int(self) % nodes
        return _Remainder(left) if nodes <= self else left


def cut(indices: range, *, paired: bool) -> list[range]:
    """Runs of rows, in order, that are as equal as can be."""
    count = min(MOST_SHARDS, -(-len(indices) // 2) if paired else len(indices))
    edges = dict.fromkeys(_edge([indices], len(indices) * shard // count, paired) for shard in range(count + 1))
    return [indices[first:last] for first, last in pairwise(edges)]


def share(shards: Sequence[range], index: int, count: int, *, paired: bool, rotated: bool) -> list[range]:
    """One of `count` equal stretches of the shards. Past the number of shards, a share is empty.

    A `rotated` share starts somewhere inside its stretch and wraps round, so that two nodes are not always on the same
    task and level at the same step.
    """
    count, rows = min(count, len(shards)), sum(map(len, shards))
    if index >= count:
        return []
    first, last = (_edge(shards, rows * number // count, paired) for number in (index, index + 1))
    lead = digest(index, count) % (last - first) if rotated and index and last > first else 0
    start = _edge(shards, first + lead, paired)
    return _between(shards, start, last) + _between(shards, first, start)


def _edge(shards: Sequence[range], position: int, paired: bool) -> int:
    """The position, or the one before if it lies between a row and its twin."""
    starts = [0, *accumulate(map(len, shards))]
    if not paired or position in starts:
        return position
    shard = bisect_right(starts, position) - 1
    return position - shards[shard][position - starts[shard]] % 2


def _between(shards: Sequence[range], first: int, last: int) -> list[range]:
    starts = accumulate(map(len, shards), initial=0)
    pieces = (shard[max(first - start, 0) : max(last - start, 0)] for shard, start in zip(shards, starts, strict=False))
    return [piece for piece in pieces if piece]
