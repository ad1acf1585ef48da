"""The land: lanes, a river and building plots, laid out in strips that cannot collide and then gently bent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import Point, sin

Spot = tuple[int, int]
Node = tuple[int, int]
"""A column and a row of lanes. The first and the last of each are the map's edges."""
Road = tuple[Node, Node]

SIDE = 896
EDGE = 16
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""The four headings, clockwise from up."""

_INNER = 32
_STRIPS = {"lane": 40, "river": 136}
_LEAST_PLOT = 78
_JITTER = 6
_BEND = 16
_MEANDER = 22


@dataclass(frozen=True)
class Terrain:
    """`columns`, `rows` and `river` are unbent positions; `plots` and `fields` are pixels of the map."""

    columns: tuple[int, ...]
    rows: tuple[int, ...]
    upright: bool
    river: int
    phases: tuple[int, ...]
    roads: tuple[Road, ...] = ()
    plots: tuple[Spot, ...] = ()
    fields: tuple[Spot, ...] = ()

    def bent(self, x: float, y: float) -> Point:
        """Where an unbent position lies on the map. The map's edges stay straight."""
        across, down = (_BEND * min(1, (at - EDGE) / 50, (SIDE - EDGE - at) / 50) for at in (x, y))
        u = x + across * sin(0.55 * y + 0.25 * x + self.phases[0])
        v = y + down * sin(0.55 * x - 0.25 * y + self.phases[1])
        return u, v

    def junction(self, node: Node) -> Point:
        """Where two lanes meet."""
        return self.bent(self.columns[node[0]], self.rows[node[1]])

    def junctions(self) -> list[Node]:
        """The nodes that are not on an edge."""
        return list(product(range(1, len(self.columns) - 1), range(1, len(self.rows) - 1)))

    def stream(self, down: float, aside: float = 0) -> Point:
        """The point this far down the river, and this far to the right of or below its middle."""
        across = self.river + aside + _MEANDER * sin(0.85 * down + self.phases[2])
        return self.bent(across, down) if self.upright else self.bent(down, across)

    def beyond(self, spot: Spot) -> bool:
        """Whether a plot lies to the right of the river, or below it. The river keeps to its own strip."""
        return spot[0 if self.upright else 1] > self.river

    def bridged(self, road: Road) -> bool:
        """Whether the road crosses the river."""
        axis, lanes = (0, self.columns) if self.upright else (1, self.rows)
        return lanes[road[0][axis]] < self.river < lanes[road[1][axis]]


def stepped(node: Node, facing: int) -> Node:
    """The next node on a heading."""
    return node[0] + STEPS[facing][0], node[1] + STEPS[facing][1]


def arrival(way: Sequence[Node]) -> int:
    """The heading on which a run of neighbouring nodes ends."""
    (u, v), (x, y) = way[-2:]
    return STEPS.index((x - u, y - v))


def _strips(rng: Stream, lanes: int, river: bool) -> dict[str, list[int]]:
    """The middles of the lanes, the plots and the river along one axis. Plots lie between any two of the others."""
    dividers = rng.shuffled(["lane"] * lanes + ["river"] * river)
    spare = SIDE - 2 * _INNER - sum(_STRIPS[kind] for kind in dividers)
    plots, runs = spare // _LEAST_PLOT, [1] * (len(dividers) + 1)
    for run in rng.sample([*range(len(runs))] * 2, plots - len(runs)):
        runs[run] += 1
    middles: dict[str, list[int]] = {"lane": [], "plot": [], "river": []}
    position = _INNER
    strips = ["plot"] * runs[0]
    for divider, run in zip(dividers, runs[1:], strict=True):
        strips += [divider] + ["plot"] * run
    for kind in strips:
        width = _STRIPS.get(kind, spare // plots)
        middles[kind].append(position + width // 2)
        position += width
    require(all(2 <= sum(plot < water for plot in middles["plot"]) <= plots - 2 for water in middles["river"]))
    return middles


def survey(rng: Stream, columns: int, rows: int) -> Terrain:
    """Land with this many lanes each way, all of them whole."""
    upright = rng.chance()
    xs, ys = _strips(rng, columns, upright), _strips(rng, rows, not upright)
    phases = tuple(rng.below(360) for _ in range(3))
    edges = ((EDGE, *strips["lane"], SIDE - EDGE) for strips in (xs, ys))
    land = Terrain(next(edges), next(edges), upright, (xs["river"] + ys["river"])[0], phases)
    plots = []
    for y, x in product(ys["plot"], xs["plot"]):
        (u, v), (du, dv) = land.bent(x, y), divmod(rng.below((2 * _JITTER + 1) ** 2), 2 * _JITTER + 1)
        plots.append((round(u) + du - _JITTER, round(v) + dv - _JITTER))
    first = rng.sample(range(len(plots) - 1), 2)
    fields = tuple(plots[at] for at in sorted({*first, first[0] + 1}))
    free = tuple(plot for plot in plots if plot not in fields)
    return replace(land, roads=tuple(_lattice(columns, rows)), plots=free, fields=fields)


def _lattice(columns: int, rows: int) -> Iterator[Road]:
    for column, row in product(range(columns + 1), range(rows + 1)):
        if row:
            yield (column, row), (column + 1, row)
        if column:
            yield (column, row), (column, row + 1)


def thinned(rng: Stream, land: Terrain, least: int, keep: Sequence[Road] = ()) -> Terrain:
    """The land with fewer roads. Each junction keeps `least` of them, and the river keeps a bridge."""
    degrees, inner = Counter(node for road in land.roads for node in road), land.junctions()
    dice = {road: rng.below(1000) for road in land.roads}
    keep, gone = [*keep, max(filter(land.bridged, dice), key=dice.__getitem__)], []
    for road in sorted(dice, key=dice.__getitem__):
        if dice[road] < 450 and road not in keep and all(degrees[node] > least or node not in inner for node in road):
            degrees.subtract(road)
            gone.append(road)
    return replace(land, roads=tuple(road for road in land.roads if road not in gone))
