from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, counted, listing, require

from .network import WIRING, Edge, Network, arrows, blank, routes
from .scene import NetworkTask
from .tangle import filled, is_planar, loose_nodes, ring, sizes

_FEWEST_OUTSIDE = 3
_PARENT_LAGS = (1, 1, 1, 1, 1, 2, 2, 3, 4)  # how many nodes back a node's parent is


def _reached(network: Network, start: int, query: str) -> dict[int, int]:
    """The other nodes, each with the fewest arrows between it and the start."""
    found = routes(network.exits(backwards=query == "upstream"), start)
    return {node: route.length for node, route in found.items() if node != start}


def _least_depth(count: int) -> int:
    """How many arrows away the farthest of so many nodes must be, or a search that stops early would find them all."""
    return min(count, 4 if count > 8 else 3 if count > 3 else 2)


def _tangled(draws: Draws, counts: range, query: str) -> Network:
    """A deep tree from node 0, whose nodes each have one way in. Other arrows lead back up it, or come from outside."""
    rng, network, count = draws.answer, loose_nodes(draws, sizes(draws)), draws.aim(counts)
    nodes = range(len(network.names))
    inside, outside = nodes[: count + 1], nodes[count + 1 :]
    require(len(outside) >= _FEWEST_OUTSIDE)
    tree = [(max(0, node - rng.pick(_PARENT_LAGS)), node) for node in inside[1:]]
    links = [*tree, *ring(outside), (outside[0], rng.pick(inside))]
    extra = round(len(nodes) * draws.level.density) - len(links)
    links = filled(rng, nodes, links, extra, lambda a, b: a > b or a in outside)
    edges = (Edge(a, b) if query == "downstream" else Edge(b, a) for a, b in links)
    return replace(network, edges=tuple(edges), directed=True, marked=(0,))


class ReachableCountTask(NetworkTask):
    """Count the nodes that can be reached from a node along the arrows, or that can reach it."""

    queries = ("downstream", "upstream")
    annotation_type = "point_set"
    reasoning = ("path_finding", "topology", "counting")
    levels = WIRING | Levels(
        nodes=(7, 9, 12, 15, 18, 16, 18, 19, 21, 23),
        density=(1.25,) * 7 + (1.38, 1.5, 1.5),
        least_count=(0, 1, 2, 4, 5, 5, 6, 7, 8, 10),
        greatest_count=(4, 6, 8, 10, 12, 12, 13, 14, 16, 18),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        counts = range(draws.level.least_count, draws.level.greatest_count + 1)
        if not is_planar(draws):
            return _tangled(draws, counts, query)
        (network, layout), count = blank(draws, sizes(draws)), draws.aim(counts)
        network = replace(network, edges=tuple(arrows(draws, layout, 0.75)), directed=True)
        require(draws.belongs(network.shape()))
        for start in draws.answer.shuffled(range(len(network.names))):
            reached = _reached(network, start, query)
            if len(reached) == count and max(reached.values(), default=0) >= _least_depth(count):
                return network.naming(start)
        raise Reject

    def solve(self, state: Network, query: str) -> Solution:
        (start,) = state.marked
        reached = _reached(state, start, query)
        rings = [
            listing(state.cited(state.alphabetical(node for node in reached if reached[node] == step)))
            for step in sorted({*reached.values()})
        ]
        inside = {start, *reached}
        border = [(a, b) for a, b, _ in state.edges if (a in inside) != (b in inside)]
        wrong_way = listing(sorted(f"{state.names[a]} → {state.names[b]}" for a, b in border))
        way = "Following the arrows" if query == "downstream" else "Tracing the arrows backward"
        steps = [
            f"{way} from {state.cite(start)} reaches {'; then '.join(rings) or 'nothing'}.",
            f"Every arrow that joins this part to the rest points the wrong way: {wrong_way}.",
            f"That makes {counted(len(reached), 'node')}.",
        ]
        return Solution(len(reached), state.ids(reached), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        steps = _reached(state, state.marked[0], query).values()
        return {
            "neighbours only": sum(step == 1 for step in steps),
            "two steps only": sum(step <= 2 for step in steps),
            "three steps only": sum(step <= 3 for step in steps),
            "arrows read backwards": len(_reached(state, state.marked[0], self.queries[query == "downstream"])),
        }
