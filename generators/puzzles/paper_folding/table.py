"""The table and the paper on it: their colours, and one view of the folded sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from trace_tasks_core import Stream
from trace_tasks_core.draw import (
    BLACK,
    WHITE,
    Box,
    Canvas,
    Colour,
    Point,
    Segment,
    along,
    bearing,
    mix,
    on,
    rgb,
    rotated,
    shapes,
)
from trace_tasks_core.draw.stamps import BLOCK, Stamp, cached

from .facets import crease, flap_middle, showing
from .folds import WAY_NAMES, Folds, Node, Square
from .holes import Hole
from .ripples import Glass

INK = rgb("#17151f")
DOT = rgb("#d90429")

SURFACES = {
    "cutting_mat": ("#1f6b54", "#1d5c8c", "#33404a"),
    "wood": ("#7d5234", "#5c3d2b", "#8a5c38"),
    "slate": ("#2c3138", "#27343f", "#382f3d"),
    "felt": ("#6e2437", "#27426e", "#3d5236"),
    "terrazzo": ("#eae3d9", "#dfe5e6", "#ece0de"),
}
PAPERS = {
    "kami": (("#ff8a7a", "#fffdf8"), ("#6fbdf5", "#fffdf8"), ("#62cf9a", "#fffdf8"), ("#ffb340", "#fffdf8")),
    "duo": (("#ffd95e", "#6cc5e8"), ("#ff9ec2", "#c9f2a8"), ("#b9a2f7", "#ffe9a6"), ("#5fd4c8", "#ffd3b8")),
    "kraft": (("#d6a972", "#fbf3e0"), ("#c9a27c", "#dff3ee")),
    "washi": (("#f2a7b3", "#fff6e6"), ("#93b8e6", "#fff6e6"), ("#a9c987", "#fff6e6")),
}
"""Each paper's front and back. All are light, so that ink shows on them."""

_SHORTEST_LEAP = 1.6
_ARROW_HEAD = ((0, -6), (7, 11), (0, 8), (-7, 11))
_SHADOW = (2, 3, 0.26)
"""A copy of a flap's edge: its shift, and how dark it is."""
_DASH = 9
_NUMBER_WIDTH, _NUMBER_OFFSET = 27, 17


class Stock(NamedTuple):
    """The colours of one picture."""

    surface: str
    ground: Colour
    front: Colour
    back: Colour

    @classmethod
    def drawn(cls, rng: Stream, surface: str, paper: str) -> "Stock":
        front, back = rng.shuffled(rng.pick(PAPERS[paper]))
        return cls(surface, rgb(rng.pick(SURFACES[surface])), rgb(front), rgb(back))


@cache
def _scaled(share: float) -> list[int]:
    return [int(level * share) for level in range(256)]


@cached
def _faint(stamp: Stamp, share: float) -> Stamp:
    """A stamp that lets what is behind it show through."""
    if stamp.mask is not None:
        return Stamp(stamp.left, stamp.top, stamp.width, stamp.height, stamp.mask.point(_scaled(share)))
    solid = (stamp.blocks[:, None] + np.arange(BLOCK)).ravel()
    alphas = np.concatenate((stamp.alphas, np.full(len(solid), 256))) * share
    offsets = np.concatenate((stamp.offsets, solid))
    return Stamp(stamp.left, stamp.top, stamp.width, stamp.height, offsets=offsets, alphas=alphas.astype(np.uint16))


def draw_surface(canvas: Canvas, rng: Stream, stock: Stock, room: Box) -> None:
    """The grain or the flecks of the table in a panel."""
    light, dark = mix(stock.ground, WHITE, 0.07), mix(stock.ground, BLACK, 0.12)
    if stock.surface == "wood":
        for y in range(int(room.y0) + 4, int(room.y1) - 6, 7):
            start, end = room.x0 + room.width * rng.uniform(0, 0.4), room.x1 - room.width * rng.uniform(0, 0.4)
            canvas.rect(Box(start, y, end, y + rng.integer(1, 4)), rng.pick((light, dark)))
    elif stock.surface == "terrazzo":
        chips = (dark, mix(stock.ground, rgb("#c9764f"), 0.22), mix(stock.ground, WHITE, 0.6))
        for _ in range(60):
            across, down = room.inset(8).point(rng.uniform(), rng.uniform())
            canvas.disc((round(across), round(down)), rng.integer(2, 6), rng.pick(chips), radius_y=rng.integer(2, 4))
    elif stock.surface == "felt":
        canvas.rect(room.inset(-2), None, mix(stock.ground, WHITE, 0.2), 2, radius=8)
    elif stock.surface == "cutting_mat":
        for x in range(int(room.x0) + 4, int(room.x1), 10):
            canvas.line((x, room.y1 + 4), (x, room.y1 - 2), mix(stock.ground, WHITE, 0.4), 1)


@lru_cache(maxsize=256)
def _ruling(size: int, cell: int, glass: Glass) -> tuple[Segment, ...]:
    """The frame's grid around its middle, in pixels."""
    side = 2 * size
    lines: list[Segment] = []
    for at in range(0, side + 1, 2):
        for ends in ([(at, 0), (at, side)], [(0, at), (side, at)]):
            lines += pairwise(rotated((glass.seen(point, side) for point in glass.path(ends)), 0, scale=cell / 2))
    return tuple(lines)


@cached
def _grid(size: int, cell: int, glass: Glass, share: float) -> Stamp:
    return _faint(shapes.pattern(_ruling(size, cell, glass), 1.5, False), share)


