"""Symbols that stand for a column's words, as in a comparison table, and their key."""

from collections.abc import Callable

from trace_tasks_core.draw import Box, Canvas, Point, rotated

from .records import Column

KEY_PITCH = 26
_RADIUS = 8
_KEY_TEXT, _KEY_HEADER, _KEY_ENTRY = 15, 96, 112


def _filled_ball(canvas: Canvas, center: Point, index: int) -> None:
    canvas.disc(center, _RADIUS, None, canvas.theme.ink, 1.5, needed=True)
    if index:
        canvas.wedge(center, _RADIUS - 1, 0, 90 * index, canvas.theme.ink)


def _pointer(canvas: Canvas, center: Point, index: int) -> None:
    corners = [(0.0, -_RADIUS), (0.7 * _RADIUS, _RADIUS - 1), (-0.7 * _RADIUS, _RADIUS - 1)]
    canvas.polygon(rotated(corners, 90 * index, center), canvas.theme.ink, needed=True)


def _filled_corner(canvas: Canvas, center: Point, index: int) -> None:
    square = Box.at(center, 2 * _RADIUS)
    canvas.rect(square, None, canvas.theme.ink, 1, needed=True)
    canvas.rect(square.grid(2, 2)[index], canvas.theme.ink)


def _signal_bars(canvas: Canvas, center: Point, index: int) -> None:
    x, foot = center[0] - 11, center[1] + _RADIUS
    canvas.rect(Box(x, foot - 1, x + 22, foot), canvas.theme.ink)
    for bar in range(index + 1):
        canvas.rect(Box(x + 6 * bar, foot - 4 * (bar + 1), x + 6 * bar + 4, foot), canvas.theme.ink, needed=True)


Family = Callable[[Canvas, Point, int], None]
FAMILIES: tuple[Family, ...] = (_filled_ball, _pointer, _filled_corner, _signal_bars)
"""Each draws four symbols that look alike."""


def draw_symbol(canvas: Canvas, family: Family, at: Point, index: int) -> Box:
    """One symbol on whole pixels, and the box around it."""
    center = round(at[0]), round(at[1])
    family(canvas, center, index)
    return Box.at(center, 3 * _RADIUS, 2 * _RADIUS + 2)


def draw_key(canvas: Canvas, family: Family, start: Point, column: Column) -> None:
    """One line that gives the word for each of a column's symbols."""
    x, y = start
    canvas.text(f"{column.header}:", start, _KEY_TEXT, anchor="lm", bold=True)
    for index, word in enumerate(column.words):
        symbol = draw_symbol(canvas, family, (x + _KEY_HEADER + _KEY_ENTRY * index, y), index)
        canvas.place(f"key_{column.header}_{index}", symbol)
        canvas.text(word, (symbol.x1 + 6, y), _KEY_TEXT, anchor="lm")
