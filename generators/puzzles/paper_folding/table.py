"""The table and the paper on it: their colours, and one view of the folded sheet."""

from dataclasses import dataclass
from functools import cache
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
from .folds import Folds, Node, Square
from .holes import Hole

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
_SHADOW = ((3, 4, 0.13), (1, 2, 0.28))
"""Copies of a flap's edge: each one's shift, and how dark it is."""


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


@dataclass(frozen=True)
class View:
    """The frame in one panel, `cell` pixels a square and turned by `tilt` degrees."""

    canvas: Canvas
    stock: Stock
    size: int
    center: Point
    cell: int
    tilt: int

    def points(self, nodes: list[Point] | tuple[Node, ...]) -> list[Point]:
        return rotated(((x - self.size, y - self.size) for x, y in nodes), self.tilt, self.center, self.cell / 2)

    def spot(self, square: Square) -> Point:
        x, y = self.points([(2 * square[0] - 1, 2 * square[1] - 1)])[0]
        return round(x), round(y)

    def place(self, name: str, square: Square) -> None:
        self.canvas.place(name, self.spot(square), size=self.cell * 0.8, spacing=self.cell)

    def paper(self, folds: Folds) -> None:
        """The sheet after these folds, on the frame's grid, which is ruled on the paper too."""
        canvas, stock, side = self.canvas, self.stock, 2 * self.size
        if not canvas.paints:
            return
        ends = [end for at in range(0, side + 1, 2) for end in ((at, 0), (at, side), (0, at), (side, at))]
        grid, left, top = shapes.strokes(self.points(tuple(ends)), 1.25, joined=False, round_ends=False)
        if folds:
            frame = self.points(((0, 0), (side, 0), (side, side), (0, side)))
            canvas.paint(*shapes.polygon(frame), mix(stock.ground, BLACK, 0.08))
            ruling = on(stock.ground)
            canvas.paint(_faint(grid, 0.7 if ruling == WHITE else 0.12), left, top, ruling)
        for facet in showing(self.size, folds):
            corners = self.points(facet.corners)
            edge, x, y = shapes.strokes([*corners, corners[0]], 2, joined=True)
            for across, down, share in _SHADOW:
                canvas.paint(_faint(edge, share), x + across, y + down, BLACK)
            canvas.paint(*shapes.polygon(corners), stock.back if facet.flipped else stock.front)
            canvas.paint(edge, x, y, mix(INK, stock.front, 0.16))
        canvas.paint(_faint(grid, 0.32), left, top, INK)
        canvas.mark(needed=False)

    def numbers(self) -> None:
        """The columns' numbers above the frame, and the rows' at its left."""
        outside = -30 / self.cell
        for number in range(1, self.size + 1):
            for at in self.points([(2 * number - 1, outside), (outside, 2 * number - 1)]):
                self.canvas.text(str(number), at, 16, on(self.stock.ground), bold=True)

    def line(self, ends: tuple[Node, Node], overshoot: float) -> Segment:
        """A line between two nodes, longer at each end by some squares."""
        (x0, y0), (x1, y1) = ends
        extra = 2 * overshoot / max(abs(x1 - x0), abs(y1 - y0))
        start, end = self.points(ends)
        return along(start, end, -extra), along(start, end, 1 + extra)

    def fold(self, folds: Folds) -> None:
        """The last fold's dashed crease, and an arrow that leaps over it from the middle of the flap."""
        canvas, fold = self.canvas, folds[-1]
        start, end = self.line(crease(self.size, folds, len(folds)), 0.25)
        canvas.line(start, end, WHITE, 5)
        canvas.dashes([start, end], INK, 3, dash=9, needed=True)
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
        self.canvas.polygon(rotated(hole.outline(), self.tilt, (x + 1, y + 1), self.cell), WHITE)
        outline = rotated(hole.outline(), self.tilt, (x, y), self.cell)
        self.canvas.polygon(outline, mix(self.stock.ground, INK, 0.85), needed=True)

    def letter(self, letter: str, square: Square) -> None:
        radius = min(18, self.cell * 0.44)
        self.canvas.disc(self.spot(square), radius, WHITE, mix(INK, WHITE, 0.4), 1)
        self.canvas.text(letter, self.spot(square), max(16, 1.3 * radius), INK, bold=True)

    def dot(self, square: Square) -> None:
        self.canvas.disc(self.spot(square), self.cell * 0.4, WHITE)
        self.canvas.disc(self.spot(square), self.cell * 0.3, DOT, needed=True)

    def cut(self, ends: tuple[Node, Node]) -> Segment:
        start, end = self.line(ends, 0)
        self.canvas.line(start, end, WHITE, 8)
        self.canvas.line(start, end, DOT, 4.5, needed=True)
        return start, end
