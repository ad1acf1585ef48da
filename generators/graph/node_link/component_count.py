from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Solution, counted, require

from .network import Edge, Network, blank, forest, wire
from .scene import NetworkTask

# For each level: the nodes, and the most components.
_LEVELS = (((10, 11), 4), ((12, 13), 4), ((14, 15), 5), ((17, 18), 6), ((20, 21), 7))


def _components(network: Network) -> list[list[int]]:
    """Each one's nodes, all in alphabetical order."""
    trees = forest(len(network.names), [edge[:2] for edge in network.edges])[1]
    groups: dict[int, list[int]] = {}
    for node in sorted(range(len(trees)), key=network.names.__getitem__):
        groups.setdefault(trees[node], []).append(node)
    return list(groups.values())


class ComponentCountTask(NetworkTask):
    """Count the connected components of a graph."""

    annotation_type = "point_set"
    reasoning = ("topology", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        sizes, most = _LEVELS[level - 1]
        (network, layout), count = blank(draws, sizes), draws.aim(range(1, most + 1))
        roots = draws.answer.sample(range(len(network.names)), most)[:count]
        # More pieces get more cycles, or the number of edges would tell how many there are.
        links = wire(draws, layout, draws.answer.uniform(0, 0.3) + (count - 1) / most, roots)
        require(len({node for link in links for node in link}) >= len(network.names) - (count + 1) // 3)
        return replace(network, edges=tuple(Edge(*link) for link in links))

    def solve(self, state: Network, query: str) -> Solution:
        groups = _components(state)
        steps = [
            f"Following the edges groups the nodes as {'; '.join(state.listed(group) for group in groups)}.",
            f"That makes {counted(len(groups), 'component')}.",
        ]
        return Solution(len(groups), state.ids(group[0] for group in groups), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        return {
            "lone nodes, plus one": 1 + sum(not out for out in state.exits()),
            "nodes minus edges": max(1, len(state.names) - len(state.edges)),
        }
