"""How boards, pieces and arrows look: in apps, in print and in wood."""

from functools import cache
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import BLACK, WHITE, Canvas, Colour, Look, Point, Segment, along, distance, mix, rgb
from trace_tasks_core.draw.game_board import Lattice

# light squares, dark squares, frame
BOARDS = {
    "walnut": "#f0dab5 #b58863 #553620",
    "tournament": "#ececd2 #789a5a #2c4426",
    "ice": "#dfe7ee #7f9fba #263c52",
    "marble": "#dedee0 #96979e #34353b",
    "orchid": "#e9e0f0 #a085bd #40295a",
    "lagoon": "#d8ece6 #5ea39a #17443f",
}
_WOODS = ("#ecd0a0 #b27c4c #4a2a16", "#f1dfba #bb7a58 #3d1d14", "#e3cfa8 #9f8358 #33261a")
_NEWSPRINT, _PAPER = "#f5f0e3 #d9d3c3 #26231f", "#ffffff #c4c4c4 #000000"

# a white piece's body, every outline and a black piece's body, a black piece's details
_SETS = {
    "print": "#ffffff #0c0c0e #e8e8e8",
    "carved": "#fffaf0 #1f150e #b9a58e",
    "boxwood": "#f8e2ae #2a0f08 #a8683c",
    "tokens": "#fffdf6 #15151a #f1efe8",
}
_GLYPHS = dict(zip("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", strict=True))
_YELLOW, _RED = rgb("#fbd93c"), rgb("#c2141c")
_ARROW_INKS = tuple(map(rgb, ("#0b6b2e", "#12459c", "#a83800")))

_HATCH_LINES, _GRAIN_LINES, _GRAINS = 14, 7, 4
_DOT_OFFSET, _TIP_OFFSET = 0.39, 0.04
"""How far from the middle of their squares an arrow's ends lie, in squares."""


class Style(NamedTuple):
    """All that the look decides. `surface` and `pieces` are values of the scene's axes."""

    surface: str
    pieces: str
    light: Colour
    dark: Colour
    rim: Colour
    highlight: Colour
    marker: Colour
    arrow: Colour

    @classmethod
    def of(cls, look: Look) -> "Style":
        rng, surface = look.layout.fork("style"), look["surface"]
        if look.theme.textbook:
            light, dark, rim = map(rgb, _PAPER.split())
            if surface != "flat":
                surface, dark = "hatched", mix(light, dark, 0.55)
            pieces = "tokens" if look["piece_style"] == "tokens" else "print"
            return cls(surface, pieces, light, dark, rim, WHITE, BLACK, BLACK)
        codes = {"flat": BOARDS[look["board_colors"]], "wood": rng.pick(_WOODS), "hatched": _NEWSPRINT}[surface]
        light, dark, rim = map(rgb, codes.split())
        return cls(surface, look["piece_style"], light, dark, rim, _YELLOW, _RED, rng.pick(_ARROW_INKS))

    def shade(self, light: bool, marked: bool) -> Colour:
        return self.highlight if marked else self.light if light else self.dark


@cache
def _hatching() -> list[Segment]:
    """Slanted lines across a unit square."""
    reaches = [2 * (line + 0.5) / _HATCH_LINES for line in range(_HATCH_LINES)]
    return [((max(0, r - 1), min(1, r)), (min(1, r), max(0, r - 1))) for r in reaches]


@cache
def _grain(variant: int, crosswise: bool) -> list[Segment]:
    """Wavering lines along a unit square."""
    rng, segments = Stream("grain", variant), list[Segment]()
    for line in range(_GRAIN_LINES):
        level = (line + rng.uniform(0.25, 0.75)) / _GRAIN_LINES
        left, bend, right = ((x, level + rng.uniform(-0.025, 0.025)) for x in (0, rng.uniform(0.3, 0.7), 1))
        segments += [(left, bend), (bend, right)]
    return [((a[1], a[0]), (b[1], b[0])) for a, b in segments] if crosswise else segments


def draw_square(
    canvas: Canvas, style: Style, lattice: Lattice, cell: tuple[int, int], light: bool, marked: bool
) -> None:
    """One square, with its grain or hatching, or with the border that marks it."""
    shade = style.shade(light, marked)
    lattice.fill(canvas, lattice.cell(*cell), shade)
    if marked:
        lattice.outline(canvas, lattice.cell(*cell), style.marker, _border(style, lattice.side), needed=True)
    elif style.surface == "wood":
        grain = _grain((cell[0] // 2 + cell[1]) % _GRAINS, crosswise=light)
        lattice.texture(canvas, cell, grain, mix(shade, style.rim, 0.13), 2)
    elif style.surface == "hatched" and not light:
        lattice.texture(canvas, cell, _hatching(), mix(shade, style.rim, 0.42), 1.25)


def _border(style: Style, side: int) -> int:
    """Without colour, only its width makes a border stand out."""
    return side // (10 if style.marker == BLACK else 16)


def draw_piece(canvas: Canvas, style: Style, piece: str, center: Point, side: float, shade: Colour) -> None:
    """A piece that fits an upright square with this side."""
    body, outline, detail = map(rgb, _SETS[style.pieces].split())
    if style.marker == BLACK:
        body, outline, detail = WHITE, BLACK, WHITE
    size = side * (0.88 if piece in "Pp" else 1.08)
    x, y = center[0], center[1] + side / 2 - 0.11 * side - 0.36 * size
    if style.pieces == "tokens":
        canvas.disc(center, 0.47 * side, body, mix(body, outline, 0.6), 1.5)
        (x, y), size = center, 0.8 * size
    elif style.surface == "hatched":  # printers clear the hatching around a piece
        for dx, dy in ((-2, -2), (2, -2), (-2, 2), (2, 2)):
            canvas.symbol(_GLYPHS[piece.lower()], (x + dx, y + dy), size, shade, fill=shade)
    elif style.pieces != "print":
        canvas.symbol(_GLYPHS[piece.lower()], (x + 2, y + 2), size, mix(shade, BLACK, 0.2))
    canvas.symbol(_GLYPHS[piece], (x, y), size, outline, fill=body if piece.isupper() else detail, needed=True)


def draw_arrow(canvas: Canvas, style: Style, start: Point, end: Point, side: int) -> None:
    """An arrow between the middles of two squares, on a pale edge that parts it from all that it crosses."""
    square = side / distance(start, end)
    dot, tip = along(start, end, _DOT_OFFSET * square), along(end, start, _TIP_OFFSET * square)
    canvas.disc(dot, 6, WHITE)
    canvas.line(dot, along(end, start, 0.2 * square), WHITE, 6)
    canvas.arrow(dot, tip, style.arrow, 3, head=15, needed=True)
    canvas.disc(dot, 4.5, style.arrow)
