"""Polygons on a sheet of graph paper."""

from collections.abc import Sequence
from dataclasses import dataclass

from trace_tasks_core import Scene, Task
from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Look, Point, legible, mix, on

from .lattice import Corner, Polygon, extent, mirrored, up_to_turning

GRAPH_PAPER = Scene(
    "geometry",
    "graph_paper",
    {
        "sheet": ("card", "full_page", "notebook"),
        "ruling": ("blue_lines", "green_lines", "gray_lines", "pegs"),
        "shape_style": ("tinted", "inked", "outline"),
    },
)

_RULINGS = {"blue_lines": (110, 165, 230), "green_lines": (105, 180, 140)}
_SLOT = 6
"""Squares along the side of the room that one of several shapes gets."""


class Paper:
    """A sheet with room for a block of squares, whose lower left corner is the grid point (0, 0)."""

    def __init__(self, look: Look, columns: int, rows: int, sizes: Sequence[tuple[int, int]]) -> None:
        rng, theme = look.layout, look.theme
        self.look, self.canvas = look, look.canvas(*rng.pick(sizes))
        self.box = self.canvas.box if look["sheet"] == "full_page" else look.margins(self.canvas.box, 10, 26)
        self.canvas.rect(self.box, theme.panel, None if look["sheet"] == "full_page" else theme.line, 1)
        if look["sheet"] == "notebook":
            margin, self.box = self.box.cut_left(52)
            for hole in margin.grid(1, int(margin.height // 84)):
                self.canvas.disc(hole.center, 10, theme.page, theme.line)
            self.canvas.line(self.box.point(0, 0), self.box.point(0, 1), mix(NAMED["red"], theme.panel, 0.3))
        room = self.box.inset(20)
        self.cell = int(min(room.width / columns, room.height / rows, 96) * rng.uniform(0.92, 1))
        self.block = look.somewhere(room, columns * self.cell, rows * self.cell)
        self.colours = rng.shuffled(theme.series[:6])

    def pixel(self, corner: tuple[float, float]) -> Point:
        """Where a grid point is."""
        return self.block.x0 + corner[0] * self.cell, self.block.y1 - corner[1] * self.cell

    def draw(self, shapes: Sequence[Polygon]) -> list[list[Point]]:
        """Draw the shapes with the ruling showing through them, and return their corners."""
        canvas, theme, style = self.canvas, self.look.theme, self.look["shape_style"]
        drawn = [[self.pixel(corner) for corner in shape] for shape in shapes]
        colours = [self.colours[index % 6] for index in range(len(shapes))]
        fills = [mix(theme.panel, colour, {"tinted": 0.2, "inked": 0.3, "outline": 0}[style]) for colour in colours]
        if style != "outline":
            for corners, fill in zip(drawn, fills, strict=True):
                canvas.polygon(corners, fill)
        self._rule(fills)
        for corners, colour, fill in zip(drawn, colours, fills, strict=True):
            stroke = theme.ink if style == "inked" else legible(colour, theme.panel, fill, ratio=5)
            canvas.polygon(corners, None, stroke, 5, needed=True)
            for corner in corners:
                canvas.disc(corner, 6 if self.cell < 56 else 7, stroke)
        return drawn

    def _rule(self, fills: Sequence[Colour]) -> None:
        canvas, theme, box, cell = self.canvas, self.look.theme, self.box.inset(2), self.cell
        pegs = self.look["ruling"] == "pegs"
        hue = mix(theme.panel, _RULINGS.get(self.look["ruling"], theme.line), 0.5)
        strong = legible(hue, theme.panel, *fills, ratio=3)
        colour = mix(strong, theme.panel, 0.5) if pegs else strong
        xs = range(int(box.x0 + 3 + (self.block.x0 - box.x0 - 3) % cell), int(box.x1 - 2), cell)
        ys = range(int(box.y0 + 3 + (self.block.y0 - box.y0 - 3) % cell), int(box.y1 - 2), cell)
        # The first lines stand for the whole ruling, since a long side may cover most of another.
        for x in xs:
            canvas.line((x, box.y0), (x, box.y1), colour, 1, needed=x == xs[0] and not pegs)
        for y in ys:
            canvas.line((box.x0, y), (box.x1, y), colour, 1, needed=y == ys[0] and not pegs)
        for x in xs if pegs else ():
            for y in ys:
                canvas.rect(Box(x - 2, y - 2, x + 3, y + 3), strong)


def draw_several(shapes: Sequence[Polygon], look: Look, titles: Sequence[str] = ()) -> Canvas:
    """Shapes of up to 4 by 4 squares, placed as `shape_0` and so on. Titled shapes are framed, the first in bold."""
    rng, theme = look.layout, look.theme
    across, down, sizes = rng.pick(_ARRANGEMENTS[len(shapes)])
    paper = Paper(look, across * _SLOT, down * _SLOT, sizes)
    slots = [(slot % across * _SLOT, slot // across * _SLOT) for slot in rng.sample(range(across * down), len(shapes))]
    if titles:
        slots[1:] = sorted(slots[1:], key=lambda slot: (-slot[1], slot[0]))
    moved = []
    for shape, (left, bottom) in zip(shapes, slots, strict=True):
        dx, dy = (1 + rng.below(_SLOT - 1 - size) for size in extent(shape))
        moved.append(tuple((left + dx + x, bottom + dy + y) for x, y in shape))
    canvas = paper.canvas
    for index, corners in enumerate(paper.draw(moved)):
        canvas.place(f"shape_{index}", Box.around(corners))
    for index, (title, (left, bottom)) in enumerate(zip(titles, slots, strict=False)):
        frame = Box.around([paper.pixel((left, bottom)), paper.pixel((left + _SLOT, bottom + _SLOT))], -5)
        colour = theme.muted if index else theme.accent
        canvas.rect(frame, None, colour, 2 if index else 4, radius=10)
        tab = Box(frame.x0, frame.y0 - 3, frame.x0 + canvas.measure(title, 19, bold=True) + 22, frame.y0 + 23)
        canvas.rect(tab, colour, radius=8)
        canvas.text(title, tab.center, 19, on(colour), bold=True)
    return canvas


_SIX = ((3, 2, ((896, 672), (1120, 896))), (2, 3, ((672, 896),)))
_NINE = ((3, 3, ((896, 896),)), (4, 2, ((1120, 672),)))
_ARRANGEMENTS = {4: ((2, 2, ((672, 672),)),), 5: _SIX, 6: _SIX, 7: _NINE, 8: _NINE, 9: _NINE[:1]}


@dataclass(frozen=True)
class Sheet:
    """One polygon, clockwise, inside a block of `size` squares."""

    corners: Polygon
    size: Corner

    @property
    def proof(self) -> list[str]:
        return [f"corner_{index}" for index in range(len(self.corners))]


class SheetTask(Task[Sheet]):
    """A measurement of one polygon, proved by its corners."""

    scene = GRAPH_PAPER
    annotation_type = "point_set"

    def draw(self, state: Sheet, look: Look) -> Canvas:
        width, height = state.size
        wide, tall = width > 1.2 * height, height > 1.2 * width
        sizes = ((896, 672), (1120, 896)) if wide else ((672, 896),) if tall else ((672, 672), (896, 896))
        paper = Paper(look, width + 2, height + 2, sizes)
        (corners,) = paper.draw([tuple((x + 1, y + 1) for x, y in state.corners)])
        for name, corner in zip(state.proof, corners, strict=True):
            paper.canvas.place(name, corner, spacing=paper.cell)
        return paper.canvas

    def meaning(self, state: Sheet) -> object:
        return min(up_to_turning(state.corners), up_to_turning(mirrored(state.corners)))