@dataclass(frozen=True)
class View:
    """The frame in one panel, `cell` pixels a square on average."""

    canvas: Canvas
    stock: Stock
    size: int
    center: tuple[int, int]
    cell: int
    glass: Glass

    @property
    def narrowest(self) -> float:
        """The side of the smallest square. Every mark is drawn to fit it."""
        return self.cell * (1 - self.glass.strength / 100)

    def points(self, nodes: Iterable[Point]) -> list[Point]:
        return rotated((self.glass.seen(node, 2 * self.size) for node in nodes), 0, self.center, self.cell / 2)

    def path(self, *corners: Node) -> list[Point]:
        return self.points(self.glass.path(list(corners)))

    def spot(self, square: Square) -> Point:
        x, y = self.points([(2 * square[0] - 1, 2 * square[1] - 1)])[0]
        return round(x), round(y)

    def place(self, name: str, square: Square) -> None:
        """Its rivals are the squares around it, wherever the glass shows them."""
        size, (column, row) = self.narrowest * 0.8, square
        around = ((column + across, row + down) for across, down in WAY_NAMES)
        self.canvas.place(name, self.spot(square), size=size, rivals=[Box.at(self.spot(at), size) for at in around])

    def paper(self, folds: Folds) -> None:
        """The sheet after these folds, on the frame's grid, which is ruled on the paper too."""
        canvas, stock = self.canvas, self.stock
        if not canvas.paints:
            return
        if folds and on(stock.ground) == WHITE:
            canvas.paint(_grid(self.size, self.cell, self.glass, 0.9), *self.center, WHITE)
        across, down, share = _SHADOW
        for facet in showing(self.size, folds):
            outline = self.path(*facet.corners, facet.corners[0])
            edge, x, y = shapes.strokes(outline, 2, joined=True, round_ends=False)
            canvas.paint(_faint(edge, share), x + across, y + down, BLACK)
            canvas.paint(*shapes.polygon(outline), stock.back if facet.flipped else stock.front)
            canvas.paint(edge, x, y, mix(INK, stock.front, 0.16))
        canvas.paint(_grid(self.size, self.cell, self.glass, 0.32), *self.center, INK)
        canvas.mark(needed=False)

    def numbers(self) -> None:
        """The columns' numbers above the frame, and the rows' at its left. Narrow squares get every other one."""
        for number in range(1, self.size + 1, 1 if self.narrowest >= _NUMBER_WIDTH else 2):
            (x, top), (left, y) = self.points([(2 * number - 1, 0), (0, 2 * number - 1)])
            for at in ((x, top - _NUMBER_OFFSET), (left - _NUMBER_OFFSET, y)):
                self.canvas.text(str(number), at, 16, on(self.stock.ground), bold=True)

    def fold(self, folds: Folds) -> None:
        """The last fold's dashed crease, and an arrow that leaps over it from the middle of the flap."""
        canvas, fold = self.canvas, folds[-1]
        start, end = crease(self.size, folds, len(folds))
        squares = max(abs(end[0] - start[0]), abs(end[1] - start[1])) / 2
        dashes = max(2, round(squares * self.cell / _DASH / 2))
        stops = self.points(along(start, end, step / (2 * dashes - 1)) for step in range(2 * dashes))
        canvas.polyline(self.path(start, end), WHITE, 5)
        canvas.lines(list(zip(stops[::2], stops[1::2], strict=True)), INK, 3, round_ends=False, needed=True)
        tail = flap_middle(self.size, folds)
        (x, y), (across, down, _) = along(tail, fold.mirrored_node(tail)), fold
        reach = max(_SHORTEST_LEAP, abs(x - tail[0]), abs(y - tail[1]))
        inwards = 1 if down * (self.size - x) > across * (self.size - y) else -1
        path = []
        for step in range(-4, 5):
            ahead, bow = reach * step / 4, inwards * reach * 0.3 * (1 - step * step / 16)
            path.append((x + across * ahead + down * bow, y + down * ahead - across * bow))
        points = self.points(path)
        head = rotated(_ARROW_HEAD, bearing(points[-2], points[-1]), points[-1])
        canvas.polyline([*points, *head, head[0]], WHITE, 6)
        canvas.polyline(points, INK, 3)
        canvas.polygon(head, INK)

    def hole(self, hole: Hole) -> None:
        x, y = self.spot(hole.square)
        self.canvas.polygon(rotated(hole.outline(), 0, (x + 1, y + 1), self.narrowest), WHITE)
        outline = rotated(hole.outline(), 0, (x, y), self.narrowest)
        self.canvas.polygon(outline, mix(self.stock.ground, INK, 0.85), needed=True)

    def letter(self, letter: str, square: Square) -> None:
        radius = min(18, self.narrowest * 0.48)
        self.canvas.disc(self.spot(square), radius, WHITE, mix(INK, WHITE, 0.4), 1)
        self.canvas.text(letter, self.spot(square), max(15, 1.3 * radius), INK, bold=True)

    def dot(self, square: Square) -> None:
        self.canvas.disc(self.spot(square), self.narrowest * 0.4, WHITE)
        self.canvas.disc(self.spot(square), self.narrowest * 0.3, DOT, needed=True)

    def cut(self, start: Node, end: Node) -> Segment:
        """Returns its two ends."""
        path = self.path(start, end)
        self.canvas.polyline(path, WHITE, 6)
        self.canvas.polyline(path, DOT, 3.5, needed=True)
        return path[0], path[-1]
