"""A flat net of a cube. Each square is placed as `face_<position>`."""

from collections.abc import Sequence

from trace_tasks_core import Draws, Levels, Scene
from trace_tasks_core.draw import Box, Canvas, Look, Point, Segment, along, legible, mix, option_cards, rotated

from .craft import draw_backdrop, papers
from .folding import Edge, Net, edge_ends, glued_to, nets_with, outline
from .handed import HANDED
from .symbols import Print, View, paint_cube, paint_flat

CUBE_NET = Scene(
    "puzzles",
    "cube_net",
    {
        "paper": ("plain", "tinted", "patchwork"),
        "folds": ("dashed", "solid"),
        "backdrop": ("blank", "mat", "shadow"),
        "tabs": ("none",),
    },
    higher_axes={
        "paper": ("plain", "tinted", "patchwork", "kraft"),
        "backdrop": ("blank", "shadow", "cutting_mat", "desk"),
        "tabs": ("none", "glue"),
    },
    textbook=True,
)
TILTS = Levels(greatest_tilt=(0, 0, 0, 0, 0, 0, 12, 18, 24, 28))

_TAB = 0.13  # as a share of a square's side
_DASHES = 11


def pick_net(draws: Draws) -> Net:
    """A net whose longest straight strip has from `shortest_strip` to `longest_strip` squares."""
    return draws.setup.pick(nets_with(tuple(range(draws.level.shortest_strip, draws.level.longest_strip + 1))))


