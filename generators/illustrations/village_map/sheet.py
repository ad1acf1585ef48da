"""The larger land of levels 6 to 10: a bent lattice that carries either a winding river or a tangle of footpaths."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import Any

import numpy as np

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import sin
from trace_tasks_core.draw.grid_cells import spaced

from .terrain import EDGE, STEPS, Node, Spot, stepped

SHEET_SIDE = 1120

_MARGIN = 30
_SWAY = 19
_DEGREES_A_PIXEL = 0.8
_ROUNDINGS = 3
_SIDESTEP = 0.12  # how often a loop of the river stops growing, and an older stretch starts one
_TILES = ((0, 1, 2, 3), (0, 1, 2, 3), (1, 0, 3, 2), (3, 2, 1, 0))
"""The heading that each heading leaves a node with: a crossing, twice as often as either pair of bends."""


@dataclass(frozen=True)
class Sheet:
    """`river` holds the corners of the river, and `far` the plots to the right of it or below it, in pixels.

    Each of `paths` lists the nodes from one junction to the next.
    """

    cells: int
    phases: tuple[int, ...]
    upright: bool = False
    river: tuple[Spot, ...] = ()
    plots: tuple[Spot, ...] = ()
    far: tuple[Spot, ...] = ()
    paths: tuple[tuple[Node, ...], ...] = ()

    def junction(self, node: tuple[float, float]) -> Spot:
        """Where a point of the lattice lies on the map."""
        x, y = (_MARGIN + at * (SHEET_SIDE - 2 * _MARGIN) / self.cells for at in node)
        x += _SWAY * sin(_DEGREES_A_PIXEL * y + self.phases[0])
        y += _SWAY * sin(_DEGREES_A_PIXEL * x + self.phases[1])
        return round(x), round(y)

    def junctions(self) -> list[Node]:
        """The nodes where paths meet, column by column."""
        return sorted({end for path in self.paths for end in (path[0], path[-1])})

    def beyond(self, spot: Spot) -> bool:
        """Whether a plot is on the bank that holds the right or the lower edge of the map."""
        return spot in self.far

    @cached_property
    def exits(self) -> dict[tuple[Node, Node], tuple[Node, ...]]:
        """Each path in both directions, by its first two nodes."""
        return {(way[0], way[1]): way for path in self.paths for way in (path, path[::-1])}

    @cached_property
    def course(self) -> Any:
        """The middle of the river, as it is drawn."""
        return rounded(self.river)

    def crossings(self, spot: Spot, beyond: bool) -> int:
        """How often the river cuts the straight line from a plot to the edge of the far bank, or of the near one."""
        across = int(not self.upright)
        before = self.course[:, 1 - across] < spot[1 - across]
        cuts = self.course[:-1, across][before[:-1] != before[1:]]
        return int(((cuts > spot[across]) == beyond).sum())


def way_on(sheet: Sheet | None, junction: Node, facing: int) -> tuple[Node, ...]:
    """The nodes from a junction to the next on a heading: a sheet's path, or else one stretch of a lane."""
    first = junction, stepped(junction, facing)
    return sheet.exits[first] if sheet else first


def rounded(corners: tuple[Spot, ...]) -> Any:
    """The points of a smooth curve between the same ends, by Chaikin's corner cutting, which is exact in binary."""
    points = np.array(corners, np.float64)
    for _ in range(_ROUNDINGS):
        cuts = np.stack((3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]), axis=1) / 4
        points = np.concatenate((points[:1], cuts.reshape(-1, 2), points[-1:]))
    return points


def meandered(rng: Stream, bare: Sheet) -> Sheet:
    """With a river that starts straight, and then pushes loops out cell by cell until it has no room for more."""
    cells, upright = bare.cells, rng.chance()
    row = cells // 2 + rng.integer(-1, 1)
    line = [(column, row) for column in range(cells + 1)]
    downstream = dict(pairwise(line))
    free = set(product(range(1, cells), repeat=2)) - set(line)
    squares = list(product(range(cells), repeat=2))
    far = {square for square in squares if square[1] >= row}
    growing = rng.shuffled(line[:-1])
    while growing:
        a = growing.pop(rng.below(len(growing)) if rng.chance(_SIDESTEP) else -1)
        b = downstream[a]
        sides = [(stepped(a, side), stepped(b, side)) for side in range(4)]
        if loops := [loop for loop in sides if free.issuperset(loop)]:
            c, d = rng.pick(loops)
            downstream |= {a: c, c: d, d: b}
            free -= {c, d}
            far ^= {min(a, b, c, d)}
            growing += rng.shuffled((a, c, d))

    def pixel(along: float, across: float) -> Spot:
        return bare.junction((across, along) if upright else (along, across))

    nodes = line[:1]
    while nodes[-1] in downstream:
        nodes.append(downstream[nodes[-1]])
    river = [pixel(*node) for node in nodes]
    for end, under_frame in ((0, EDGE - 5), (-1, SHEET_SIDE - EDGE + 5)):
        river[end] = (river[end][0], under_frame) if upright else (under_frame, river[end][1])
    # A plot beside the edge of the map would show its bank at a glance.
    plots = {(x, y): pixel(x + 0.5, y + 0.5) for x, y in squares if 0 < x < cells - 1 and 0 < y < cells - 1}
    far_plots = tuple(plot for square, plot in plots.items() if square in far)
    return replace(bare, upright=upright, river=tuple(river), plots=tuple(plots.values()), far=far_plots)


def woven(rng: Stream, bare: Sheet, count: int) -> Sheet:
    """With `count` junctions of four paths, which cross or bend at every other node. `cells` must be odd."""
    lanes = range(2, bare.cells - 1)
    inner = list(product(lanes, lanes))
    tiles = {node: rng.pick(_TILES) for node in inner}
    junctions = spaced(rng.deal(inner), count, gap=2)
    require(len(junctions) == count)
    paths, arrivals = [], set()
    for start, facing in product(junctions, range(4)):
        if (start, stepped(start, facing)) in arrivals:
            continue
        path = [start]
        while len(path) == 1 or path[-1] not in junctions:
            x, y = ahead = stepped(path[-1], facing)
            if ahead not in tiles:  # at the rim, neighbouring lanes are joined in pairs
                beside = (x, y ^ 1) if STEPS[facing][0] else (x ^ 1, y)
                path += [ahead, beside]
                facing = (facing + 2) % 4
                ahead = stepped(beside, facing)
            path.append(ahead)
            facing = tiles[ahead][facing]
        arrivals.add((path[-1], path[-2]))
        paths.append(tuple(path))
    plots = tuple(bare.junction((x + 0.5, y + 0.5)) for x, y in product(range(1, bare.cells - 1), repeat=2))
    return replace(bare, plots=plots, paths=tuple(paths))
