"""Graphs that are made first and laid out afterwards, so that where a node stands says nothing of its edges."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from trace_tasks_core import Draws, Stream, require

from .layout import Layout, Link
from .network import NAMES, Network, blank

_MOST_EDGES = 5  # at one node
_TRIES = 40  # for each link


def is_planar(draws: Draws) -> bool:
    """Whether this level's graphs are drawn without crossings."""
    return bool(draws.level.wiring == "planar")


def sizes(draws: Draws) -> tuple[int, int]:
    """The numbers of nodes that a graph may have at this level."""
    return draws.level.nodes, draws.level.nodes + 1


def loose_nodes(draws: Draws, counts: Sequence[int]) -> Network:
    """Named nodes with neither edges nor places."""
    count = draws.setup.pick(counts)
    require(count <= len(NAMES))
    names = tuple(draws.setup.shuffled(NAMES[:count]))
    return Network(names, (), (), wiring=draws.level.wiring, bends=draws.level.bends)


def ring(nodes: Sequence[int]) -> list[Link]:
    """The links of a cycle through the nodes, or of a path if they are too few."""
    return list(pairwise([*nodes, nodes[0]] if len(nodes) > 2 else nodes))


def filled(
    rng: Stream, nodes: Sequence[int], links: Iterable[Link], extra: int,
    allowed: Callable[[int, int], bool] = lambda a, b: True,
) -> list[Link]:  # fmt: skip
    """The links, and `extra` more between random nodes. `allowed(a, b)` may turn one down."""
    kept = list(links)
    require(extra >= 0)
    ends = [end for link in kept for end in link]
    total = len(kept) + extra
    for _ in range(_TRIES * extra):
        a, b = rng.pick(nodes), rng.pick(nodes)
        new = a != b and (a, b) not in kept and (b, a) not in kept
        if new and max(ends.count(a), ends.count(b)) < _MOST_EDGES and allowed(a, b):
            kept.append((a, b))
            ends += a, b
        if len(kept) == total:
            break
    require(len(kept) == total)
    return kept


def _random_links(rng: Stream, count: int, density: float) -> tuple[Link, ...]:
    nodes = range(count)
    return tuple(filled(rng, nodes, ring(nodes), round(count * (density - 1))))


def groundwork(draws: Draws, counts: Sequence[int], density: float) -> tuple[Network, Layout]:
    """Named nodes, and the links that their edges are chosen from. A tangle has `density` links for each node."""
    if is_planar(draws):
        return blank(draws, counts)
    network = loose_nodes(draws, counts)
    return network, Layout((), draws.once(_random_links, len(network.names), density))
