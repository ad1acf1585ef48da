"""A grid whose rows and columns may slant and bend, as on a curled page. Cells are numbered row by row."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from ..seeding import Stream
from .canvas import Canvas
from .colours import Colour
from .geometry import Box, Point, Segment, along, cos, sin

_TILT_SHARE = 0.3
_SHORTEST_WAVE = 12
"""In cells. A shorter wave would look like a corner."""


def _slopes(rng: Stream, count: int, sway: float, sign: int) -> list[float]:
    """The slope at each of `count` cells along a line: a steady tilt, and a wave on top of it."""
    phase = rng.uniform(0, 360)
    wavelength = max(_SHORTEST_WAVE, count * rng.uniform(0.55, 0.85))
    waves = (sin(phase + 360 * cell / wavelength) for cell in range(count))
    angles = (sway * (sign * _TILT_SHARE + (1 - _TILT_SHARE) * wave) for wave in waves)
    return [sin(angle) / cos(angle) for angle in angles]


def _span(slopes: list[float]) -> float:
    heights = list(accumulate(slopes, initial=0.0))
    return max(heights) - min(heights)


def _shifts(slopes: list[float], pitch: int) -> tuple[int, ...]:
    """Even numbers of pixels, so that corners and centres lie on whole pixels and like shapes share a stamp."""
    shifts = list(accumulate((2 * round(slope * pitch / 2) for slope in slopes), initial=0))
    return tuple(shift - min(shifts) for shift in shifts)


@dataclass(frozen=True)
class Lattice:
    """Each line between rows is shifted to the right, and each between columns down, so cells are parallelograms.

    A cell's sides are numbered clockwise from the top.
    """

    origin: Point
    pitch: int
    rightward: tuple[int, ...]
    downward: tuple[int, ...]

    @classmethod
    def upright(cls, box: Box, columns: int, rows: int) -> "Lattice":
        """Square cells that fill a box."""
        return cls((box.x0, box.y0), int(box.width) // columns, (0,) * (rows + 1), (0,) * (columns + 1))

    @classmethod
    def swaying(cls, rng: Stream, room: Box, columns: int, rows: int, sway: float) -> "Lattice":
        """The largest that fits in the middle of a room, with lines up to `sway` degrees off level and upright."""
        sign = rng.pick((-1, 1))
        leans, dips = _slopes(rng, rows, sway, -sign), _slopes(rng, columns, sway, sign)
        pitch = int(min(room.width / (columns + _span(leans)), room.height / (rows + _span(dips)))) // 2 * 2
        rightward, downward = _shifts(leans, pitch), _shifts(dips, pitch)
        box = Box.at(room.center, columns * pitch + max(rightward), rows * pitch + max(downward)).snapped()
        return cls((box.x0, box.y0), pitch, rightward, downward)

    @property
    def columns(self) -> int:
        return len(self.downward) - 1

    @property
    def rows(self) -> int:
        return len(self.rightward) - 1

    @property
    def spacing(self) -> int:
        """The side of the largest squares round the centres that never overlap, as `canvas.place` needs it."""
        leans, dips = ([b - a for a, b in pairwise(shifts)] for shifts in (self.rightward, self.downward))
        return self.pitch - max(0, min(max(leans), max(dips)), -max(min(leans), min(dips)))

    def corner(self, column: int, row: int) -> Point:
        left, top = self.origin
        return left + column * self.pitch + self.rightward[row], top + row * self.pitch + self.downward[column]

    def corners(self, cell: int) -> list[Point]:
        """Clockwise from the top left."""
        y, x = divmod(cell, self.columns)
        return [self.corner(x, y), self.corner(x + 1, y), self.corner(x + 1, y + 1), self.corner(x, y + 1)]

    def side(self, cell: int, side: int) -> Segment:
        corners = self.corners(cell)
        return corners[side], corners[(side + 1) % 4]

    def centers(self) -> list[Point]:
        cells = ((x, y) for y in range(self.rows) for x in range(self.columns))
        return [along(self.corner(x, y), self.corner(x + 1, y + 1)) for x, y in cells]

    def edges(self) -> list[tuple[int, int, Segment]]:
        """Every side once, with a cell that has it. All but those at the bottom and the right are tops and lefts."""
        columns, rows = self.columns, self.rows
        points = [[self.corner(x, y) for x in range(columns + 1)] for y in range(rows + 1)]
        level = [
            (min(y, rows - 1) * columns + x, 0 if y < rows else 2, (points[y][x], points[y][x + 1]))
            for y in range(rows + 1)
            for x in range(columns)
        ]
        upright = [
            (y * columns + min(x, columns - 1), 3 if x < columns else 1, (points[y][x], points[y + 1][x]))
            for y in range(rows)
            for x in range(columns + 1)
        ]
        return level + upright

    def outline(self) -> list[Point]:
        """The corners round the outside, clockwise."""
        across, down = range(self.columns), range(self.rows)
        return [
            *(self.corner(x, 0) for x in across),
            *(self.corner(self.columns, y) for y in down),
            *(self.corner(x + 1, self.rows) for x in reversed(across)),
            *(self.corner(0, y + 1) for y in reversed(down)),
        ]


def trace_edges(
    canvas: Canvas, edges: list[Segment], colour: Colour, width: float, *, drop: int = 0, needed: bool = False
) -> None:
    """Lines between whole pixels, of which few differ in shape. `drop` moves them right and down, for a shadow.

    Only the first is checked for contrast, as the others lie partly on lines of the same colour.
    """
    for (x0, y0), (x1, y1) in edges:
        canvas.lines([((0, 0), (x1 - x0, y1 - y0))], colour, width, origin=(x0 + drop, y0 + drop), needed=needed)
        needed = False
