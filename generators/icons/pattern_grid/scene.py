"""A grid of icons, as a printed table, a wall of tiles, a quilt, strings of beads or a tray of tokens."""

from itertools import chain
from typing import Protocol, TypeVar

from trace_tasks_core import LETTERS, Scene, Task
from trace_tasks_core.draw import NAMED, Box, Canvas, Look
from trace_tasks_core.draw.surface import PATCH

from .cells import KEY_HEIGHT, draw_key, draw_tile
from .tiles import COLOUR, Grid, cell_name, posed, shape_set_of, spoken

GRID = Scene(
    "icons",
    "pattern_grid",
    {"cells": ("ruled", "glazed", "tokens", "tinted"), "frame": ("thin", "bold")},
    higher_axes={"cells": ("ceramic", "stickers", "beads", "quilt")},
    textbook=True,
)

_HEADING = 34
_RIM = 8
_LARGEST_CELL = 144
_LONGEST_SMALL_GRID = 12
_WIDEST, _FINE_CELL = 1480, 92  # for grids that are long, or whose poses must be seen


class Shown(Protocol):
    @property
    def grid(self) -> Grid: ...


State = TypeVar("State", bound=Shown)


class GridTask(Task[State]):
    scene = GRID
    edition = 2

    def meaning(self, state: State) -> object:
        return state.grid

    def other_grids(self, state: State) -> dict[str, Grid]:
        """What is drawn beside the main grid, by title."""
        return {}

    def in_words(self, state: State) -> str:
        lines = ["Rows are listed from the top, and their cells from the left, starting with column A."]
        for title, grid in {"The main grid": state.grid, **self.other_grids(state)}.items():
            lines.append(f"{title}:")
            lines += [f"Row {number}: {', '.join(map(spoken, row))}." for number, row in enumerate(grid, 1)]
        return "\n".join(lines)

    def prompt_notes(self, state: State) -> list[str]:
        return [shape_set_of(state.grid)]


def canvas_for(look: Look, grid: Grid, wider: int = 0) -> Canvas:
    """A canvas that the grid fills well, with some more width for other things."""
    columns, rows = len(grid[0]), len(grid)
    longest = max(columns, rows)
    if posed(grid[0][0]) or longest > _LONGEST_SMALL_GRID:
        cell = min(_FINE_CELL, (_WIDEST - wider) // longest)
    else:
        cell = min(128, look.layout.pick((560, 780) if longest < 9 else (780, 1000)) // longest)
    width, height = (PATCH * -(-(side + 80) // PATCH) for side in (columns * cell + wider, rows * cell))
    return look.canvas(width, height)


def page_room(canvas: Canvas, look: Look, *grids: Grid, margin: int = 30) -> Box:
    """The room inside the margins. A textbook gives the foot of it to a key to the grids' colors."""
    room = look.margins(canvas.box, 10, margin)
    if look.theme.textbook:
        used = {tile.split()[COLOUR] for tile in set(chain.from_iterable(chain(*grids)))}
        room, foot = room.cut_top(room.height - KEY_HEIGHT, 4)
        draw_key(canvas, [name for name in NAMED if name in used], foot)
    return room


def cell_size(room: Box, grid: Grid, headings: bool = False) -> int:
    """The largest cell for which the grid fits. Cells come in few sizes, so that stamps are reused."""
    spare = 2 * _RIM + headings * _HEADING
    return int(min((room.width - spare) / len(grid[0]), (room.height - spare) / len(grid), _LARGEST_CELL)) // 4 * 4


def _draw_grid(canvas: Canvas, look: Look, grid: Grid, box: Box) -> None:
    """Draw a grid whose cells fill the box, with its rim just outside."""
    theme, bold = look.theme, look["frame"] == "bold"
    canvas.rect(box.inset(-_RIM), theme.panel, theme.accent if bold else theme.line, 5 if bold else 2, radius=12)
    if not canvas.paints:
        return
    for tile, cell in zip(chain(*grid), box.grid(len(grid[0]), len(grid)), strict=True):
        draw_tile(canvas, look, tile, cell)


def draw_headed(canvas: Canvas, look: Look, grid: Grid, room: Box, headings: bool = True) -> Box:
    """Draw a grid with column letters and row numbers, place each cell by its name, and return the cells' box."""
    cell, columns, rows = cell_size(room, grid, headings=True), len(grid[0]), len(grid)
    inner = room._replace(x0=room.x0 + _HEADING, y0=room.y0 + _HEADING).inset(_RIM)
    width, height = columns * cell, rows * cell
    box = look.somewhere(inner.inset((inner.width - width) / 4, (inner.height - height) / 4), width, height)
    _draw_grid(canvas, look, grid, box)
    for at, place in enumerate(box.grid(columns, rows)):
        row, column = divmod(at, columns)
        canvas.place(cell_name(row, column), place, spacing=(place.width, place.height))
        if headings and not row:
            canvas.text(LETTERS[column], (place.center[0], box.y0 - _RIM - 18), 22, bold=True)
        if headings and not column:
            canvas.text(str(row + 1), (box.x0 - _RIM - 20, place.center[1]), 22, bold=True)
    return box


def draw_centered(canvas: Canvas, look: Look, grid: Grid, room: Box, cell: int) -> None:
    """Draw a grid without headings in the middle of the room."""
    _draw_grid(canvas, look, grid, Box.at(room.center, len(grid[0]) * cell, len(grid) * cell).snapped())
