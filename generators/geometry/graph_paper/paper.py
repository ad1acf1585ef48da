"""A sheet of graph paper, and the polygons on it."""

from collections.abc import Sequence

from trace_tasks_core.draw import NAMED, Colour, Look, Point, legible, mix

from .lattice import Polygon

_RULINGS = {"blue_lines": (110, 165, 230), "green_lines": (105, 180, 140), "engineering": (225, 140, 80)}
_FILLS = {"tinted": 0.2, "inked": 0.3, "outline": 0, "pencil": 0.08}
_PATCH, _LARGEST, _SURROUND = 224, 1568, 144
_USUAL_CELL, _FINE_CELL, _LARGE_CELL = 36, 34, 56
_HEAVY_EVERY = 5


def page_size(columns: int, rows: int) -> tuple[int, int]:
    """The least canvas that holds this many squares at the usual size, or the largest there is."""
    cell = min(_USUAL_CELL, (_LARGEST - _SURROUND) // max(columns, rows))
    width, height = (-(-(squares * cell + _SURROUND) // _PATCH) * _PATCH for squares in (columns, rows))
    return width, height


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
        elif look["sheet"] == "worksheet":
            heading, self.box = self.box.cut_top(44)
            for word, start, end in (("Name", 0.03, 0.55), ("Date", 0.62, 0.96)):
                written = self.canvas.text(word, heading.point(start, 0.5), 17, anchor="lm")
                self.canvas.line(
                    (written.x1 + 8, heading.y1 - 14), (heading.point(end, 0)[0], heading.y1 - 14), theme.line, 1
                )
        room = self.box.inset(20)
        self.cell = int(min(room.width / columns, room.height / rows, 96) * rng.uniform(0.92, 1))
        self.block = look.somewhere(room, columns * self.cell, rows * self.cell)
        self.colours = rng.shuffled(theme.series[:6])

    def pixel(self, corner: tuple[float, float]) -> Point:
        """Where a grid point is."""
        return self.block.x0 + corner[0] * self.cell, self.block.y1 - corner[1] * self.cell

    def draw(self, shapes: Sequence[Polygon], tangled: bool = False) -> list[list[Point]]:
        """Draw the shapes with the ruling showing through them, and return their corners.

        Tangled shapes have one color and no fill, so that only their lines tell them apart.
        """
        canvas, theme, style = self.canvas, self.look.theme, self.look["shape_style"]
        drawn = [[self.pixel(corner) for corner in shape] for shape in shapes]
        colours = [self.colours[0 if tangled else index % 6] for index in range(len(shapes))]
        fills = [mix(theme.panel, colour, 0 if tangled else _FILLS[style]) for colour in colours]
        if style != "outline" and not tangled:
            for corners, fill in zip(drawn, fills, strict=True):
                canvas.polygon(corners, fill)
        ruled = self._rule(fills)
        is_fine = self.cell < _FINE_CELL or style == "pencil"
        width, dot = (3, 5) if is_fine else (5, 6 if self.cell < _LARGE_CELL else 7)
        for corners, colour, fill in zip(drawn, colours, fills, strict=True):
            stroke = theme.ink if style in ("inked", "pencil") else legible(colour, theme.panel, fill, ratio=5)
            if tangled:  # a thin line must stand out from the ruling that it runs along
                stroke = legible(stroke, theme.panel, ruled, ratio=3)
            canvas.polygon(corners, None, stroke, width, needed=True)
            for corner in corners:
                canvas.disc(corner, dot, stroke)
        return drawn

    def _rule(self, fills: Sequence[Colour]) -> Colour:
        """Rule the sheet, and return the color of the ruling."""
        canvas, theme, box, cell = self.canvas, self.look.theme, self.box.inset(2), self.cell
        ruling = self.look["ruling"]
        pegs = ruling in ("pegs", "dots")
        hue = mix(theme.panel, theme.line if theme.textbook else _RULINGS.get(ruling, theme.line), 0.5)
        strong = legible(hue, theme.panel, *fills, ratio=3)
        colour = mix(strong, theme.panel, 0.5) if pegs else strong
        xs = range(int(box.x0 + 3 + (self.block.x0 - box.x0 - 3) % cell), int(box.x1 - 2), cell)
        ys = range(int(box.y0 + 3 + (self.block.y0 - box.y0 - 3) % cell), int(box.y1 - 2), cell)
        # The first lines stand for the whole ruling, since a long side may cover most of another.
        for index, x in enumerate(xs if ruling != "dots" else ()):
            heavy = ruling == "engineering" and index % _HEAVY_EVERY == 2
            canvas.line((x, box.y0), (x, box.y1), colour, 1 + heavy, needed=not index and not pegs)
        for index, y in enumerate(ys if ruling != "dots" else ()):
            heavy = ruling == "engineering" and index % _HEAVY_EVERY == 2
            canvas.line((box.x0, y), (box.x1, y), colour, 1 + heavy, needed=not index and not pegs)
        half = 2 if ruling == "pegs" and cell >= _FINE_CELL else 1
        for x in xs if pegs else ():
            for y in ys:
                canvas.paint_box(x - half, y - half, x + half + 1, y + half + 1, strong)
        canvas.mark(needed=False)
        return strong
