from dataclasses import replace
from itertools import permutations

from trace_tasks_core import Draws, Guesses, Reject, Solution, counted, require
from trace_tasks_core.draw import distance

from .network import Edge, Network, blank, routes, wire
from .scene import NetworkTask

# For each level: the nodes, and the lengths that the path may have.
_LEVELS = (
    ((8, 9), range(2, 6)),
    ((10, 11), range(2, 7)),
    ((13, 14), range(3, 8)),
    ((16, 17), range(4, 9)),
    ((19, 20), range(5, 10)),
)


class ShortestPathTask(NetworkTask):
    """Count the edges on the shortest path between two nodes."""

    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        sizes, lengths = _LEVELS[level - 1]
        (network, layout), length = blank(draws, sizes), draws.aim(lengths)
        network = replace(network, edges=tuple(Edge(*link) for link in wire(draws, layout, 0.35)))
        require(len(network.edges) >= len(network.names) and draws.belongs(network.shape()))
        # A walker who always heads for the other end may succeed only at the first level, or on the shortest paths.
        exits, easy = network.exits(), level == 1 or length == lengths[0]
        for start in draws.answer.shuffled(range(len(exits))):
            for goal, route in routes(exits, start).items():
                fits = route.length == length and not route.tied
                if fits and (easy or all(_greedy(network, *ends) > length for ends in permutations((start, goal)))):
                    return network.naming(start, goal)
        raise Reject

    def solve(self, state: Network, query: str) -> Solution:
        start, goal = state.marked
        found = routes(state.exits(), start)
        path = found[goal]
        require(not path.tied)
        rings = [
            f"{state.listed(node for node, route in found.items() if route.length == step)} at {step}"
            for step in range(1, path.length + 1)
        ]
        steps = [
            f"Counting edges outward from {state.names[start]} finds {'; '.join(rings)}.",
            f"The shortest path is {state.spelled(path.nodes)}, with {counted(path.length, 'edge')}.",
        ]
        return Solution(path.length, state.ids(path.nodes), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        (start, goal), spots = state.marked, state.spots
        lengths = sorted(distance(spots[edge.tail], spots[edge.head]) for edge in state.edges)
        return {
            "straight-line distance": round(distance(spots[start], spots[goal]) / lengths[len(lengths) // 2] + 0.5),
            "always step towards the goal": _greedy(state, start, goal),
            "always step towards the start": _greedy(state, goal, start),
        }


def _greedy(network: Network, start: int, goal: int) -> int:
    """The edges walked by always taking the new neighbour nearest the goal, and backing out of dead ends."""
    walk, seen, exits, spots = [start], {start}, network.exits(), network.spots
    while walk[-1] != goal:
        if ahead := [to for to, _ in exits[walk[-1]] if to not in seen]:
            walk.append(min(ahead, key=lambda to: distance(spots[to], spots[goal])))
            seen.add(walk[-1])
        else:
            walk.pop()
    return len(walk) - 1
