from dataclasses import replace
from itertools import pairwise

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, counted, require
from trace_tasks_core.draw import distance

from .eyeballing import greedy_walk, least_ink, lopsided_pentagons, straightened
from .layout import Layout
from .network import WIRING, Edge, Network, blank, routes, wire
from .scene import NetworkTask
from .tangle import filled, is_planar, loose_nodes, ring, sizes

_MISLEADING_SHARE = 0.64


class ShortestPathTask(NetworkTask):
    """Count the edges on the shortest path between two nodes."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")
    levels = WIRING | Levels(
        nodes=(9, 11, 14, 17, 20, 16, 18, 19, 21, 23),
        density=(1.2,) * 7 + (1.32, 1.45, 1.45),
        least_length=(2, 2, 3, 4, 5, 4, 4, 5, 6, 6),
        greatest_length=(5, 6, 7, 8, 9, 7, 8, 9, 10, 10),
    )
    foils = (Foil("step towards the goal, then cut corners", share=0.2),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        lengths = range(draws.level.least_length, draws.level.greatest_length + 1)
        return _planar(draws, lengths) if is_planar(draws) else _tangled(draws, lengths)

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
            f"Counting edges outward from {state.cite(start)} finds {'; '.join(rings)}.",
            f"The shortest path is {'–'.join(state.cited(path.nodes))}, with {counted(path.length, 'edge')}.",
        ]
        if rival := _runner_up(state, path.nodes):
            steps.append(f"The best other way, {state.spelled(rival)}, takes {len(rival) - 1}.")
        return Solution(path.length, state.ids(path.nodes), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        start, goal = state.marked
        there, back = greedy_walk(state, start, goal), greedy_walk(state, goal, start)
        guesses = {
            "always step towards the goal": len(there) - 1,
            "always step towards the start": len(back) - 1,
            "the shorter of those walks, less one": min(len(there), len(back)) - 2,
            "step towards the goal, then cut corners": straightened(state, there),
            "as far as any node is": max(route.length for route in routes(state.exits(), start).values()),
        }
        if spots := state.spots:
            lengths = sorted(distance(spots[edge.tail], spots[edge.head]) for edge in state.edges)
            usual, drawn = lengths[len(lengths) // 2], least_ink(state, start)[goal]
            guesses["straight-line distance"] = round(distance(spots[start], spots[goal]) / usual + 0.5)
            guesses["the way that is drawn shortest"] = drawn
            guesses["the way that is drawn shortest, less one"] = drawn - 1
        return guesses


def _planar(draws: Draws, lengths: range) -> Network:
    (network, layout), length = blank(draws, sizes(draws)), draws.aim(lengths)
    if draws.setup.chance(_MISLEADING_SHARE):
        pentagons = draws.once(lambda _: lopsided_pentagons(layout))
        require(pentagons)  # whatever the length, as a twin will aim at another
        if 2 * length < len(network.names):  # a path through most of the nodes leaves no room for a second way
            return _misleading(draws, network, layout, draws.answer.pick(pentagons), length)
    # Heading for the other end must sometimes succeed, or that walk less one edge would be the answer.
    easy, links = draws.setup.chance(0.4), wire(draws, layout, 0.27)
    require(len(links) >= len(network.names))
    network = replace(network, edges=tuple(Edge(*link) for link in links))
    require(draws.belongs(network.shape()))
    pairs, detours = _pairs(network, length), {}
    for pair in draws.answer.sample(pairs, min(len(pairs), 10)):
        start, goal = draws.answer.shuffled(pair)
        extra = len(greedy_walk(network, start, goal)) - 1 - length
        if easy and not extra:
            return network.naming(start, goal)
        detours[start, goal] = extra and min(extra, len(greedy_walk(network, goal, start)) - 1 - length)
    # A path of two edges, or one through most of the nodes, leaves little room to go astray.
    require(detours and not easy and (any(detours.values()) or not 2 < length < len(network.names) / 2))
    return network.naming(*max(detours, key=detours.__getitem__))


def _misleading(draws: Draws, network: Network, layout: Layout, pentagon: tuple[int, ...], length: int) -> Network:
    """The path takes the two long edges of a pentagon, whose other three look like the shorter way."""
    links = [*wire(draws, layout, 0.15, pentagon), *ring(pentagon)]
    network = replace(network, edges=tuple(Edge(*link) for link in links))
    require(draws.belongs(network.shape()))
    before, after = (routes(network.exits(), end) for end in (pentagon[0], pentagon[2]))
    pairs = [
        (start, goal)
        for pair in _pairs(network, length)
        for start, goal in (pair, pair[::-1])
        if before[start].length + 2 + after[goal].length == length
    ]
    require(pairs)
    return network.naming(*draws.answer.shuffled(draws.answer.pick(pairs)))


def _tangled(draws: Draws, lengths: range) -> Network:
    """The path, a rival that is one or two edges longer, and further edges that make no way as short."""
    rng, network, length = draws.answer, loose_nodes(draws, sizes(draws)), draws.aim(lengths)
    start, goal, nodes = 0, 1, range(len(network.names))
    require(2 * length < len(nodes))
    used = min(len(nodes), 2 * length + rng.integer(1, 2))
    links = [*pairwise([start, *nodes[2 : length + 1], goal]), *pairwise([start, *nodes[length + 1 : used], goal])]
    # Each node has a height, and the goal's is `length`. An edge rises by one at most, and only the path's all do.
    rival = nodes[length + 1 : used]
    heights = [0.0, length, *range(1, length), *(length * (at + 1) / (len(rival) + 1) for at in range(len(rival)))]
    for node in nodes[used:]:
        parent = rng.below(node)
        links.append((parent, node))
        heights.append(heights[parent] + rng.uniform(-1, 1))
    extra = round(len(nodes) * draws.level.density) - len(links)
    links = filled(rng, nodes, links, extra, lambda a, b: abs(heights[a] - heights[b]) < 1)
    return replace(network, edges=tuple(Edge(*link) for link in links), marked=(start, goal))


def _runner_up(network: Network, path: tuple[int, ...]) -> tuple[int, ...]:
    """The shortest of the other ways between the path's ends, if there is one."""
    exits, rivals = network.exits(), []
    for node, following in pairwise(path):
        without = list(exits)
        without[node] = [out for out in exits[node] if out[0] != following]
        if route := routes(without, path[0]).get(path[-1]):
            rivals.append(route.nodes)
    return min(rivals, key=len, default=())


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
