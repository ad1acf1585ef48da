from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, listing, mention, require

from .drawing import edge_name
from .network import WIRING, Edge, Network, forest, wire
from .scene import NetworkTask
from .tangle import groundwork


def _by_weight(edges: Sequence[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: edge.weight)


def _tree(count: int, edges: Sequence[Edge]) -> list[Edge]:
    ranked = _by_weight(edges)
    kept = forest(count, [edge[:2] for edge in ranked])[0]
    return [edge for edge in ranked if edge[:2] in kept]


def _total(edges: Sequence[Edge]) -> int:
    return sum(edge.weight for edge in edges)


def _outside_triangles(network: Network) -> list[Edge]:
    """The edges that are not the heaviest of any triangle."""
    weights = [dict(out) for out in network.exits()]
    heaviest = {
        max(out[a], out[b], weights[a][b]) for out in weights for a, b in combinations(out, 2) if b in weights[a]
    }
    return [edge for edge in network.edges if edge.weight not in heaviest]


class SpanningTreeTask(NetworkTask):
    """Add up the weights of the minimum spanning tree. All weights differ, so there is only one."""

    annotation_type = "segment_set"
    reasoning = ("topology", "ranking", "aggregation")
    levels = WIRING | Levels(
        nodes=(5, 6, 8, 10, 12, 12, 13, 14, 16, 18),
        density=(1.6,) * 7 + (1.75, 1.9, 1.9),
        heaviest=(12, 15, 20, 25, 30, 30, 35, 40, 45, 50),
        least_total=(14, 23, 45, 69, 99, 108, 138, 155, 200, 250),
        greatest_total=(24, 35, 61, 89, 123, 135, 170, 190, 240, 295),
        passed_over=(0, 1, 1, 1, 1, 2, 2, 3, 4, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        count, heaviest = draws.level.nodes, draws.level.heaviest
        network, layout = groundwork(draws, (count,), draws.level.density)
        total = draws.aim(range(draws.level.least_total, draws.level.greatest_total + 1))
        require(len(layout.links) <= heaviest)
        weights = dict(zip(layout.links, draws.answer.deal(range(1, heaviest + 1)), strict=False))
        edges = [Edge(*link, weights[link]) for link in wire(draws, layout, 0.9)]
        require(len(edges) > count)
        tree = _tree(count, edges)
        require(_by_weight(edges).index(tree[-1]) + 1 - len(tree) >= draws.level.passed_over)
        missing = total - _total(tree)
        for edge in tree:
            weight = edge.weight + missing
            if 0 < weight <= heaviest and (not missing or weight not in weights.values()):
                edges[edges.index(edge)] = edge._replace(weight=weight)
                return replace(network, edges=tuple(edges), weighted=True)
        raise Reject

    def solve(self, state: Network, query: str) -> Solution:
        require(len({edge.weight for edge in state.edges}) == len(state.edges))
        tree = _tree(len(state.names), state.edges)
        names = {edge: edge_name(state, edge.tail, edge.head) for edge in _by_weight(state.edges)}
        cited = {edge: f"{name} ({mention(edge.weight, f'weight_{name}')})" for edge, name in names.items()}
        skipped = [cited[edge] for edge in names if edge not in tree and edge.weight < tree[-1].weight]
        steps = [
            f"Taking edges from the lightest up keeps {listing(cited[edge] for edge in tree)}.",
            f"Along the way, {listing(skipped, 'no edge')} would close a cycle.",
            f"The total is {' + '.join(str(edge.weight) for edge in tree)} = {_total(tree)}.",
        ]
        return Solution(_total(tree), [f"edge_{names[edge]}" for edge in tree], steps)

    def partial(self, state: Network, query: str) -> Guesses:
        lightest = {min(weight for _, weight in out) for out in state.exits()}
        others = [edge.weight for edge in _by_weight(state.edges) if edge.weight not in lightest]
        return {
            "lightest edges, cycles ignored": _total(_by_weight(state.edges)[: len(state.names) - 1]),
            "only triangles seen as cycles": _total(_by_weight(_outside_triangles(state))[: len(state.names) - 1]),
            "each node's lightest edge, then the lightest left": sum([*lightest, *others][: len(state.names) - 1]),
        }
