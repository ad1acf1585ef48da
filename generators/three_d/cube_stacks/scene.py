"""Stacks of cubes on a board, seen from above and a little to the right."""

from collections.abc import Collection
from itertools import product
from math import ceil

from trace_tasks_core import Scene
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, Point, legible, mix, rgb

from .stacks import ACROSS, FORWARD, SPOTS, UP, Stack, clear_spot, top_name

# In units: an upright box that lies well inside a cube's top.
_TOP_WIDTH, _TOP_HEIGHT = 5, 3.6
# The cubes' color, and the clearly darker one of painted columns.
_MATERIALS = {
    "wood": ("#e6b877", "#2f62d9"),
    "sky": ("#8fc3f5", "#cf3434"),
    "mint": ("#8fdcb4", "#8a3fd1"),
    "coral": ("#f7a58f", "#16797f"),
    "lemon": ("#f2d95c", "#c42f6c"),
    "lavender": ("#c3b1f2", "#1d7f45"),
    "concrete": ("#c9ccd2", "#d04a12"),
}
CUBE_STACKS = Scene(
    "three_d",
    "cube_stacks",
    {
        "material": tuple(_MATERIALS),
        "finish": ("matte", "bold_edges", "paneled"),
        "board": ("plain", "checkered"),
    },
)

_THICKNESS = 0.16
_FACES = (
    ((1, 0), -0.36, ((1, 0, 0), (1, 1, 0), (1, 1, 1), (1, 0, 1))),
    ((0, 1), -0.12, ((0, 1, 0), (1, 1, 0), (1, 1, 1), (0, 1, 1))),
    ((0, 0), 0.4, ((0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1))),
)
"""The right, front and top faces: the square whose cubes can cover each, its light, and its corners."""


def cube_colour(look: Look, painted: bool = False) -> Colour:
    return rgb(_MATERIALS[look["material"]][painted])


def edge_colour(look: Look) -> Colour:
    return mix(cube_colour(look), BLACK, 0.9 if look["finish"] == "bold_edges" else 0.8)


def _lit(colour: Colour, light: float) -> Colour:
    return mix(colour, WHITE if light > 0 else BLACK, abs(light))


class Stage:
    """A board somewhere in a room, with `headroom` cubes of space over its far corner. Corners are whole pixels."""

    def __init__(self, canvas: Canvas, look: Look, room: Box, stack: Stack, headroom: float, fill: float = 1) -> None:
        self.canvas, self.look, self.stack = canvas, look, stack
        self.width, self.depth = len(stack[0]), len(stack)
        rise = ceil(-UP[1] * headroom)
        across = ACROSS[0] * self.width - FORWARD[0] * self.depth
        down = ACROSS[1] * self.width + FORWARD[1] * self.depth + rise + 2
        self.unit = int(min(room.width / across, room.height / down, 19) * fill)
        self.box = look.somewhere(room, across * self.unit, down * self.unit)
        self.origin = self.box.x0 - FORWARD[0] * self.depth * self.unit, self.box.y0 + rise * self.unit

    def pixel(self, x: float, y: float, z: float) -> Point:
        """Where a point in space is, with x to the right, y to the front and z up."""
        across = x * ACROSS[0] + y * FORWARD[0] + z * UP[0]
        down = x * ACROSS[1] + y * FORWARD[1] + z * UP[1]
        return self.origin[0] + across * self.unit, self.origin[1] + down * self.unit

    def draw(self, painted: Collection[tuple[int, int]] = ()) -> None:
        """Paint from the back to the front, and place a visible spot of each column's top."""
        self._board()
        stack = self.stack
        for y, x in product(range(self.depth), range(self.width)):
            height, colour = stack[y][x], cube_colour(self.look, (x, y) in painted)
            for (dx, dy), light, corners in _FACES:
                hidden = stack[y + dy][x + dx] if x + dx < self.width and y + dy < self.depth else 0
                for z in range(hidden if dx or dy else max(0, height - 1), height):
                    self._face([self.pixel(x + u, y + v, z + w) for u, v, w in corners], _lit(colour, light))
            if height:
                u, v = clear_spot(stack, x, y)
                size = (_TOP_WIDTH * self.unit, _TOP_HEIGHT * self.unit) if (u, v) == SPOTS[0] else None
                self.canvas.place(top_name(x, y), self.pixel(x + u, y + v, height), size=size)
            if (x, y) in painted:
                center = self.pixel(x + 0.5, y + 0.5, height)
                self.canvas.disc(center, 2 * self.unit, WHITE, BLACK, 3, radius_y=1.5 * self.unit, needed=True)

    def _face(self, corners: list[Point], colour: Colour) -> None:
        finish = self.look["finish"]
        width = (2 if self.unit < 10 else 2.5) + (finish == "bold_edges")
        self.canvas.polygon(corners, colour, edge_colour(self.look), width)
        if finish == "paneled":
            x, y = Box.around(corners).center
            self.canvas.polygon([(x + (u - x) * 0.75, y + (v - y) * 0.75) for u, v in corners], _lit(colour, 0.16))

    def _board(self) -> None:
        canvas, theme, width, depth = self.canvas, self.look.theme, self.width, self.depth
        surface, dark = (mix(theme.panel, theme.ink, share) for share in (0.06, 0.14))
        ruling = legible(theme.line, theme.page, theme.panel, surface, dark, ratio=3.2)
        rim = [(width, 0), (width, depth), (0, depth)]
        side = [self.pixel(x, y, 0) for x, y in rim] + [self.pixel(x, y, -_THICKNESS) for x, y in rim[::-1]]
        canvas.polygon(side, ruling, needed=True)
        for y, x in product(range(depth), range(width)):
            if not self.stack[y][x]:
                fill = dark if self.look["board"] == "checkered" and (x + y) % 2 else surface
                canvas.polygon([self.pixel(x + u, y + v, 0) for u, v, _ in _FACES[2][2]], fill, ruling)


def draw_alone(stack: Stack, tallest: int, look: Look, painted: Collection[tuple[int, int]] = ()) -> Canvas:
    """One stack that fills the picture."""
    rng = look.layout
    sizes = ((672, 672), (896, 672), (672, 896)) if len(stack) < 4 else ((896, 896), (672, 896), (896, 1120))
    canvas = look.canvas(*rng.pick(sizes))
    canvas.rect(canvas.box.cut_top(canvas.height * rng.uniform(0.15, 0.3))[0], look.theme.tint(look.theme.accent))
    Stage(canvas, look, canvas.box.inset(20), stack, tallest, rng.uniform(0.88, 1)).draw(painted)
    return canvas
