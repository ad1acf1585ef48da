"""A flat net of a cube. Each square is placed as `face_<position>`."""

from collections.abc import Sequence

from trace_tasks_core import Scene
from trace_tasks_core.draw import BLACK, Box, Canvas, Look, Segment, along, mix, option_cards

from .folding import Edge, Net, edge_ends, outline
from .symbols import Print, View, paint_cube, paint_flat

CUBE_NET = Scene(
    "puzzles",
    "cube_net",
    {"paper": ("plain", "tinted", "patchwork"), "folds": ("dashed", "solid"), "backdrop": ("blank", "mat", "shadow")},
)


def extent(net: Net) -> tuple[int, int]:
    """The columns and the rows that a net spans."""
    return max(square.column for square in net) + 1, max(square.row for square in net) + 1


def canvas_for(net: Net, look: Look) -> Canvas:
    """A canvas that the net alone fills well."""
    columns, rows = extent(net)
    long, short = (1120, 672) if max(columns, rows) == 5 else (896, 672)
    return look.canvas(*((long, short) if columns > rows else (short, long)))


class Sheet:
    """A net drawn in a room, ready for its print.

    `hue_numbers` picks each square's colour from `papers`. A `bare` edge is left for the task to draw.
    """

    def __init__(
        self,
        canvas: Canvas,
        look: Look,
        room: Box,
        net: Net,
        hue_numbers: Sequence[int] = range(6),
        bare: Edge | None = None,
    ) -> None:
        self.net, theme, (columns, rows) = net, look.theme, extent(net)
        self.side = int(min(room.width / columns, room.height / rows) * look.layout.uniform(0.84, 1)) // 8 * 8
        self.box = look.somewhere(room, self.side * columns, self.side * rows)
        grid, self.hues = self.box.grid(columns, rows), look.layout.shuffled(theme.series[:6])
        self.faces = [grid[row * columns + column] for column, row in net]
        self._backdrop(canvas, look["backdrop"], room.inset(-14).snapped())
        tints = [theme.tint(hue) for hue in self.hues]
        self.papers = {"plain": [theme.panel] * 6, "tinted": tints[:1] * 6, "patchwork": tints}[look["paper"]]
        for number, face in enumerate(self.faces):
            canvas.rect(face, self.papers[hue_numbers[number]])
            canvas.place(f"face_{number}", face)
        for crease in (Edge(face, side) for face in range(6) for side in (1, 2) if net[face].beyond(side) in net):
            a, b = self.segment(crease)
            pieces = 11 if look["folds"] == "dashed" else 1
            for piece in range(0, pieces, 2):
                canvas.line(along(a, b, piece / pieces), along(a, b, (piece + 1) / pieces), theme.muted, 2)
        for edge in outline(net):
            if edge != bare:
                canvas.line(*self.segment(edge), theme.ink, 4, needed=True)

    def _backdrop(self, canvas: Canvas, style: str, mat: Box) -> None:
        page = canvas.theme.page
        if style == "mat":
            ruling = mix(page, canvas.theme.ink, 0.08)
            for x in range(int(mat.x0), int(mat.x1) + 1, 28):
                canvas.line((x, mat.y0), (x, mat.y1), ruling, 1)
            for y in range(int(mat.y0), int(mat.y1) + 1, 28):
                canvas.line((mat.x0, y), (mat.x1, y), ruling, 1)
            canvas.rect(mat, None, ruling)
        elif style == "shadow":
            for face in self.faces:
                canvas.rect(face.moved(10, 10), mix(page, BLACK, 0.5 if canvas.theme.dark else 0.13))

    def segment(self, edge: Edge) -> Segment:
        a, b = ((self.box.x0 + x * self.side, self.box.y0 + y * self.side) for x, y in edge_ends(self.net, edge))
        return a, b


def draw_net_and_cubes(net: Net, prints: Sequence[Print], views: Sequence[View], look: Look) -> Canvas:
    """A printed net and option cubes: beside a tall net, and above or below a wide one."""
    (columns, rows), flip, across = extent(net), look.layout.chance(0.35), len(views) // 2
    if columns > rows:
        canvas, shape, depth = look.canvas(896, 896 if across == 2 else 1120), (across, 2), 470
        if across == 2:
            shape, depth = (4, 1), 250
        room = look.margins(canvas.box, 14, 26)
        parts = room.cut_top(depth if flip else room.height - depth - 16, 16)
    else:
        canvas, shape, depth = look.canvas(1120, 672 if across == 2 else 896), (2, across), 480
        room = look.margins(canvas.box, 14, 26)
        parts = room.cut_left(depth if flip else room.width - depth - 16, 16)
    tray, rest = parts if flip else parts[::-1]
    symbols = sorted(printed.symbol for printed in prints)
    sheet = Sheet(canvas, look, rest.inset(18), net, [symbols.index(printed.symbol) for printed in prints])
    inks = dict(zip(symbols, map(look.theme.readable, sheet.hues), strict=True))
    papers = dict(zip(symbols, sheet.papers, strict=True))
    for face, printed in zip(sheet.faces, prints, strict=True):
        paint_flat(canvas, printed, face.center, sheet.side, inks[printed.symbol])
    tray = look.somewhere(tray, min(tray.width, 250 * shape[0]), min(tray.height, 280 * shape[1]))
    cards = tray.grid(*shape, 10)
    option_cards(canvas, cards)
    edge = int(min(cards[0].width / 1.74, cards[0].height / 2) - 16) // 4 * 4
    for card, view in zip(cards, views, strict=True):
        shown = [printed.symbol for printed in view]
        paint_cube(canvas, view, card.moved(4, 5).center, edge, [papers[s] for s in shown], [inks[s] for s in shown])
    return canvas
