"""Stacks of cubes on a board, seen from above, in front and to the right."""

from collections.abc import Collection
from itertools import product
from math import ceil
from typing import TypeVar

from trace_tasks_core import Levels, Scene, Task
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, Point, legible, mix
from trace_tasks_core.draw.hatching import hatch

from .blocks import PAINTS, TOYS, Blocks
from .blocks import cube_colour as cube_colour
from .blocks import edge_colour as edge_colour
from .cameras import CAMERAS, CameraName
from .stacks import SPOTS, Square, Stack, clear_spot, height_at, rows_told, square_told, top_name

CUBE_STACKS = Scene(
    "three_d",
    "cube_stacks",
    {"material": tuple(PAINTS), "finish": ("matte", "bold_edges", "paneled"), "board": ("plain", "checkered")},
    higher_axes={"material": tuple(TOYS), "finish": ("matte", "beveled", "linking")},
    textbook=True,
)
BOARDS = Levels(
    width=(3, 3, 4, 4, 5, 6, 6, 7, 7, 8), depth=(3, 3, 3, 4, 5, 5, 6, 6, 7, 7), high_camera=(False,) * 5 + (True,) * 5
)

FACES = (
    ((1, 0), -0.36, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1))),
    ((0, 1), -0.12, ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1))),
    ((0, 0), 0.4, ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1))),
)
"""The right, front and top faces: the square whose cubes can cover each, its light, and its corners."""

# In units: an upright box that lies well inside a cube's top.
_TOP_WIDTH, _TOP_HEIGHT = 5, 3.6
_LARGEST_UNIT = 19
_THICKNESS = 0.16
_SMALL_CANVASES = ((672, 672), (896, 672), (672, 896))
_MIDDLING_CANVASES = ((896, 896), (672, 896), (896, 1120))
_LARGE_CANVASES = ((1120, 1120), (896, 1120), (1120, 1344))

State = TypeVar("State")


class StacksTask(Task[State]):
    scene = CUBE_STACKS
    edition = 2


def stack_in_words(stack: Stack, marked: Collection[Square] = ()) -> str:
    """The heights of a stack, and which of its columns are marked."""
    heights = f"From the back row to the front, each from left to right, the columns' heights are {rows_told(stack)}."
    if not marked:
        return heights
    return f"{heights} Marked with a dot: {'; '.join(square_told(x, y) for x, y in marked)}."


class Stage:
    """A board somewhere in a room, with `headroom` cubes of space over its far corner. Corners are whole pixels."""

    def __init__(
        self, canvas: Canvas, look: Look, room: Box, stack: Stack, headroom: float, fill: float = 1,
        camera: CameraName = "low",
    ) -> None:  # fmt: skip
        self.canvas, self.look, self.stack, self.camera = canvas, look, stack, camera
        self.width, self.depth = len(stack[0]), len(stack)
        across, forward, up = CAMERAS[camera]
        rise = ceil(-up[1] * headroom)
        wide = across[0] * self.width - forward[0] * self.depth
        high = across[1] * self.width + forward[1] * self.depth + rise + 2
        self.unit = int(min(room.width / wide, room.height / high, _LARGEST_UNIT) * fill)
        self.box = look.somewhere(room, wide * self.unit, high * self.unit)
        self.origin = self.box.x0 - forward[0] * self.depth * self.unit, self.box.y0 + rise * self.unit

    def pixel(self, x: float, y: float, z: float) -> Point:
        """Where a point in space is, with x to the right, y to the front and z up."""
        across, forward, up = CAMERAS[self.camera]
        right, down = x * across[0] + y * forward[0], x * across[1] + y * forward[1] + z * up[1]
        return self.origin[0] + right * self.unit, self.origin[1] + down * self.unit

    def draw(self, painted: Collection[Square] = (), mixed: bool = False) -> None:
        """Paint from the back to the front, and place a visible spot of each column's top."""
        self._board()
        blocks = Blocks(self.canvas, self.look, self.unit, mixed)
        for y, x in product(range(self.depth), range(self.width)):
            if not (height := self.stack[y][x]):
                continue
            if self.canvas.paints:
                self._column(blocks, x, y, (x, y) in painted)
            u, v = clear_spot(self.stack, x, y, self.camera)
            size = (_TOP_WIDTH * self.unit, _TOP_HEIGHT * self.unit) if (u, v) == SPOTS[0] else None
            self.canvas.place(top_name(x, y), self.pixel(x + u, y + v, height), size=size)
            if (x, y) in painted:
                center = self.pixel(x + 0.5, y + 0.5, height)
                self.canvas.disc(center, 2 * self.unit, WHITE, BLACK, 3, radius_y=1.5 * self.unit, needed=True)

    def _column(self, blocks: Blocks, x: int, y: int, marked: bool) -> None:
        height, rng = self.stack[y][x], self.look.layout.fork(top_name(x, y))
        cubes = [rng.word() for _ in range(height)]
        for (dx, dy), light, corners in FACES:
            covered = height_at(self.stack, x + dx, y + dy) if dx or dy else height - 1
            for z in range(covered, height):
                blocks.paint([self.pixel(x + u, y + v, z + w) for u, v, w in corners], light, cubes[z], marked)

    def _board(self) -> None:
        canvas, theme, width, depth = self.canvas, self.look.theme, self.width, self.depth
        surface, dark = (mix(theme.panel, theme.ink, share) for share in (0.06, 0.14))
        ruling = legible(theme.line, theme.page, theme.panel, surface, dark, ratio=3.2)
        rim = [(width, 0), (width, depth), (0, depth)]
        side = [self.pixel(x, y, 0) for x, y in rim] + [self.pixel(x, y, -_THICKNESS) for x, y in rim[::-1]]
        canvas.polygon(side, ruling, needed=True)
        for y, x in product(range(depth), range(width)):
            if not self.stack[y][x]:
                square = [self.pixel(x + u, y + v, 0) for u, v, _ in FACES[2][2]]
                canvas.polygon(square, dark if self.look["board"] == "checkered" and (x + y) % 2 else surface, ruling)
                if theme.textbook:  # or it would look like the top of a cube
                    hatch(canvas, square, "dotted", ruling)


def draw_alone(
    stack: Stack, tallest: int, look: Look, painted: Collection[Square] = (), camera: CameraName = "low"
) -> Canvas:
    """One stack that fills the picture."""
    rng, depth = look.layout, len(stack)
    sizes = _SMALL_CANVASES if depth < 4 else _MIDDLING_CANVASES if depth < 6 else _LARGE_CANVASES
    canvas = look.canvas(*rng.pick(sizes))
    wall, _ = canvas.box.cut_top(canvas.height * rng.uniform(0.15, 0.3))
    if not look.theme.textbook:
        canvas.rect(wall, look.theme.tint(look.theme.accent))
    Stage(canvas, look, canvas.box.inset(20), stack, tallest, rng.uniform(0.88, 1), camera).draw(painted, mixed=True)
    return canvas
