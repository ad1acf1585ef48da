"""Cards with a backdrop, and figures that float before it."""

from collections.abc import Mapping, Sequence
from math import sqrt

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, mix, on, rgb
from trace_tasks_core.draw.space import dot
from trace_tasks_core.draw.voxel_sprites import MATERIALS, Sprite
from trace_tasks_core.draw.voxel_views import Figure, Shown, extent
from trace_tasks_core.draw.voxels import Cell, between

BACKDROPS = ("plain", "studio", "graph", "pegboard", "dusk")
GAP = 12

_BLUEPRINT = rgb("#143a75")
_CAPTION, _RIM, _FOOT = 42, 14, 26
_RULING, _BAND = 28, 8
_LARGEST_EDGE = 124
_DEPTH_SHADES, _DEPTH_SHADE = 3, 0.07


class Stage:
    """A canvas of cards, in the look's material and backdrop."""

    def __init__(self, look: Look, width: int, height: int) -> None:
        self.look, self.theme, self.material = look, look.theme, MATERIALS[look["material"]]
        self.canvas: Canvas = look.canvas(width, height)
        self.room = look.margins(self.canvas.box, 10, 22)
        self.blueprint = look["material"] == "blueprint"
        self.ground = _BLUEPRINT if self.blueprint else self.theme.panel
        self.ink = WHITE if self.blueprint else self.theme.ink
        self.colours = look.layout.shuffled(self.material.palette)
        self.plain = rgb(self.material.plain)

    def cards(self, columns: int, rows: int = 1) -> list[Box]:
        return [box.snapped() for box in self.room.grid(columns, rows, GAP)]

    def card(self, box: Box, caption: str = "", name: str = "", *, leading: bool = False) -> Box:
        """Draw a card, placed under a name. A `leading` one has a bold frame. Returns the room left in it."""
        canvas, accent = self.canvas, self.theme.accent
        canvas.rect(box, self.ground, radius=6)
        if canvas.paints:
            self._backdrop(box.inset(2))
        canvas.rect(box, None, accent if leading else self.theme.grid, 4 if leading else 2, radius=6)
        if name:
            canvas.place(name, box)
        if caption:
            width = max(32, canvas.measure(caption, 22, bold=True) + 20)
            badge = Box(box.x0 + 10, box.y0 + 10, box.x0 + 10 + width, box.y0 + _CAPTION)
            canvas.rect(badge, accent, radius=9)
            canvas.text(caption, badge.center, 22, on(accent), bold=True)
        return Box(box.x0 + _RIM, box.y0 + _CAPTION + 4, box.x1 - _RIM, box.y1 - _FOOT)

    def _ground_at(self, share: float) -> Colour:
        """The backdrop's colour, a share of the way down a card."""
        backdrop = self.look["backdrop"]
        if self.blueprint or backdrop not in ("studio", "dusk"):
            return self.ground
        if backdrop == "studio":
            return mix(self.ground, self.ink, 0.13 * (1 - abs(share - 0.72) / 0.72))
        return mix(self.ground, mix(self.theme.series[0], self.theme.series[1], share), 0.2)

    def _backdrop(self, box: Box) -> None:
        canvas, backdrop = self.canvas, "graph" if self.blueprint else self.look["backdrop"]
        x0, y0, x1, y1 = map(int, box)
        xs, ys = range(x0 + _RULING // 2, x1 - 4, _RULING), range(y0 + _RULING // 2, y1 - 4, _RULING)
        faint = mix(self.ground, self.ink, 0.09)
        if backdrop == "graph":
            for line in [(x, y0, x + 1, y1) for x in xs] + [(x0, y, x1, y + 1) for y in ys]:
                canvas.paint_box(*line, faint)
        elif backdrop == "pegboard":
            for x, y in ((x, y) for x in xs[::2] for y in ys[::2]):
                canvas.paint_box(x, y, x + 4, y + 4, mix(self.ground, self.ink, 0.2))
        elif backdrop != "plain":
            for y in range(y0, y1, _BAND):
                canvas.paint_box(x0, y, x1, min(y + _BAND, y1), self._ground_at((y - y0) / box.height))
        canvas.mark(False)

    def fitted(self, figures: Sequence[Figure], rooms: Sequence[Box], least_fill: float = 0.94) -> list[Shown]:
        """Each figure in its room, with cubes of one size."""
        outlines = zip(map(extent, figures), rooms, strict=True)
        edge = min(min(room.width / box.width, room.height / box.height) for box, room in outlines)
        edge = min(edge, _LARGEST_EDGE) * self.look.layout.uniform(least_fill, 1)
        return [Shown(figure, room, edge) for figure, room in zip(figures, rooms, strict=True)]

    def show(self, figures: Sequence[Figure], rooms: Sequence[Box], *, one_colour: bool = False) -> list[Shown]:
        shown = self.fitted(figures, rooms)
        for number, (one, room) in enumerate(zip(shown, rooms, strict=True)):
            self.shadow(one, room)
            self.paint(one, self.colours[0 if one_colour else number % len(self.colours)])
        return shown

    def shadow(self, shown: Shown, room: Box) -> None:
        if self.blueprint or not self.canvas.paints:
            return
        below = round(room.center[0]), round(min(room.y1 + 8, shown.box.y1 + shown.edge))
        reach = 16 * round(shown.box.width / 44)
        ground = self._ground_at((below[1] - room.y0 + _CAPTION) / (room.height + _CAPTION + _FOOT))
        for size, depth in ((1, 0.04), (0.78, 0.08), (0.52, 0.12)):
            shade = mix(ground, BLACK, depth * (2.5 if self.theme.dark else 1))
            self.canvas.disc(below, reach * size, shade, radius_y=min(13, sqrt(reach)) * size)

    def paint(self, shown: Shown, colour: Colour, others: Mapping[Cell, tuple[Colour, ...]] | None = None) -> None:
        """Paint from the back to the front. Farther cubes are a little darker, and `others` have their own colours."""
        if not self.canvas.paints:
            return
        sprite, towards = Sprite(shown.figure.view, shown.edge, self.material), shown.figure.view.towards
        cubes = sorted(shown.figure.cubes, key=lambda cube: dot(cube, towards))
        fronts, taken = shown.figure.view.fronts, set(cubes)
        for rank, cube in enumerate(cubes):
            depth = (len(cubes) - 1 - rank) * _DEPTH_SHADES // len(cubes)
            colours = (others or {}).get(cube) or (mix(colour, BLACK, depth * _DEPTH_SHADE),)
            ends = tuple(between(way, cube) not in taken for way in fronts)
            sprite.paint(self.canvas.pixels, shown.pixel(cube), colours, ends)
