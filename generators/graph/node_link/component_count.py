from dataclasses import replace
from itertools import pairwise

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, counted, require

from .layout import Link
from .network import WIRING, Edge, Network, blank, forest, wire
from .scene import NetworkTask
from .tangle import filled, is_planar, loose_nodes, ring, sizes

_SMALLEST_RING = 3
_MOST_CHAINS = 2
_MOST_CHORDS = 3


def _components(network: Network) -> list[list[int]]:
    """Each one's nodes, all in alphabetical order."""
    trees = forest(len(network.names), [edge[:2] for edge in network.edges])[1]
    groups: dict[int, list[int]] = {}
    for node in network.alphabetical(range(len(trees))):
        groups.setdefault(trees[node], []).append(node)
    return list(groups.values())


def _interleaved(draws: Draws, counts: range) -> Network:
    """Rings and chains with a few chords. Degrees do not tell how many there are, so edges must be followed."""
    rng, network = draws.answer, loose_nodes(draws, sizes(draws))
    nodes, count = range(len(network.names)), draws.aim(counts)
    require(count * _SMALLEST_RING <= len(nodes))
    shares = {group: 1 << rng.below(4) for group in range(count)}
    homes = [node % count if node < count * _SMALLEST_RING else rng.weighted(shares) for node in nodes]
    chains, links = rng.integer(0, _MOST_CHAINS), list[Link]()
    for group in shares:
        members = [node for node in nodes if homes[node] == group]
        links += pairwise(members) if group < chains else ring(members)
    links = filled(rng, nodes, links, rng.integer(1, _MOST_CHORDS), lambda a, b: homes[a] == homes[b])
    return replace(network, edges=tuple(Edge(*link) for link in links))


class ComponentCountTask(NetworkTask):
    """Count the connected components of a graph."""

    annotation_type = "point_set"
    reasoning = ("topology", "counting")
    levels = WIRING | Levels(
        nodes=(10, 12, 14, 17, 20, 17, 19, 20, 22, 23),
        least_count=(1, 1, 1, 1, 1, 2, 2, 3, 3, 3),
        greatest_count=(4, 4, 5, 6, 7, 5, 6, 6, 7, 7),
    )
    foils = (Foil("judged by the largest", share=0.25, since=6),)

    def sample(self, draws: Draws, query: str, level: int) -> Network:
        most = draws.level.greatest_count
        counts = range(draws.level.least_count, most + 1)
        if not is_planar(draws):
            return _interleaved(draws, counts)
        (network, layout), count = blank(draws, sizes(draws)), draws.aim(counts)
        roots = draws.answer.sample(range(len(network.names)), most)[:count]
        # More pieces get more cycles, or the number of edges would tell how many there are.
        links = wire(draws, layout, draws.answer.uniform(0, 0.3) + (count - 1) / most, roots)
        require(len({node for link in links for node in link}) >= len(network.names) - (count + 1) // 3)
        return replace(network, edges=tuple(Edge(*link) for link in links))

    def solve(self, state: Network, query: str) -> Solution:
        groups = _components(state)
        firsts = [group[0] for group in groups]
        steps = [
            f"Following edges from {first} reaches {state.listed(rest)}." if rest else f"No edge touches {first}."
            for first, (_, *rest) in zip(state.cited(firsts), groups, strict=True)
        ]
        steps.append(f"No other node is left, which makes {counted(len(groups), 'component')}.")
        return Solution(len(groups), state.ids(firsts), steps)

    def partial(self, state: Network, query: str) -> Guesses:
        return {
            "lone nodes, plus one": 1 + sum(not out for out in state.exits()),
            "nodes minus edges": max(1, len(state.names) - len(state.edges)),
            "judged by the largest": round(len(state.names) / max(map(len, _components(state))) * 1.3),
        }
