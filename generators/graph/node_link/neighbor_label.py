from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, only, require, tied_best
from trace_tasks_core.draw import distance
from trace_tasks_core.draw.node_names import renamed

from .network import WIRING, Edge, Network, wire
from .scene import NetworkTask
from .tangle import groundwork, sizes

_NOT_NEAREST_SHARE = 0.6


def _neighbor(network: Network) -> int:
    return only(to for to, _ in network.exits()[network.marked[0]])


def _nearest(network: Network, node: int) -> int | None:
    others = (other for other in range(len(network.spots)) if other != node)
    return min(others, key=lambda other: distance(network.spots[node], network.spots[other]), default=None)


class NeighborLabelTask(NetworkTask):
    """Name the node at the other end of a named node's only edge."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = WIRING | Levels(
        nodes=(6, 8, 11, 15, 19, 15, 17, 19, 21, 23),
        density=(1.5,) * 7 + (1.7, 1.9, 1.9),
    )
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        network, layout = groundwork(draws, sizes(draws), draws.level.density)
        not_nearest, name = draws.setup.chance(_NOT_NEAREST_SHARE), draws.aim(sorted(network.names[1:]))
        links = wire(draws, layout, 0.7)
        tip, neighbor = draws.answer.shuffled(draws.answer.pick(links))
        require(not not_nearest or neighbor != _nearest(network, tip))
        edges = [Edge(*link) for link in links if tip not in link or neighbor in link]
        require(len({end for edge in edges for end in edge[:2]}) == len(network.names))
        names = renamed(network.naming(tip).names, {neighbor: name})
        return replace(network, names=names, edges=tuple(edges), marked=(tip,))

    def solve(self, state: Network, query: str) -> Solution:
        neighbor = _neighbor(state)
        start, end = state.cited([*state.marked, neighbor])
        way = "" if state.wiring == "planar" else ", followed straight over any crossing,"
        return Solution(state.names[neighbor], state.ids([neighbor])[0], [f"The edge from {start}{way} ends at {end}."])

    def partial(self, state: Network, query: str) -> Guesses:
        exits = state.exits()
        return {
            "one node too far": [state.names[to] for to, _ in exits[_neighbor(state)] if to not in state.marked],
            "the node with most edges": tied_best(state.names, map(len, exits)),
        }
