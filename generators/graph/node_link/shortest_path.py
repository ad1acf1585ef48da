from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, counted, require
from trace_tasks_core.draw import distance

from .network import Edge, Network, blank, routes, wire
from .scene import NetworkTask

# For each level: the nodes, and the lengths that the path may have.
_LEVELS = (
    ((9, 10), range(2, 6)),
    ((11, 12), range(2, 7)),
    ((14, 15), range(3, 8)),
    ((17, 18), range(4, 9)),
    ((20, 21), range(5, 10)),
)


class ShortestPathTask(NetworkTask):
    """Count the edges on the shortest path between two nodes."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        sizes, lengths = _LEVELS[level - 1]
        (network, layout), length = blank(draws, sizes), draws.aim(lengths)
        # Heading for the other end must sometimes succeed, or that walk less one edge would be the answer.
        easy, links = draws.setup.chance(0.4), wire(draws, layout, 0.27)
        require(len(links) >= len(network.names))
        network = replace(network, edges=tuple(Edge(*link) for link in links))
        require(draws.belongs(network.shape()))
        pairs, exits, detours = _pairs(network, length), network.exits(), {}
        for pair in draws.answer.sample(pairs, min(len(pairs), 10)):
            start, goal = draws.answer.shuffled(pair)
            extra = _greedy(network, exits, start, goal) - length
            if easy and not extra:
                return network.naming(start, goal)
            detours[start, goal] = extra and min(extra, _greedy(network, exits, goal, start) - length)
        # A path of two edges, or one through most of the nodes, leaves little room to go astray.
        require(detours and not easy and (any(detours.values()) or not 2 < length < len(exits) / 2))
        return network.naming(*max(detours, key=detours.__getitem__))

    def solve(self, state: Network, query: str) -> Solution:
        start, goal = state.marked
        found = routes(state.exits(), start)
        path = found[goal]
        require(not path.tied)
        rings = [
            f"{state.listed(node for node, route in found.items() if route.length == step)} at {step}"
            for step in range(1, path.length + 1)
        ]
        steps = [
            f"Counting edges outward from {state.names[start]} finds {'; '.join(rings)}.",
            f"The shortest path is {state.spelled(path.nodes)}, with {counted(path.length, 'edge')}.",
        ]
        return Solution(path.length, state.ids(path.nodes), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        (start, goal), spots = state.marked, state.spots
        lengths = sorted(distance(spots[edge.tail], spots[edge.head]) for edge in state.edges)
        there, back = _greedy(state, state.exits(), start, goal), _greedy(state, state.exits(), goal, start)
        return {
            "straight-line distance": round(distance(spots[start], spots[goal]) / lengths[len(lengths) // 2] + 0.5),
            "always step towards the goal": there,
            "always step towards the start": back,
            "the shorter of those walks, less one": min(there, back) - 1,
        }


def _pairs(network: Network, length: int) -> list[tuple[int, int]]:
    """The pairs of nodes that have just one shortest path, of this length. Bit `a` of a mask is the search from `a`."""
    count = len(network.names)
    seen, tied = [1 << node for node in range(count)], [0] * count
    ring = seen
    for _ in range(length):
        once, twice = [0] * count, [0] * count
        for a, b, _ in network.edges:
            twice[a] |= ring[b] & (once[a] | tied[b])
            twice[b] |= ring[a] & (once[b] | tied[a])
            once[a] |= ring[b]
            once[b] |= ring[a]
        ring, tied = [new & ~old for new, old in zip(once, seen, strict=True)], twice
        seen = list(map(int.__or__, seen, ring))
    return [(a, b) for b in range(count) if (ends := ring[b] & ~tied[b]) for a in range(b) if ends >> a & 1]


def _greedy(network: Network, exits: list[list[tuple[int, int]]], start: int, goal: int) -> int:
    """The edges walked by always taking the new neighbour nearest the goal, and backing out of dead ends."""
    walk, seen, (x, y) = [start], {start}, network.spots[goal]
    gaps = [(u - x) * (u - x) + (v - y) * (v - y) for u, v in network.spots]
    while walk[-1] != goal:
        if ahead := [to for to, _ in exits[walk[-1]] if to not in seen]:
            walk.append(min(ahead, key=gaps.__getitem__))
            seen.add(walk[-1])
        else:
            walk.pop()
    return len(walk) - 1
