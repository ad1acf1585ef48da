"""A graph on a layout: how one is drawn at random, and the searches that its tasks share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from trace_tasks_core import Draws, Levels, listing, require
from trace_tasks_core.draw.node_names import NamedNodes, renamed

from .layout import Layout, Link, Spot, lay_out

NAMES = "ABCDEFGHJKLMNPQRSTUVWXYZ"

WIRING = Levels(
    wiring=("planar",) * 5 + ("straight", "straight", "routed", "routed", "wavy"),
    bends=(0, 0, 0, 0, 0, 0, 0, 1, 4, 5),
)


class Edge(NamedTuple):
    """Its ends are node numbers. A directed edge points from `tail` to `head`."""

    tail: int
    head: int
    weight: int = 1


class Route(NamedTuple):
    """A shortest path. It is `tied` if another is as short."""

    length: int
    nodes: tuple[int, ...]
    tied: bool


@dataclass(frozen=True)
class Network(NamedNodes):
    """`marked` holds the nodes that the prompt names, and `degree` the degree that it asks about.

    Only a `planar` graph has `spots`. Any other is a tangle, which the drawing lays out with its edges crossing: they
    are `straight`, or `routed` or `wavy` with at least so many `bends`.
    """

    names: tuple[str, ...]
    spots: tuple[Spot, ...]
    edges: tuple[Edge, ...]
    directed: bool = False
    weighted: bool = False
    marked: tuple[int, ...] = ()
    degree: int | None = None
    wiring: Literal["planar", "straight", "routed", "wavy"] = "planar"
    bends: int = 0

    def exits(self, *, backwards: bool = False) -> list[list[tuple[int, int]]]:
        """For each node, where its edges lead and what they weigh."""
        found: list[list[tuple[int, int]]] = [[] for _ in self.names]
        for tail, head, weight in self.edges:
            if not (self.directed and backwards):
                found[tail].append((head, weight))
            if backwards or not self.directed:
                found[head].append((tail, weight))
        return found

    def naming(self, *nodes: int) -> Self:
        """Mark these nodes, and trade names so that they carry the first ones, which the setup fixed."""
        wanted = dict(zip(nodes, self.names, strict=False))
        return replace(self, names=renamed(self.names, wanted), marked=nodes)

    def listed(self, nodes: Iterable[int]) -> str:
        """The nodes' names in alphabetical order, as a phrase."""
        return listing(sorted(self.names[node] for node in nodes))

    def alphabetical(self, nodes: Iterable[int]) -> list[int]:
        """The nodes in the order of their names."""
        return sorted(nodes, key=self.names.__getitem__)

    def spelled(self, nodes: Iterable[int]) -> str:
        """A path, as `A–B–C`."""
        return "–".join(self.names[node] for node in nodes)

    def ids(self, nodes: Iterable[int]) -> list[str]:
        """The nodes as a proof names them."""
        return [f"node_{self.names[node]}" for node in nodes]

    def shape(self) -> list[int]:
        """Each edge's weight and the degrees of its ends: cheap, and the same however the graph is named or drawn."""
        degrees = [0] * len(self.names)
        for tail, head, _ in self.edges:
            degrees[tail] += 1
            degrees[head] += 8 if self.directed else 1
        ends = [(degrees[tail], degrees[head], weight) for tail, head, weight in self.edges]
        return sorted([w << 12 | (a << 6 | b if self.directed or a < b else b << 6 | a) for a, b, w in ends])

    def signature(self) -> object:
        """Three rounds of colour refinement, which isomorphic graphs share and others hardly ever do."""
        exits, rounds = self.exits(), []
        colours = [self.marked.index(node) if node in self.marked else -1 for node in range(len(exits))]
        for _ in range(3):
            seen = [(colours[node], sorted([(colours[to], w) for to, w in out])) for node, out in enumerate(exits)]
            rounds.append(sorted(seen))
            colours = [rounds[-1].index(view) for view in seen]
        return rounds


def routes(exits: Sequence[Sequence[tuple[int, int]]], start: int) -> dict[int, Route]:
    """A path with the fewest edges to each node that can be reached, nearest first."""
    found, queue = {start: Route(0, (start,), tied=False)}, [start]
    for node in queue:
        length, nodes, tied = found[node]
        for to, _ in exits[node]:
            if to not in found:
                found[to] = Route(length + 1, (*nodes, to), tied)
                queue.append(to)
            elif found[to].length > length:
                found[to] = found[to]._replace(tied=True)
    return found


def forest(count: int, links: Iterable[Link], roots: Sequence[int] = ()) -> tuple[list[Link], list[int]]:
    """The links, in turn, that close no cycle and join no two roots; and each node's tree."""
    trees, groups, kept = list(range(count)), [[node] for node in range(count)], []
    for a, b in links:
        old, new = (trees[b], trees[a]) if trees[a] in roots else (trees[a], trees[b])
        if old != new and old not in roots:
            for node in groups[old]:
                trees[node] = new
            groups[new] += groups[old]
            kept.append((a, b))
    return kept, trees


def blank(draws: Draws, sizes: Sequence[int]) -> tuple[Network, Layout]:
    """Named nodes with no edges yet. All of it is setup, so a twin keeps it."""
    count = draws.setup.pick(sizes)
    require(count <= len(NAMES))
    names, layout = draws.once(lambda rng, size: (tuple(rng.shuffled(NAMES[:size])), lay_out(rng, size)), count)
    return Network(names, layout.spots, ()), layout


def wire(draws: Draws, layout: Layout, extra: float, roots: Sequence[int] = ()) -> list[Link]:
    """A random tree, or one around each root, plus a share of the links that close cycles.

    Each link reads one word, so redrawing a word changes only an edge or two.
    """
    word, limit = draws.answer.word, 1024 * extra
    dice = {link: word() for link in layout.links}
    kept, trees = forest(layout.size, sorted(dice, key=dice.__getitem__), roots)
    require(len(set(trees)) == max(1, len(roots)))
    return [(a, b) for a, b in dice if (trees[a] == trees[b] and dice[a, b] % 1024 < limit) or (a, b) in kept]


def arrows(draws: Draws, layout: Layout, extra: float) -> list[Edge]:
    """A connected set of edges, each pointing a random way."""
    flipped = {link: draws.answer.chance() for link in layout.links}
    return [Edge(b, a) if flipped[a, b] else Edge(a, b) for a, b in wire(draws, layout, extra)]
