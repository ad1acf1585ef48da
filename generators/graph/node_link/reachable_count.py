from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Reject, Solution, counted, require

from .network import Network, arrows, blank, routes
from .scene import NetworkTask

# For each level: the nodes, and how many of them may be reached.
_LEVELS = (
    ((7, 8), range(5)),
    ((9, 10), range(1, 7)),
    ((12, 13), range(2, 9)),
    ((15, 16), range(4, 11)),
    ((18, 19), range(5, 13)),
)


def _reached(network: Network, start: int, query: str) -> dict[int, int]:
    """The other nodes, each with the fewest arrows between it and the start."""
    found = routes(network.exits(backwards=query == "upstream"), start)
    return {node: route.length for node, route in found.items() if node != start}


class ReachableCountTask(NetworkTask):
    """Count the nodes that can be reached from a node along the arrows, or that can reach it."""

    queries = ("downstream", "upstream")
    annotation_type = "point_set"
    reasoning = ("path_finding", "topology", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        sizes, counts = _LEVELS[level - 1]
        (network, layout), count = blank(draws, sizes), draws.aim(counts)
        network = replace(network, edges=tuple(arrows(draws, layout, 0.75)), directed=True)
        require(draws.belongs(network.shape()))
        for start in draws.answer.shuffled(range(len(network.names))):
            reached = _reached(network, start, query)
            if len(reached) == count and max(reached.values(), default=0) >= min(count, 3 if count > 3 else 2):
                return network.naming(start)
        raise Reject

    def solve(self, state: Network, query: str) -> Solution:
        name, reached = state.names[state.marked[0]], _reached(state, state.marked[0], query)
        rings = [
            state.listed(node for node in reached if reached[node] == step) for step in sorted({*reached.values()})
        ]
        way = "Following the arrows" if query == "downstream" else "Tracing the arrows backward"
        steps = [
            f"{way} from {name} reaches {'; then '.join(rings) or 'nothing'}.",
            f"No arrow leads any farther, which makes {counted(len(reached), 'node')}.",
        ]
        return Solution(len(reached), state.ids(reached), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        steps = _reached(state, state.marked[0], query).values()
        return {
            "neighbours only": sum(step == 1 for step in steps),
            "two steps only": sum(step <= 2 for step in steps),
            "arrows read backwards": len(_reached(state, state.marked[0], self.queries[query == "downstream"])),
        }
