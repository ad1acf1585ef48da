from collections.abc import Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Reject, Solution, listing, require

from .network import Edge, Network, blank, forest, wire
from .scene import NetworkTask, edge_name

# For each level: the nodes, the heaviest weight, and the possible totals.
_LEVELS = (
    (5, 12, range(14, 25)),
    (6, 15, range(23, 36)),
    (8, 20, range(45, 62)),
    (10, 25, range(69, 90)),
    (12, 30, range(99, 124)),
)


def _by_weight(edges: Sequence[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: edge.weight)


def _tree(count: int, edges: Sequence[Edge]) -> list[Edge]:
    ranked = _by_weight(edges)
    kept = forest(count, [edge[:2] for edge in ranked])[0]
    return [edge for edge in ranked if edge[:2] in kept]


def _total(edges: Sequence[Edge]) -> int:
    return sum(edge.weight for edge in edges)


class SpanningTreeTask(NetworkTask):
    """Add up the weights of the minimum spanning tree. All weights differ, so there is only one."""

    annotation_type = "segment_set"
    reasoning = ("topology", "ranking", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        count, heaviest, totals = _LEVELS[level - 1]
        (network, layout), total = blank(draws, (count,)), draws.aim(totals)
        weights = dict(zip(layout.links, draws.answer.deal(range(1, heaviest + 1)), strict=False))
        edges = [Edge(*link, weights[link]) for link in wire(draws, layout, 0.9)]
        require(len(edges) > count)
        tree = _tree(count, edges)
        require(level == 1 or tree != _by_weight(edges)[: count - 1])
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
        skipped = [f"{names[e]} ({e.weight})" for e in names if e not in tree and e.weight < tree[-1].weight]
        steps = [
            f"Taking edges from the lightest up keeps {listing(f'{names[e]} ({e.weight})' for e in tree)}.",
            f"Along the way, {listing(skipped, 'no edge')} would close a cycle.",
            f"The total is {' + '.join(str(edge.weight) for edge in tree)} = {_total(tree)}.",
        ]
        return Solution(_total(tree), [f"edge_{names[edge]}" for edge in tree], steps)

    def partial(self, state: Network, query: str) -> Guesses:
        lightest = {min(weight for _, weight in out) for out in state.exits()}
        others = [edge.weight for edge in _by_weight(state.edges) if edge.weight not in lightest]
        return {
            "lightest edges, cycles ignored": _total(_by_weight(state.edges)[: len(state.names) - 1]),
            "each node's lightest edge, then the lightest left": sum([*lightest, *others][: len(state.names) - 1]),
        }
