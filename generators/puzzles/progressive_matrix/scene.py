"""A three-by-three matrix of figures, with or without option cards."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from trace_tasks_core import LETTERS, Levels, Scene, Task, mention, tied_best
from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, mix, on, option_cards

from .figures import TEETH

T = TypeVar("T")
Painter = Callable[[Canvas, T, Point, int, Colour], None]
"""Draws one figure, given its centre, its side and its colour."""

MATRIX = Scene(
    "puzzles",
    "progressive_matrix",
    {"cells": ("cards", "ruled", "tinted"), "ink": ("plain", "coloured"), "rim": ("square",), "dot_style": ("hollow",)},
    higher_axes={"rim": tuple(TEETH), "dot_style": ("hollow", "solid")},
    textbook=True,
)
COUNT_LIMITS = Levels(greatest_count=(6, 6, 6, 6, 6, 11, 13, 16, 19, 22))
"""Up to six, a cell holds shapes in a border. Above that it holds a wheel."""

# For a number of options, beside the matrix or not: the canvas, and the columns and the rows of the cards.
_LAYOUTS = {
    (4, True): ((1120, 672), 2, 2),
    (4, False): ((896, 896), 4, 1),
    (8, True): ((1120, 896), 2, 4),
    (8, False): ((896, 1120), 4, 2),
    (16, True): ((1568, 896), 4, 4),
    (16, False): ((896, 1568), 4, 4),
}
# Figures with fine detail need a larger canvas and larger cards.
_FINE_CANVAS = 224
_FINE_CARD = 56
_FINE_FIGURE = 208
_FINE_OPTION = 192


class MatrixTask(Task[T]):
    scene = MATRIX
    annotation_type = "bbox"


def named(kind: str, letter: str) -> str:
    """`option C` or `cell C`, as a step mentions it."""
    return mention(f"{kind} {letter}", f"{kind}_{letter}")


def matrix_in_words(cells: Sequence[object], options: Sequence[object] = (), letters: str = "") -> str:
    """A line for each cell and each option. The missing cell is None."""
    lines = ["A three-by-three matrix."]
    for at, cell in enumerate(cells):
        letter = f" (cell {letters[at]})" if letters else ""
        lines.append(f"Row {at // 3 + 1}, column {at % 3 + 1}{letter}: {cell or 'a question mark'}.")
    lines += [f"Option {letter}: {option}." for letter, option in zip(LETTERS, options, strict=False)]
    return "\n".join(lines)


def cheapest(costs: Sequence[int], letters: str = LETTERS) -> list[str]:
    """The letters that tie for the lowest cost: the guess of a partial solver."""
    return tied_best(letters, costs, -1)


def _colour(look: Look) -> Colour:
    hue = look.theme.readable(look.layout.pick(look.theme.series[:6]))
    return look.theme.ink if look["ink"] == "plain" else hue


def _cells(canvas: Canvas, look: Look, board: Box, colour: Colour) -> list[Box]:
    theme, style = look.theme, look["cells"]
    cells = board.inset(4).grid(3, 3, 3 if style == "ruled" else 12)
    if style == "ruled":
        canvas.rect(cells[0].union(cells[-1]).inset(-3), theme.line)
    for cell in cells:
        if style == "cards":
            canvas.card(cell)
        elif style == "tinted":
            canvas.rect(cell, mix(theme.panel, colour, 0.1), mix(theme.panel, colour, 0.3), radius=4)
        else:
            canvas.rect(cell, theme.panel)
    return cells


def draw_with_options(
    cells: Sequence[T | None], options: Sequence[T], look: Look, paint: Painter[T], fine: bool = False
) -> Canvas:
    """The matrix, with a question mark in its missing cell, and the option cards on any side of it."""
    rng = look.layout
    beside, flip, card = rng.chance(), rng.chance(0.3), rng.pick((192, 200, 208)) + _FINE_CARD * fine
    (width, height), columns, rows = _LAYOUTS[len(options), beside]
    canvas, colour = look.canvas(width + _FINE_CANVAS * fine, height + _FINE_CANVAS * fine), _colour(look)
    room, depth = canvas.box.inset(16), (columns if beside else rows) * (card + 8)
    cut = room.cut_left if beside else room.cut_top
    first, second = cut(depth if flip else (room.width if beside else room.height) - depth - 30, 30)
    tray, rest = (first, second) if flip else (second, first)
    side = int(min(rest.width, rest.height)) // 12 * 12 - 12 * rng.below(3)
    boxes = _cells(canvas, look, look.somewhere(rest, side, side), colour)
    for box, cell in zip(boxes, cells, strict=True):
        if cell is None:
            canvas.place("missing", box)
            canvas.text("?", box.center, 96, look.theme.accent, bold=True)
        else:
            paint(canvas, cell, box.center, _FINE_FIGURE if fine else 160, colour)
    cards = look.somewhere(tray, columns * (card + 8), rows * (card + 8))
    rooms = option_cards(canvas, cards.grid(columns, rows, 10))
    for inside, option in zip(rooms, options, strict=True):
        paint(canvas, option, inside.moved(6, 0).center, _FINE_OPTION if fine else 136, colour)
    return canvas


def draw_lettered(cells: Sequence[T], letters: str, look: Look, paint: Painter[T], fine: bool = False) -> Canvas:
    """The full matrix. Each cell has a letter, and is placed as `cell_<letter>`."""
    whole = 896 if fine else look.layout.pick((672, 896))
    figure_side = _FINE_FIGURE if fine else 136 if whole == 672 else 176
    canvas, colour, accent = look.canvas(whole, whole), _colour(look), look.theme.accent
    side = whole - 24 * look.layout.integer(2, 3 if whole == 672 else 6)
    boxes = _cells(canvas, look, look.somewhere(canvas.box.inset(10), side, side), colour)
    for box, cell, letter in zip(boxes, cells, letters, strict=True):
        canvas.place(f"cell_{letter}", box)
        badge, (x, y) = (box.x0 + 22, box.y0 + 22), box.center
        canvas.disc(badge, 15, accent, needed=True)
        canvas.text(letter, badge, 19, on(accent), bold=True)
        paint(canvas, cell, (x + 9, y + 9), figure_side, colour)
    return canvas