def pick_tilt(draws: Draws) -> int:
    """The degrees by which a net is turned clockwise. They are well under 45, so that it still has rows and columns."""
    greatest = draws.level.greatest_tilt
    return draws.setup.pick((-1, 1)) * draws.setup.integer(greatest // 2, greatest) if greatest else 0


def square_name(net: Net, face: int) -> str:
    return f"the square in row {net[face].row + 1}, column {net[face].column + 1}"


def net_in_words(net: Net, contents: Sequence[str], tilt: int = 0) -> str:
    """The net, with what each square holds."""
    lines = ["A net of six squares on a grid, whose rows are counted from the top and columns from the left."]
    if tilt:
        lines.append(f"The grid is turned {abs(tilt)} degrees {'clockwise' if tilt > 0 else 'counterclockwise'}.")
    squares = sorted((row, column, content) for (column, row), content in zip(net, contents, strict=True))
    return "\n".join(lines + [f"Row {row + 1}, column {column + 1}: {content}." for row, column, content in squares])


def extent(net: Net) -> tuple[int, int]:
    """The columns and the rows that a net spans."""
    return max(square.column for square in net) + 1, max(square.row for square in net) + 1


def canvas_for(net: Net, look: Look, *, large: bool = False) -> Canvas:
    """A canvas that the net alone fills well."""
    columns, rows = extent(net)
    long, short = (1344, 1120) if large else (1120, 672) if max(columns, rows) == 5 else (896, 672)
    return look.canvas(*((long, short) if columns > rows else (short, long)))


class Sheet:
    """A net drawn in a room, ready for its print.

    `hue_numbers` picks each square's colour from `papers`. A `bare` edge is left for the task to draw. A net with a
    `bare` edge has no glue tabs, as they would rule out half of the edges that it could be glued to. `dashed`
    folds, whatever the look, cannot be taken for lines that are drawn over them.
    """

    def __init__(
        self, canvas: Canvas, look: Look, room: Box, net: Net, hue_numbers: Sequence[int] = range(6),
        bare: Edge | None = None, *, tilt: int = 0, dashed: bool = False,
    ) -> None:  # fmt: skip
        self.net, self.tilt, theme = net, tilt, look.theme
        tabbed = look["tabs"] == "glue" and bare is None
        rim = [edge_ends(net, edge)[0] for edge in outline(net)]
        span = Box.around(rotated(rim, tilt), _TAB if tabbed else 0)
        self.side = int(min(room.width / span.width, room.height / span.height) * look.layout.uniform(0.84, 1)) // 8 * 8
        self.box = look.somewhere(room, self.side * span.width, self.side * span.height)
        self._origin = round(self.box.x0 - self.side * span.x0), round(self.box.y0 - self.side * span.y0)
        self.faces = [Box.around(self.corners(face)) for face in range(6)]
        self.hues = look.layout.shuffled(theme.series[:6])
        self.papers = papers(look, self.hues)
        self.inks = [legible(theme.readable(hue), theme.page, *self.papers) for hue in self.hues]

        draw_backdrop(canvas, look["backdrop"], room.inset(-14).snapped(), self._placed(rim))
        if tabbed:
            self._draw_tabs(canvas, look)
        canvas.polygon(self._placed(rim), self.papers[hue_numbers[0]])
        for face in range(6):
            if self.papers[hue_numbers[face]] != self.papers[hue_numbers[0]]:
                canvas.polygon(self.corners(face), self.papers[hue_numbers[face]])
            canvas.place(f"face_{face}", self.faces[face])
        self._draw_folds(canvas, _DASHES if dashed or look["folds"] == "dashed" else 1)
        for edge in outline(net):
            if edge != bare:
                canvas.line(*self.segment(edge), theme.ink, 4, needed=True)

    def segment(self, edge: Edge) -> Segment:
        a, b = self._placed(edge_ends(self.net, edge))
        return a, b

    def corners(self, face: int) -> list[Point]:
        return [self.segment(Edge(face, side))[0] for side in range(4)]

    def _placed(self, grid_points: Sequence[Point]) -> list[Point]:
        return rotated(grid_points, self.tilt, self._origin, self.side)

    def _draw_folds(self, canvas: Canvas, pieces: int) -> None:
        net = self.net
        for fold in (Edge(face, side) for face in range(6) for side in (1, 2) if net[face].beyond(side) in net):
            a, b = self.segment(fold)
            for piece in range(0, pieces, 2):
                canvas.line(along(a, b, piece / pieces), along(a, b, (piece + 1) / pieces), canvas.theme.muted, 2)

    def _draw_tabs(self, canvas: Canvas, look: Look) -> None:
        """One on either edge of each seam."""
        rng, theme = look.layout.fork("tabs"), look.theme
        seams = [(edge, glued_to(self.net, edge)) for edge in outline(self.net) if edge < glued_to(self.net, edge)]
        for edge in map(rng.pick, seams):
            a, b = self.segment(edge)
            out_x, out_y = _TAB * (b[1] - a[1]), _TAB * (a[0] - b[0])
            lip = [(x + out_x, y + out_y) for x, y in (along(a, b, 1.3 * _TAB), along(b, a, 1.3 * _TAB))]
            canvas.polygon([a, *lip, b], mix(self.papers[0], theme.ink, 0.1), theme.muted, 2)


def _rooms(net: Net, cubes: int, look: Look, *, large: bool) -> tuple[Canvas, Box, list[Box]]:
    """A canvas, the net's room and the cubes' cards: beside a tall net, and above or below a wide one."""
    (columns, rows), flip, across = extent(net), look.layout.chance(0.35), cubes // 2
    if columns > rows:
        size, shape, depth = ((896, 896), (4, 1), 250) if cubes == 4 else ((896, 1120), (across, 2), 470)
        size, depth = ((1344, 1568), 720) if large else (size, depth)
    else:
        size, shape, depth = (1120, 672 if cubes == 4 else 896), (2, across), 480
        size, depth = ((1568, 1568), 660) if large else (size, depth)
    canvas = look.canvas(*size)
    room = look.margins(canvas.box, 14, 26)
    cut, length = (room.cut_top, room.height) if columns > rows else (room.cut_left, room.width)
    tray, rest = cut(depth, 16) if flip else cut(length - depth - 16, 16)[::-1]
    card_width, card_height = (330, 370) if large else (250, 280)
    tray = look.somewhere(tray, min(tray.width, card_width * shape[0]), min(tray.height, card_height * shape[1]))
    return canvas, rest.inset(18), tray.grid(*shape, 10)


def draw_net_and_cubes(net: Net, prints: Sequence[Print], views: Sequence[View], look: Look, tilt: int = 0) -> Canvas:
    """A printed net and option cubes. Handed symbols share one ink and one paper, or colour would tell them apart."""
    handed = prints[0].symbol in HANDED
    canvas, room, cards = _rooms(net, len(views), look, large=handed)
    symbols = sorted(printed.symbol for printed in prints)
    hues = {symbol: 0 if handed else number for number, symbol in enumerate(symbols)}
    sheet = Sheet(canvas, look, room, net, [hues[printed.symbol] for printed in prints], tilt=tilt)
    for face, printed in zip(sheet.faces, prints, strict=True):
        paint_flat(canvas, printed, face.center, sheet.side, sheet.inks[hues[printed.symbol]], tilt)
    option_cards(canvas, cards)
    edge = int(min(cards[0].width / 1.74, cards[0].height / 2) - 16) // 4 * 4
    for card, view in zip(cards, views, strict=True):
        shown = [hues[printed.symbol] for printed in view]
        colours = [sheet.papers[hue] for hue in shown], [sheet.inks[hue] for hue in shown]
        paint_cube(canvas, view, card.moved(4, 5).center, edge, *colours)
    return canvas
