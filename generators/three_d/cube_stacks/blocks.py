"""What the cubes are made of, and how one face of a cube is painted."""

from functools import cache
from itertools import pairwise

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, Point, Segment, legible, mix, polar, rgb, sin

# The cubes' color, and the clearly darker one of marked columns.
PAINTS = {
    "wood": ("#e6b877", "#2f62d9"),
    "sky": ("#8fc3f5", "#cf3434"),
    "mint": ("#8fdcb4", "#8a3fd1"),
    "coral": ("#f7a58f", "#16797f"),
    "lemon": ("#f2d95c", "#c42f6c"),
    "lavender": ("#c3b1f2", "#1d7f45"),
    "concrete": ("#c9ccd2", "#d04a12"),
}
TOYS = {
    "beech": ("#ecc999", "#b3362b"),
    "pine": ("#f3dca6", "#2a6fb8"),
    "oak": ("#dcae74", "#1d7a5a"),
    "yellow_plastic": ("#ffd42e", "#2456d6"),
    "green_plastic": ("#7fdc6a", "#b02a8f"),
    "assorted": ("#ffb054", "#4a5ae0"),
}
_WOODS = ("beech", "pine", "oak")
_ASSORTED = tuple(map(rgb, ("#ffb054", "#ffe14d", "#86dc78", "#86c8ff", "#ffa3b5", "#f0f0ea")))
_PRINTED = ("#ffffff", "#707070")
_WOOD_TONES = (0, 0.1, 0.2, -0.04)

_EDGE_CONTRAST = 3
_PANEL, _BEVEL, _SOCKET = 0.75, 0.82, 0.24
_GRAIN_LINES, _GRAIN_STEPS, _GRAIN_WAVE = 4, 6, 0.035


def cube_colour(look: Look, painted: bool = False) -> Colour:
    shades = _PRINTED if look.theme.textbook else (PAINTS | TOYS)[look["material"]]
    return rgb(shades[painted])


def edge_colour(look: Look) -> Colour:
    if look.theme.textbook:
        return BLACK
    return mix(cube_colour(look), BLACK, 0.9 if look["finish"] == "bold_edges" else 0.8)


def lit(colour: Colour, light: float) -> Colour:
    return mix(colour, WHITE if light > 0 else BLACK, abs(light))


def marked_shade(look: Look, light: float) -> Colour:
    """A face of a marked cube: never so dark that its black edges cannot be counted."""
    return legible(lit(cube_colour(look, painted=True), light), BLACK, ratio=_EDGE_CONTRAST)


class Blocks:
    """A box of cubes. In a `mixed` one they may differ in color, which will not do where stacks are compared."""

    def __init__(self, canvas: Canvas, look: Look, unit: int, mixed: bool) -> None:
        self.canvas, self.look, self.edge = canvas, look, edge_colour(look)
        self.width = (2 if unit < 10 else 2.5) + (look["finish"] == "bold_edges")
        self.finish, self.colours = look["finish"], [cube_colour(look)]
        if look.theme.textbook:
            self.finish = "matte"
        elif look["material"] in _WOODS:
            self.finish = "grained"
            self.colours = [lit(cube_colour(look), tone) for tone in _WOOD_TONES[: None if mixed else 1]]
        elif look["material"] == "assorted" and mixed:
            self.colours = list(_ASSORTED)

    def paint(self, corners: list[Point], light: float, cube: int, marked: bool) -> None:
        """One face, whose corners are whole pixels. The number of the cube picks its color and its grain."""
        colour = marked_shade(self.look, light) if marked else lit(self.colours[cube % len(self.colours)], light)
        self.canvas.polygon(corners, colour, BLACK if marked else self.edge, self.width)
        (x, y), first, _, last = corners
        sides = (first[0] - x, first[1] - y), (last[0] - x, last[1] - y)
        if self.finish in ("paneled", "beveled"):
            share, gloss = (_PANEL, 0.16) if self.finish == "paneled" else (_BEVEL, 0.26)
            x, y = Box.around(corners).center
            self.canvas.polygon([(x + (u - x) * share, y + (v - y) * share) for u, v in corners], lit(colour, gloss))
        elif self.finish == "linking":
            self.canvas.lines(_socket(*sides), lit(colour, -0.3), 2, origin=(x, y))
        elif self.finish == "grained":
            along, over = sides if cube // len(_WOOD_TONES) % 2 else sides[::-1]
            self.canvas.lines(_grain(along, over), lit(colour, -0.13), 1.25, origin=(x, y))


def _on_face(path: list[Point], along: Point, over: Point) -> list[Segment]:
    return list(pairwise((u * along[0] + v * over[0], u * along[1] + v * over[1]) for u, v in path))


@cache
def _socket(along: Point, over: Point) -> list[Segment]:
    """The ring by which a linking cube holds the next."""
    return _on_face([polar((0.5, 0.5), _SOCKET, angle) for angle in range(0, 361, 20)], along, over)


@cache
def _grain(along: Point, over: Point) -> list[Segment]:
    """Wavy lines that stop short of the edges, so that none is taken for one."""
    segments = []
    for line in range(1, _GRAIN_LINES + 1):
        shares = [0.1 + 0.8 * step / _GRAIN_STEPS for step in range(_GRAIN_STEPS + 1)]
        path = [(u, line / (_GRAIN_LINES + 1) + _GRAIN_WAVE * sin(300 * u + 70 * line)) for u in shares]
        segments += _on_face(path, along, over)
    return segments
