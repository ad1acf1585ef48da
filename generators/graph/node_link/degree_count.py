from collections.abc import Iterable
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, counted, require

from .network import Edge, Network, arrows, blank
from .scene import NetworkTask

# For each level: the nodes, and how many of them may have the degree.
_LEVELS = (
    ((8, 9), range(5)),
    ((10, 11), range(6)),
    ((12, 13), range(1, 7)),
    ((15, 16), range(2, 8)),
    ((18, 19), range(3, 10)),
)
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


class DegreeCountTask(NetworkTask):
    """Count the nodes that have a given degree, in-degree or out-degree."""

    queries = tuple(_SHARES)
    annotation_type = "point_set"
    reasoning = ("counting", "filtering")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        (sizes, counts), directed = _LEVELS[level - 1], query != "degree"
        degree = draws.setup.pick((1, 2) if directed else (2, 3))
        (network, layout), count = blank(draws, sizes), draws.aim(counts)
        edges, size = arrows(draws, layout, 0.55), len(network.names)
        miss = abs(_degrees(size, edges, query).count(degree) - count)
        for a, b in layout.links:
            if not miss:
                break
            trial = _toggled(edges, a, b, directed)
            degrees = _degrees(size, trial, query)
            if abs(degrees.count(degree) - count) < miss and (directed or min(degrees)):
                edges, miss = trial, abs(degrees.count(degree) - count)
        require(not miss)
        return replace(network, edges=tuple(sorted(edges, key=sorted)), directed=directed, degree=degree)

    def solve(self, state: Network, query: str) -> Solution:
        degrees, kind = _degrees(len(state.names), state.edges, query), query.replace("_", "-")
        found = [node for node, degree in enumerate(degrees) if degree == state.degree]
        table = ", ".join(f"{name} {degree}" for name, degree in sorted(zip(state.names, degrees, strict=True)))
        steps = [
            f"The {kind}s are {table}.",
            f"The {kind} is {state.degree} at {counted(len(found), 'node')}{f': {state.listed(found)}' * bool(found)}.",
        ]
        return Solution(len(found), state.ids(found), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        degree, count = state.degree or 0, len(state.names)
        guesses = {"at least the degree": sum(found >= degree for found in _degrees(count, state.edges, query))}
        if state.directed:
            guesses["arrowheads ignored"] = _degrees(count, state.edges, "degree").count(degree)
            opposite = "in_degree" if query == "out_degree" else "out_degree"
            guesses["arrows read backwards"] = _degrees(count, state.edges, opposite).count(degree)
        return guesses
