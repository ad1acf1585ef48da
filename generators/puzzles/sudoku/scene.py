"""A partly filled sudoku of 4, 6, 9 or 12 cells a side. Each cell is placed as `cell_<number>`."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from trace_tasks_core import LETTERS, Draws, Levels, Scene, Task
from trace_tasks_core.draw import Canvas, Look, on

from .boards import PLAIN_BOARDS, draw_page, draw_rulings, draw_tiles
from .entries import draw_entries
from .grids import BOX_SHAPES, Boxes, Digits, Layout, filled, layout_for, layout_of, solved_grid
from .jigsaw import jigsaw_boxes

SUDOKU = Scene(
    "puzzles",
    "sudoku",
    {"board": PLAIN_BOARDS, "digits": ("bold", "light", "rainbow")},
    higher_axes={"board": ("clipping", "book", "app"), "digits": ("pencilled", "ballpoint", "light")},
    textbook=True,
)

GRID = Levels(
    size=(4, 6, 6, 9, 9, 9, 9, 9, 12, 12),
    jigsaw=(False,) * 6 + (True,) * 4,
    sway=(0, 0, 0, 0, 0, 0, 0, 12, 16, 20),
    dotted=(0.0,) * 8 + (0.3, 0.85),
)
"""`sway` is by how many degrees the rows and the columns may slant, so that coordinates no longer tell a cell's row.

`dotted` is the share of the digits that are shown as so many dots, and so must each be counted.
"""

_LARGEST_FIGURE = 9


class Grid:
    """The fields that the state of every task has."""

    digits: Digits
    boxes: Boxes
    sway: int
    dotted: float

    @property
    def layout(self) -> Layout:
        return layout_of(self.digits, self.boxes)

    @property
    def irregularity(self) -> tuple[Boxes, ...]:
        """What a key adds for irregular boxes, and for no others."""
        return (self.boxes,) if self.boxes else ()

    @property
    def marks(self) -> Mapping[int, str]:
        """The characters that stand on patches."""
        return {}

    @property
    def ringed(self) -> Sequence[int]:
        return ()


Shown = TypeVar("Shown", bound=Grid)


def solved_puzzle(draws: Draws) -> tuple[Digits, Layout]:
    """A full grid of the level's size, and its boxes."""
    size = draws.level.size
    solution = draws.once(solved_grid, size)
    return solution, layout_for(size, draws.once(jigsaw_boxes, solution) if draws.level.jigsaw else ())


class SudokuTask(Task[Shown]):
    """What the questions about a sudoku share."""

    scene = SUDOKU
    edition = 3

    def draw(self, state: Shown, look: Look) -> Canvas:
        return draw_sudoku(state.digits, look, state.marks, state.boxes, state.sway, state.ringed, state.dotted)

    def family(self, state: Shown) -> object:
        return filled(state.digits)

    def slots(self, state: Shown) -> Mapping[str, object]:
        return size_slots(state.digits)

    def prompt_notes(self, state: Shown) -> list[str]:
        applies = {
            "rectangles": not state.boxes,
            "jigsaw": state.boxes,
            "two_figures": state.layout.size > _LARGEST_FIGURE,
            "sway": state.sway,
            "dots": state.dotted,
        }
        return [note for note in applies if applies[note]]

    def in_words(self, state: Shown) -> str:
        size, signs = state.layout.size, {**dict.fromkeys(state.ringed, "()"), **state.marks}
        cells = [signs.get(cell, str(digit or "-")) for cell, digit in enumerate(state.digits)]
        ring = " and () is an empty cell with a ring" if state.ringed else ""
        lines = [f"A sudoku of {size} rows and {size} columns, from the top left, where - is an empty cell{ring}."]
        lines += _row_lines(cells, size)
        if state.boxes:
            lines.append("The boxes are irregular. Cells with the same small letter lie in the same box.")
            lines += _row_lines([LETTERS[box].lower() for box in state.boxes], size)
        else:
            lines.append("Its boxes are {} cells wide and {} high.".format(*BOX_SHAPES[size]))
        return "\n".join(lines)


def _row_lines(cells: Sequence[str], size: int) -> list[str]:
    return [f"Row {row + 1}: {' '.join(cells[row * size : (row + 1) * size])}" for row in range(size)]


def size_slots(digits: Digits) -> dict[str, object]:
    """What the prompt says of the grid's size."""
    size = layout_of(digits).size
    return dict(zip(("size", "box_width", "box_height"), (size, *BOX_SHAPES[size]), strict=True))


def draw_sudoku(
    digits: Digits, look: Look, marks: Mapping[int, str] | None = None, boxes: Boxes = (), sway: int = 0,
    ringed: Sequence[int] = (), dotted: float = 0.0,
) -> Canvas:  # fmt: skip
    """The grid, with a character on a coloured patch in each marked cell."""
    layout, theme, rng = layout_of(digits, boxes), look.theme, look.layout
    size, is_plain = layout.size, look["board"] in PLAIN_BOARDS and not boxes and not sway
    if size > _LARGEST_FIGURE:
        side = 1344 if sway else 1120
    elif is_plain:
        side = rng.pick((672, 672, 896) if size == _LARGEST_FIGURE else (448, 672, 672))
    else:
        side = 1120 if sway else 896
    canvas, hue = look.canvas(side, side), theme.readable(rng.pick(theme.series[:6]))
    if is_plain:
        pitch = int((side - 44) * rng.uniform(0.82, 1) / size) // 2 * 2
        board = look.somewhere(canvas.box.inset(22), pitch * size, pitch * size)
        if look["board"] == "tiles":
            cells = draw_tiles(canvas, board, size, hue)
        else:
            cells = draw_rulings(canvas, board, size, hue, shaded=look["board"] == "shaded")
    else:
        cells = draw_page(canvas, look, layout, hue, sway)
        pitch = int(cells[0].width)
    for cell, box in enumerate(cells):
        canvas.place(f"cell_{cell}", box.center, size=cells[0].width, spacing=cells[0].width)
    text_size = 4 * round(pitch * (0.15 if size <= _LARGEST_FIGURE else 0.125))
    draw_entries(canvas, look, digits, cells, text_size, dotted)
    for cell in ringed:
        canvas.disc(cells[cell].center, round(0.33 * pitch), None, hue, 4, needed=True)
    for cell, character in (marks or {}).items():
        canvas.rect(cells[cell].inset(pitch // (6 if sway else 9)), hue, radius=pitch // 6, needed=True)
        canvas.text(character, cells[cell].center, 4 * round(pitch * 0.12), on(hue), bold=True)
    return canvas
