"""Ways to find a path by how the picture looks, without counting edges."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import combinations, product

from trace_tasks_core.draw import distance

from .layout import Layout
from .network import Network, routes


def greedy_walk(network: Network, start: int, goal: int) -> list[int]:
    """The way found by always taking the new neighbour nearest the goal, and backing out of dead ends.

    A tangle's nodes stand at random, so the alphabet serves for their distances.
    """
    exits, spots = network.exits(), network.spots
    gaps = [distance(spot, spots[goal]) for spot in spots] or [float(ord(name)) for name in network.names]
    gaps[goal] = 0
    walk, seen = [start], {start}
    while walk[-1] != goal:
        if ahead := [to for to, _ in exits[walk[-1]] if to not in seen]:
            walk.append(min(ahead, key=gaps.__getitem__))
            seen.add(walk[-1])
        else:
            walk.pop()
    return walk


def straightened(network: Network, walk: Sequence[int]) -> int:
    """The edges left of a walk, once every short cut between two of its nodes is taken."""
    exits = [out if node in walk else [] for node, out in enumerate(network.exits())]
    return routes(exits, walk[0])[walk[-1]].length


def least_ink(network: Network, start: int) -> dict[int, int]:
    """For each node of a planar graph, the edges on the way to it that is drawn shortest."""
    exits, spots = network.exits(), network.spots
    edges: dict[int, int] = {}
    queue = [(0.0, 0, start)]
    while queue:
        ink, count, node = heappop(queue)
        if node not in edges:
            edges[node] = count
            for to, _ in exits[node]:
                if to not in edges:
                    heappush(queue, (ink + distance(spots[node], spots[to]), count + 1, to))
    return edges


def lopsided_pentagons(layout: Layout) -> list[tuple[int, ...]]:
    """The cycles of five links whose first two are drawn longer than the other three."""
    around: list[dict[int, float]] = [{} for _ in layout.spots]
    for a, b in layout.links:
        around[a][b] = around[b][a] = distance(layout.spots[a], layout.spots[b])
    found: list[tuple[int, ...]] = []
    for b, ends in enumerate(around):
        for a, c in combinations(ends, 2):
            for d, e in product(around[c].keys() - {a, b}, around[a].keys() - {b, c}):
                if e in around[d] and around[c][d] + around[d][e] + around[e][a] < ends[a] + ends[c]:
                    found.append((a, b, c, d, e))
    return sorted(found)
