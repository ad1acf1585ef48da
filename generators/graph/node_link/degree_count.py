from collections.abc import Iterable, Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, listing, require

from .network import WIRING, Edge, Network, arrows
from .scene import NetworkTask
from .tangle import groundwork, sizes

# For each query: what an edge adds to the degree of its tail, and to that of its head.
_SHARES = {"degree": (1, 1), "out_degree": (1, 0), "in_degree": (0, 1)}


def _degrees(count: int, edges: Iterable[Edge], query: str) -> list[int]:
    degrees, (out, into) = [0] * count, _SHARES[query]
    for tail, head, _ in edges:
        degrees[tail] += out
        degrees[head] += into
    return degrees


def _toggled(edges: list[Edge], a: int, b: int, directed: bool) -> list[Edge]:
    """The edges with the arrow between two nodes turned round, or with the plain edge there added or removed."""
    between = (Edge(a, b), Edge(b, a))
    if directed:
        return [Edge(edge.head, edge.tail) if edge in between else edge for edge in edges]
    others = [edge for edge in edges if edge not in between]
    return others if len(others) < len(edges) else [*edges, Edge(a, b)]


def _around(edges: Sequence[Edge], nodes: set[int]) -> set[int]:
    """The nodes, and those that one edge joins to them."""
    return {end for a, b, _ in edges if a in nodes or b in nodes for end in (a, b)}


def _considered(network: Network, edges: Sequence[Edge]) -> Iterable[int]:
    """All nodes, or those one or two edges away from the one that the prompt names."""
    start = set(network.marked)
    return _around(edges, _around(edges, start)) - start if start else range(len(network.names))


def _found(network: Network, edges: Sequence[Edge], query: str) -> list[int]:
    degrees = _degrees(len(network.names), edges, query)
    return sorted(node for node in _considered(network, edges) if degrees[node] == network.degree)


class DegreeCountTask(NetworkTask):
    """Count the nodes that have a given degree, in-degree or out-degree, in the whole graph or near one node."""

    queries = tuple(_SHARES)
    annotation_type = "point_set"
    reasoning = ("counting", "filtering")
    levels = WIRING | Levels(
        nodes=(8, 10, 12, 15, 18, 15, 17, 19, 21, 23),
        density=(1.6,) * 7 + (1.75, 1.9, 1.9),
        least_count=(0, 0, 1, 2, 3, 3, 3, 1, 2, 2),
        greatest_count=(4, 5, 6, 7, 9, 8, 9, 6, 7, 8),
        near_a_node=(False,) * 7 + (True,) * 3,
    )

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        directed = query != "degree"
        degree = draws.setup.pick((1, 2) if directed else (2, 3))
        network, layout = groundwork(draws, sizes(draws), draws.level.density)
        count = draws.aim(range(draws.level.least_count, draws.level.greatest_count + 1))
        network = replace(network, directed=directed, degree=degree)
        if draws.level.near_a_node:
            ends = [end for link in layout.links for end in link]
            network = network.naming(max(ends, key=ends.count))
        edges = arrows(draws, layout, 0.55)
        miss = abs(len(_found(network, edges, query)) - count)
        for a, b in layout.links:
            if not miss:
                break
            trial = _toggled(edges, a, b, directed)
            trial_miss = abs(len(_found(network, trial, query)) - count)
            if trial_miss < miss and min(_degrees(len(network.names), trial, "degree")):
                edges, miss = trial, trial_miss
        require(not miss)
        return replace(network, edges=tuple(sorted(edges, key=sorted)))

    def solve(self, state: Network, query: str) -> Solution:
        degrees, kind = _degrees(len(state.names), state.edges, query), query.replace("_", "-")
        considered, found = _considered(state, state.edges), _found(state, state.edges, query)
        steps = []
        for start in state.marked:
            first = _around(state.edges, {start}) - {start}
            near, farther = state.listed(first), state.listed(set(considered) - first)
            steps.append(f"From {state.cite(start)}, one edge leads to {near}, and a second to {farther}.")
        table = ", ".join(f"{state.names[node]} {degrees[node]}" for node in state.alphabetical(considered))
        which = f": {listing(state.cited(state.alphabetical(found)))}" if found else ""
        steps.append(f"{'Their' if state.marked else 'The'} {kind}s are {table}.")
        steps.append(f"The {kind} is {state.degree} at {counted(len(found), 'node')}{which}.")
        return Solution(len(found), state.ids(found), steps)

    def prompt_notes(self, state: Network) -> Sequence[str]:
        return [*super().prompt_notes(state), *(["near_a_node"] if state.marked else [])]

    def partial(self, state: Network, query: str) -> Guesses:
        edges, degree, degrees = state.edges, state.degree or 0, _degrees(len(state.names), state.edges, query)
        guesses = {"at least the degree": sum(degrees[node] >= degree for node in _considered(state, edges))}
        if state.directed:
            guesses["arrowheads ignored"] = len(_found(state, edges, "degree"))
            opposite = "in_degree" if query == "out_degree" else "out_degree"
            guesses["arrows read backwards"] = len(_found(state, edges, opposite))
        if state.marked:
            guesses["the whole graph"] = degrees.count(degree)
            guesses["half the whole graph"] = round(degrees.count(degree) / 2)
            guesses["neighbours only"] = len(_around(edges, {*state.marked}) & {*_found(state, edges, query)})
        return guesses
