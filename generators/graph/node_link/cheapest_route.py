from dataclasses import replace
from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Reject, Solution, require

from .network import Edge, Network, Route, blank, routes, wire
from .scene import NetworkTask

# For each level: the nodes, the fewest edges on the route, and its possible totals.
_LEVELS = (
    ((5, 6), 2, range(5, 11)),
    ((7, 8), 3, range(7, 14)),
    ((9, 10), 3, range(9, 17)),
    ((12, 13), 4, range(11, 19)),
    ((15, 16), 5, range(13, 22)),
)


def _fewest_edges(network: Network, start: int) -> dict[int, Route]:
    """The cheapest of the routes with the fewest edges. Each edge adds 100 to its cost."""
    return routes([[(to, weight + 100) for to, weight in out] for out in network.exits()], start)


class CheapestRouteTask(NetworkTask):
    """Find the least total weight of a route between two nodes."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        sizes, least, totals = _LEVELS[level - 1]
        (network, layout), total = blank(draws, sizes), draws.aim(totals)
        detour = draws.setup.chance(0.3 if level == 1 else 0.7)
        weights = {link: draws.answer.pick((1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 9)) for link in layout.links}
        edges = tuple(Edge(*link, weights[link]) for link in wire(draws, layout, 0.9))
        network = replace(network, edges=edges, weighted=True)
        require(len(edges) > len(network.names) and draws.belongs(network.shape()))
        exits = network.exits()
        for start in draws.answer.shuffled(range(len(exits))):
            for goal, route in routes(exits, start).items():
                fits = route.cost == total and len(route.nodes) > least and not route.tied
                if fits and not (detour and _fewest_edges(network, start)[goal].cost % 100 == total):
                    return network.naming(start, goal)
        raise Reject

    def solve(self, state: Network, query: str) -> Solution:
        (start, goal), exits = state.marked, state.exits()
        found = routes(exits, start)
        best = found[goal]
        require(not best.tied)
        nearer = [f"{state.names[node]} {route.cost}" for node, route in found.items() if 0 < route.cost < best.cost]
        terms = " + ".join(str(dict(exits[a])[b]) for a, b in pairwise(best.nodes))
        steps = [
            f"Working outward from {state.names[start]}, the least totals are {', '.join(nearer)}.",
            f"The cheapest route to {state.names[goal]} is {state.spelled(best.nodes)}: {terms} = {best.cost}.",
        ]
        return Solution(best.cost, state.ids(best.nodes), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        (start, goal), exits = state.marked, state.exits()
        walk, total = [start], 0
        while walk[-1] != goal and (ahead := [(weight, to) for to, weight in exits[walk[-1]] if to not in walk]):
            weight, to = min(ahead)
            walk, total = [*walk, to], total + weight
        return {"fewest edges": _fewest_edges(state, start)[goal].cost % 100, "always the lightest edge": total}
