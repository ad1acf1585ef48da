"""A grid of icons, as a printed table, a wall of glazed tiles or a tray of tokens."""

from itertools import chain

from trace_tasks_core import LETTERS, Scene
from trace_tasks_core.draw import NAMED, Box, Canvas, Look, mix
from trace_tasks_core.draw.icons import draw_icon, ink_on
from trace_tasks_core.draw.surface import PATCH

from .tiles import Grid, cell_name

GRID = Scene("icons", "pattern_grid", {"cells": ("ruled", "glazed", "tokens", "tinted"), "frame": ("thin", "bold")})

_HEADING = 34
_RIM = 8
_LARGEST_CELL = 144


def canvas_for(look: Look, grid: Grid, wider: int = 0) -> Canvas:
    """A canvas that the grid fills well, with some more width for other things."""
    columns, rows = len(grid[0]), len(grid)
    cell = min(128, look.layout.pick((560, 780) if max(columns, rows) < 9 else (780, 1000)) // max(columns, rows))
    width, height = (PATCH * -(-(side + 80) // PATCH) for side in (columns * cell + wider, rows * cell))
    return look.canvas(width, height)


def cell_size(room: Box, grid: Grid, headings: bool = False) -> int:
    """The largest cell for which the grid fits. Cells come in few sizes, so that stamps are reused."""
    spare = 2 * _RIM + headings * _HEADING
    return int(min((room.width - spare) / len(grid[0]), (room.height - spare) / len(grid), _LARGEST_CELL)) // 4 * 4


def _draw_grid(canvas: Canvas, look: Look, grid: Grid, box: Box) -> None:
    """Draw a grid whose cells fill the box, with its rim just outside."""
    theme, bold = look.theme, look["frame"] == "bold"
    canvas.rect(box.inset(-_RIM), theme.panel, theme.accent if bold else theme.line, 5 if bold else 2, radius=12)
    for tile, cell in zip(chain(*grid), box.grid(len(grid[0]), len(grid)), strict=True):
        _draw_tile(canvas, look, tile, cell)


def draw_headed(canvas: Canvas, look: Look, grid: Grid, room: Box) -> Box:
    """Draw a grid with column letters and row numbers, place each cell by its name, and return the cells' box."""
    cell, columns, rows = cell_size(room, grid, headings=True), len(grid[0]), len(grid)
    inner = room._replace(x0=room.x0 + _HEADING, y0=room.y0 + _HEADING).inset(_RIM)
    width, height = columns * cell, rows * cell
    box = look.somewhere(inner.inset((inner.width - width) / 4, (inner.height - height) / 4), width, height)
    _draw_grid(canvas, look, grid, box)
    for at, place in enumerate(box.grid(columns, rows)):
        row, column = divmod(at, columns)
        canvas.place(cell_name(row, column), place, spacing=(place.width, place.height))
        if not row:
            canvas.text(LETTERS[column], (place.center[0], box.y0 - _RIM - 18), 22, bold=True)
        if not column:
            canvas.text(str(row + 1), (box.x0 - _RIM - 20, place.center[1]), 22, bold=True)
    return box


def draw_centered(canvas: Canvas, look: Look, grid: Grid, room: Box, cell: int) -> None:
    """Draw a grid without headings in the middle of the room."""
    _draw_grid(canvas, look, grid, Box.at(room.center, len(grid[0]) * cell, len(grid) * cell).snapped())


def _draw_tile(canvas: Canvas, look: Look, tile: str, box: Box) -> None:
    (name, shape), theme, style = tile.split(), look.theme, look["cells"]
    colour, side = NAMED[name], int(box.width)
    if style in ("glazed", "tokens"):
        if style == "glazed":
            canvas.rect(box.inset(2), colour, radius=side // 10)
        else:
            canvas.disc(box.center, side // 2 - 2, colour)
        draw_icon(canvas, shape, box.center, side * 3 // 8, ink_on(colour))
        return
    if style == "ruled":
        canvas.rect(box, None, theme.grid, 1)
    else:
        canvas.rect(box.inset(2), mix(theme.panel, colour, 0.2), radius=side // 10)
    draw_icon(canvas, shape, box.center, side * 2 // 5, colour, theme.ink)
