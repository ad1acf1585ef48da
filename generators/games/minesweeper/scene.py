"""A minesweeper window: a title bar, then covered, flagged and open cells inside their coordinates."""

from typing import NamedTuple

from trace_tasks_core import LETTERS, Scene, Task
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, legible, mix, on, rgb
from trace_tasks_core.draw.game_board import GameBoard

from .rules import FLAG, Field

_NUMBERS = tuple(map(rgb, ("#1d4ed8", "#15803d", "#dc2626", "#6d28d9", "#9a3412", "#0f766e", "#1f2937", "#6b7280")))
_YELLOW, _RED, _DARK = rgb("#fbd93c"), rgb("#e02020"), rgb("#17171a")
_BAR = 64

MINESWEEPER = Scene(
    "games",
    "minesweeper",
    axes={"skin": ("classic", "lawn", "ocean", "themed"), "tile_style": ("beveled", "rounded", "flat")},
)


class _Skin(NamedTuple):
    window: Colour
    covered: Colour
    opened: Colour


# Covered cells differ from open ones in lightness, and not only in hue or bevel.
_SKINS = {
    "classic": _Skin(rgb("#c3c3c3"), rgb("#9fa3aa"), rgb("#f1f1ef")),
    "lawn": _Skin(rgb("#3f6a26"), rgb("#7fb842"), rgb("#f7e9cd")),
    "ocean": _Skin(rgb("#16365c"), rgb("#58a0e8"), rgb("#f2f7fc")),
}


class MinesweeperTask(Task[Field]):
    """A question about a minefield. Each cell is placed under its name, such as `C4`."""

    scene = MINESWEEPER

    def draw(self, state: Field, look: Look) -> Canvas:
        columns, rows, theme, style = len(state.rows[0]), len(state.rows), look.theme, look["tile_style"]
        board = GameBoard(look, columns, rows, above=_BAR)
        canvas, side = board.canvas, board.side
        themed = _Skin(
            theme.tint(theme.accent), mix(theme.accent, theme.panel if theme.dark else WHITE, 0.35), theme.panel
        )
        skin = _SKINS.get(look["skin"], themed)
        ruling = mix(skin.opened, on(skin.opened), 0.25)
        canvas.rect(
            board.whole, skin.window, mix(skin.window, theme.ink, 0.3), 3, radius=4 if style == "beveled" else 18
        )
        _title_bar(canvas, look, Box(board.grid.x0, board.whole.y0 + 16, board.grid.x1, board.frame.y0), skin)
        board.label(LETTERS[:columns], [str(row + 1) for row in range(rows)], on(skin.window))
        canvas.rect(board.grid.inset(-2), ruling)

        def paint(cell: Box, shown: str, marked: bool) -> None:
            if shown.isdigit():
                canvas.rect(cell.inset(1), skin.opened, radius=side // 12 * (style == "rounded"))
                if shown != "0":
                    ink = legible(_NUMBERS[int(shown) - 1], skin.opened, ratio=7 if on(skin.opened) == WHITE else 4.5)
                    canvas.text(shown, cell.center, side * 0.62, ink, bold=True)
                return
            face = _YELLOW if marked else skin.covered
            _cover(canvas, cell.inset(1), face, style)
            if marked:
                canvas.disc(cell.center, side * 0.32, _DARK, needed=True)
                canvas.text("?", cell.center, side * 0.5, WHITE, bold=True)
            elif shown == FLAG:
                _flag(canvas, cell, on(face))

        for y, row in enumerate(state.rows):
            for x, shown in enumerate(row):
                cell, name = board.cell(x, y), f"{LETTERS[x]}{y + 1}"
                canvas.place(name, cell, spacing=board.side)
                board.tile(cell, paint, shown, name in state.marked)
        return canvas

    def meaning(self, state: Field) -> object:
        return state.rows, sorted(state.marked)

    def family(self, state: Field) -> object:
        return state.rows


def _cover(canvas: Canvas, box: Box, face: Colour, style: str) -> None:
    lit, shaded, edge = mix(face, WHITE, 0.55), mix(face, BLACK, 0.35), box.width // 11
    if style == "beveled":
        canvas.rect(box, lit)
        canvas.polygon([(box.x1, box.y0), (box.x1, box.y1), (box.x0, box.y1)], shaded)
        canvas.rect(box.inset(edge), face)
    elif style == "rounded":
        canvas.rect(box, shaded, radius=2 * edge)
        canvas.rect(box._replace(y1=box.y1 - edge), face, radius=2 * edge)
    else:
        canvas.rect(box, face, mix(face, BLACK, 0.2), 2)


def _flag(canvas: Canvas, cell: Box, pole: Colour) -> None:
    cloth = [cell.point(0.38, 0.18), cell.point(0.78, 0.36), cell.point(0.38, 0.54)]
    canvas.polygon(cloth, _RED, pole, 2, needed=True)
    canvas.rect(Box(*cell.point(0.34, 0.17), *cell.point(0.4, 0.74)), pole)
    canvas.rect(Box(*cell.point(0.24, 0.71), *cell.point(0.56, 0.79)), pole, radius=2)


def _title_bar(canvas: Canvas, look: Look, bar: Box, skin: _Skin) -> None:
    """A face, a title and a timer. There is no mine counter, as the total would be one more clue."""
    (x, y), timer = (bar.x0 + 21, bar.center[1]), bar._replace(x0=bar.x1 - 92).inset(0, 4)
    canvas.disc((x, y), 20, _YELLOW, _DARK)
    for eye in (x - 7, x + 7):
        canvas.disc((eye, y - 5), 2.5, _DARK)
    canvas.arc((x, y), 11, 120, 240, _DARK)
    canvas.text("Minesweeper", (x + 34, y), 26, on(skin.window), anchor="lm", bold=True)
    canvas.rect(timer, _DARK, radius=6)
    seconds = look.layout.integer(5, 420)
    canvas.text(f"{seconds // 60}:{seconds % 60:02}", timer.center, 26, rgb("#ff6b5e"), bold=True)
