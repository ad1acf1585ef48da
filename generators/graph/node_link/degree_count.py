from collections.abc import Sequence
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
_ENDS = {"degree": slice(0, 2), "out_degree": slice(0, 1), "in_degree": slice(1, 2)}


def _degrees(count: int, edges: Sequence[Edge], query: str) -> list[int]:
    ends = [node for edge in edges for node in edge[_ENDS[query]]]
    return [ends.count(node) for node in range(count)]


class DegreeCountTask(NetworkTask):
    """Count the nodes that have a given degree, in-degree or out-degree."""

    queries = tuple(_ENDS)
    annotation_type = "point_set"
    reasoning = ("counting", "filtering")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        (sizes, counts), directed = _LEVELS[level - 1], query != "degree"
        degree = draws.setup.pick((1, 2) if directed else (2, 3))
        (network, layout), count = blank(draws, sizes), draws.aim(counts)
        edges = arrows(draws, layout, 0.55)
        degrees = _degrees(len(network.names), edges, query)
        # Turn arrows round, or add and remove edges, wherever that brings the count nearer to the aim.
        for a, b in layout.links:
            edge = next((edge for edge in (Edge(a, b), Edge(b, a)) if edge in edges), None)
            if degrees.count(degree) == count or (directed and not edge):
                continue
            gone, new = [edge] if edge else [], [Edge(a, b)] if not edge else [Edge(*edge[1::-1])] * directed
            trial = degrees.copy()
            for change, changed in ((-1, gone), (1, new)):
                for node in changed[0][_ENDS[query]] if changed else ():
                    trial[node] += change
            if abs(trial.count(degree) - count) < abs(degrees.count(degree) - count) and (directed or min(trial)):
                degrees, edges = trial, [other for other in edges if other != edge] + new
        require(degrees.count(degree) == count)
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
