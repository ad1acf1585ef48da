"""What a scene draws on. Pass `needed=True` for each mark that the answer rests on: its contrast is then checked."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..errors import DefinitionError
from . import shapes
from .colours import Colour
from .geometry import Box, Point, Segment, along, arc_points, bearing, distance, rotated
from .surface import Surface
from .text import CAP_HEIGHT, glyph, line_layout, symbol
from .themes import Theme

Size = tuple[float, float]

_ANCHOR_X = {"l": 0.0, "m": 0.5, "r": 1.0}
_ANCHOR_Y = {"t": 0.0, "m": 0.5, "b": 1.0}


class Canvas(Surface):
    """Shapes, text, and the places of named things. Make one with `look.canvas(width, height)`."""

    def __init__(self, width: int, height: int, theme: Theme, font: str, background: Colour | None = None) -> None:
        super().__init__(width, height, background or theme.page)
        self.theme, self.font = theme, font
        self.box = Box(0, 0, width, height)
        self.places: dict[str, Any] = {}
        self.sizes: dict[str, Size] = {}
        self.spacings: dict[str, Size] = {}
        self.rivals: dict[str, Sequence[Box | Point]] = {}
        self.regions: dict[str, Sequence[Point]] = {}
        self.smallest_text: int | None = None

    def place(
        self, name: str, where: Box | Point | Segment, *, size: float | Size | None = None,
        spacing: float | Size | None = None, rivals: Sequence[Box | Point] = (), region: Sequence[Point] = (),
    ) -> None:  # fmt: skip
        """Record where a named thing is. A box or a segment also serves as a point: its middle.

        A reply's point earns everything on the thing, and next to nothing on another placed thing. `size` is how
        large the thing is drawn, if it is not placed as a box. `rivals` are look-alikes that are not placed, and
        `spacing` says that it is one of a lattice of them. A size or a spacing is one length, or x and y.
        `region` is the polygon in which a `point` answer counts, where the thing's box or size would be too much.
        """
        self.places[name] = where
        if size is not None:
            self.sizes[name] = size if isinstance(size, tuple) else (size, size)
        if spacing is not None:
            self.spacings[name] = spacing if isinstance(spacing, tuple) else (spacing, spacing)
        if rivals:
            self.rivals[name] = rivals
        if region:
            self.regions[name] = region

    def placed_coords(self) -> Iterator[tuple[str, tuple[float, ...]]]:
        """Each placed thing, with its two or four coordinates."""
        for name, where in self.places.items():
            yield name, (*where[0], *where[1]) if isinstance(where[0], tuple) else where

    def locate(self, name: str, shape: str) -> list[int]:
        """A placed thing as a `bbox`, `point` or `segment`, in whole pixels."""
        where = self.places.get(name)
        if where is None:
            raise DefinitionError(f"The proof names {name!r}, which the drawing did not place; call canvas.place.")
        kind = "bbox" if isinstance(where, Box) else "segment" if isinstance(where[0], tuple) else "point"
        coords = (*where[0], *where[1]) if kind == "segment" else where
        if shape == "point" and kind != "point":
            coords = along(coords[:2], coords[2:])
        elif shape != kind:
            raise DefinitionError(f"{name!r} was placed as a {kind}, and the annotation needs a {shape}.")
        return [round(value) for value in coords]

    def mark(self, needed: bool) -> None:
        """Hook: the painting since the last call was one shape."""

    def wrote(self, text: str, size: int, colour: Colour) -> None:
        """Hook: the painting since the last call was one line of text."""

    def rect(
        self, box: Box, fill: Colour | None = None, stroke: Colour | None = None, width: float = 2, *,
        radius: float = 0, needed: bool = False,
    ) -> None:  # fmt: skip
        """A rectangle on whole pixels, with its stroke inside."""
        x0, y0, x1, y1 = round(box[0]), round(box[1]), round(box[2]), round(box[3])
        r = min(round(radius), (x1 - x0) // 2, (y1 - y0) // 2)
        if fill:
            self.paint_box(x0, y0 + r, x1, y1 - r, fill)
            if r > 0:
                self._rounded_ends(x0, y0, x1, y1, r, 0, fill)
        if stroke:
            thickness = max(1, round(width))
            self.paint_box(x0, y0 + r, x0 + thickness, y1 - r, stroke)
            self.paint_box(x1 - thickness, y0 + r, x1, y1 - r, stroke)
            self._rounded_ends(x0, y0, x1, y1, r, thickness, stroke)
        self.mark(needed)

    def _rounded_ends(self, x0: int, y0: int, x1: int, y1: int, r: int, thickness: int, colour: Colour) -> None:
        self.paint_box(x0 + r, y0, x1 - r, y0 + (thickness or r), colour)
        self.paint_box(x0 + r, y1 - (thickness or r), x1 - r, y1, colour)
        if r > 0:
            for sign_x, x in ((-1, x0 + r), (1, x1 - r)):
                self.paint(shapes.corner(r, thickness, sign_x, -1), x, y0 + r, colour)
                self.paint(shapes.corner(r, thickness, sign_x, 1), x, y1 - r, colour)

    def card(self, box: Box, fill: Colour | None = None, stroke: Colour | None = None, *, radius: float = 14) -> None:
        """A rounded panel with a border, in the theme's colours unless others are given."""
        self.rect(box, fill or self.theme.panel, stroke or self.theme.grid, 2, radius=radius)

    def disc(
        self, center: Point, radius: float, fill: Colour | None = None, stroke: Colour | None = None,
        width: float = 2, *, radius_y: float | None = None, needed: bool = False,
    ) -> None:  # fmt: skip
        """A circle with its stroke inside, or an ellipse if `radius_y` is given."""
        down = radius if radius_y is None else radius_y
        if fill:
            under = 0.5 if stroke else 0  # keeps the fill from fringing the stroke
            self.paint(*shapes.oval(center, radius - under, down - under), fill)
        if stroke:
            self.paint(*shapes.oval(center, radius, down, width), stroke)
        self.mark(needed)

    def polygon(
        self, points: Sequence[Point], fill: Colour | None = None, stroke: Colour | None = None, width: float = 2, *,
        needed: bool = False,
    ) -> None:  # fmt: skip
        """A closed shape, with its stroke centred on the outline."""
        if fill:
            self.paint(*shapes.polygon(points), fill)
        if stroke:
            self.paint(*shapes.strokes([*points, points[0]], width, joined=True), stroke)
        self.mark(needed)

    def wedge(
        self, center: Point, radius: float, start: float, end: float, fill: Colour | None = None,
        stroke: Colour | None = None, width: float = 2, *, inner: float = 0, needed: bool = False,
    ) -> None:  # fmt: skip
        """A slice of a disc, or of a ring with an `inner` radius."""
        back = arc_points(center, inner, end, start) if inner else [center]
        self.polygon(arc_points(center, radius, start, end) + back, fill, stroke, width, needed=needed)

    def line(self, a: Point, b: Point, colour: Colour, width: float = 2, *, needed: bool = False) -> None:
        """A line with round ends. A thin level or upright one is snapped to whole pixels, so it is crisp and cheap."""
        if width <= 4 and (a[0] == b[0] or a[1] == b[1]):
            thickness = max(1, round(width))
            x0, y0 = (
                int((min(a[0], b[0]) - thickness / 2 + 0.5) // 1),
                int((min(a[1], b[1]) - thickness / 2 + 0.5) // 1),
            )
            x1, y1 = (
                int((max(a[0], b[0]) + thickness / 2 + 0.5) // 1),
                int((max(a[1], b[1]) + thickness / 2 + 0.5) // 1),
            )
            self.paint_box(x0, y0, x1, y1, colour)
        else:
            self.paint(*shapes.strokes((a, b), width, joined=False), colour)
        self.mark(needed)

    def lines(
        self, segments: Sequence[Segment], colour: Colour, width: float = 2, *, round_ends: bool = True,
        origin: Point | None = None, needed: bool = False,
    ) -> None:  # fmt: skip
        """Many separate lines as one shape, which is much faster than a slanted `line` for each.

        A pattern that recurs, such as a ring of ticks, is faster still when given relative to a whole-pixel `origin`.
        """
        if not segments:
            return
        if origin:
            self.paint(shapes.pattern(tuple(segments), width, round_ends), round(origin[0]), round(origin[1]), colour)
        else:
            ends = [point for segment in segments for point in segment]
            self.paint(*shapes.strokes(ends, width, joined=False, round_ends=round_ends), colour)
        self.mark(needed)

    def polyline(self, points: Sequence[Point], colour: Colour, width: float = 2, *, needed: bool = False) -> None:
        """Lines through the points, with round joins."""
        self.paint(*shapes.strokes(points, width, joined=True), colour)
        self.mark(needed)

    def arc(
        self, center: Point, radius: float, start: float, end: float, colour: Colour, width: float = 2, *,
        needed: bool = False,
    ) -> None:  # fmt: skip
        """Part of a circle."""
        self.polyline(arc_points(center, radius, start, end), colour, width, needed=needed)

    def dashes(
        self, points: Sequence[Point], colour: Colour, width: float = 2, *, dash: float = 8, needed: bool = False
    ) -> None:
        """Dashed lines through the points. Each begins and ends with a dash."""
        pieces: list[Segment] = []
        for a, b in pairwise(points):
            steps = 2 * round(distance(a, b) / dash / 2) + 1
            pieces += [(along(a, b, i / steps), along(a, b, (i + 1) / steps)) for i in range(0, steps, 2)]
        self.lines(pieces, colour, width, round_ends=False, needed=needed)

    def arrow(
        self, a: Point, b: Point, colour: Colour, width: float = 2, *, head: float = 0, needed: bool = False
    ) -> None:
        """An arrow from `a` whose tip is at `b`."""
        head, half, length = head or 7 + 2.5 * width, width / 2, distance(a, b)
        side = [(0.42 * head, head), (half, 0.85 * head), (half, max(length, head))]
        outline = [(0.0, 0.0), *side, *[(-x, y) for x, y in reversed(side)]]
        self.polygon(rotated(outline, bearing(a, b), b), colour, needed=needed)

    def measure(self, text: str, size: float, *, bold: bool = False) -> float:
        """The width of a line of text."""
        return line_layout(self.font, bold, text)[0] * round(size)

    def text(
        self, text: str, at: Point, size: float, colour: Colour | None = None, *, anchor: str = "mm",
        bold: bool = False, fit: float | None = None, turned: bool = False,
    ) -> Box:  # fmt: skip
        """One line of text, in the theme's ink unless a colour is given. Returns the box around it.

        `anchor` is `l`, `m` or `r`, then `t`, `m` or `b` (the top, middle or foot of the capitals). `fit` shrinks
        the text to a width. `turned` text reads upwards, and its anchor turns with it.
        """
        unit = line_layout(self.font, bold, text)[0]
        size = round(size) if fit is None or unit * round(size) <= fit else max(1, int(fit / unit))
        if self.smallest_text is None or size < self.smallest_text:
            self.smallest_text = size
        length, capital = unit * size, CAP_HEIGHT * size
        u, v = (-at[1], at[0]) if turned else at
        start, foot = u - length * _ANCHOR_X[anchor[0]], round(v + capital * (1 - _ANCHOR_Y[anchor[1]]))
        self._paint_text(text, start, foot, size, colour or self.theme.ink, bold, turned)
        above, below = foot - capital - 0.22 * size, foot + 0.22 * size
        return Box(above, -start - length, below, -start) if turned else Box(start, above, start + length, below)

    def _paint_text(
        self, text: str, start: float, foot: int, size: int, colour: Colour, bold: bool, turned: bool
    ) -> None:
        for character, offset in line_layout(self.font, bold, text)[1]:
            halves = round((start + offset * size) * 2)
            x, y = (foot, -(halves >> 1)) if turned else (halves >> 1, foot)
            self.paint(glyph(self.font, bold, size, character, halves & 1, turned), x, y, colour)
        self.wrote(text, size, colour)

    def symbol(
        self, character: str, center: Point, size: float, colour: Colour, *, fill: Colour | None = None,
        needed: bool = False,
    ) -> None:  # fmt: skip
        """A pictogram such as ♞, ★ or ⚑, centred on its ink. `fill` colours the holes in it."""
        x, y = round(center[0]), round(center[1])
        if fill:
            self.paint(symbol(character, round(size), True), x, y, fill)
        self.paint(symbol(character, round(size), False), x, y, colour)
        self.mark(needed)
