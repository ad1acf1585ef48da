"""A minesweeper board: a header, then covered, flagged and open cells inside their coordinates."""

from collections.abc import Sequence

from trace_tasks_core import LETTERS, Levels, Scene, Task, listing
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Look, mix, on
from trace_tasks_core.draw.game_board import GameBoard

from .headers import HEADERS, NARROWEST_HEADER
from .rules import COVERED, FLAG, SAFE, Field
from .skins import DARK, draw_cover, draw_flag, draw_open, skin_of

_SKINS = ("classic", "lawn", "ocean", "themed")
MINESWEEPER = Scene(
    "games",
    "minesweeper",
    axes={"skin": _SKINS, "tile_style": ("beveled", "rounded", "flat"), "header": ("panel",)},
    higher_axes={"skin": ("classic", *_SKINS, "meadow", "night", "minimal"), "header": tuple(HEADERS)},
    textbook=True,
)

BOARDS = Levels(
    columns=(6, 7, 8, 9, 10, 14, 16, 20, 24, 26),
    rows=(6, 6, 7, 8, 9, 12, 16, 18, 20, 24),
    label_step=(1, 1, 1, 1, 1, 1, 1, 2, 5, 5),
)


class MinesweeperTask(Task[Field]):
    """A question about a minefield. Each cell is placed under its name, such as `C4`."""

    scene = MINESWEEPER
    edition = 2

    def draw(self, state: Field, look: Look) -> Canvas:
        columns, rows, theme, skin = len(state.rows[0]), len(state.rows), look.theme, skin_of(look)
        style = "flat" if theme.textbook else look["tile_style"]
        draw_header, header_height = HEADERS["page" if theme.textbook else look["header"]]
        board = GameBoard(look, columns, rows, above=header_height)
        canvas, side = board.canvas, board.side
        border = WHITE if theme.textbook else mix(skin.window, theme.ink, 0.3)
        canvas.rect(board.whole, skin.window, border, 3, radius=4 if style == "beveled" else 18)
        bar = Box(board.grid.x0, board.whole.y0 + 16, board.grid.x1, board.frame.y0)
        if bar.width >= NARROWEST_HEADER:
            draw_header(canvas, look.layout, bar, skin)
        numerals = [str(row + 1) for row in range(rows)]
        letters, numerals = (_thinned(names, state.label_step) for names in (LETTERS[:columns], numerals))
        board.label(letters, numerals, on(skin.window))
        canvas.rect(board.grid.inset(-2), BLACK if theme.textbook else mix(skin.opened, on(skin.opened), 0.25))

        def paint(cell: Box, shown: str, marked: bool, shaded: bool) -> None:
            colours = skin.shaded() if shaded else skin
            if shown.isdigit():
                draw_open(canvas, cell, colours, style, int(shown))
                return
            draw_cover(canvas, cell, colours.marked if marked else colours.covered, style)
            if marked:
                canvas.disc(cell.center, side * 0.32, DARK, needed=True)
                canvas.text("?", cell.center, side * 0.5, WHITE, bold=True)
            elif shown == FLAG:
                draw_flag(canvas, cell, colours)

        for y, row in enumerate(state.rows):
            for x, shown in enumerate(row):
                cell, name = board.cell(x, y), f"{LETTERS[x]}{y + 1}"
                canvas.place(name, cell, spacing=side)
                board.tile(cell, paint, shown, name in state.marked, skin.chequered and (x + y) % 2 == 1)
        return canvas

    def meaning(self, state: Field) -> object:
        shown = state.rows, sorted(state.marked)
        return (*shown, state.asked) if state.asked else shown

    def family(self, state: Field) -> object:
        return state.rows

    def prompt_notes(self, state: Field) -> Sequence[str]:
        return ["few_labels"] if state.label_step > 1 else []

    def in_words(self, state: Field) -> str:
        lines = [
            f"A Minesweeper board with the columns A to {LETTERS[len(state.rows[0]) - 1]}, each row from the left. "
            f"A digit is an open cell, with 0 for a blank; {COVERED} is a covered cell, and {FLAG} one with a flag."
        ]
        lines += [f"Row {y}: {' '.join(row.replace(SAFE, COVERED))}" for y, row in enumerate(state.rows, 1)]
        if state.marked:
            lines.append(f"Covered cells with a question mark: {listing(sorted(state.marked, key=state.index))}.")
        return "\n".join(lines)


def _thinned(names: Sequence[str], step: int) -> list[str]:
    """The first name, the last, and every so many, with gaps for the others."""
    return [name if place in (1, len(names)) or place % step == 0 else "" for place, name in enumerate(names, 1)]
