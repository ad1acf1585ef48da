"""Floors and walls made of upright rectangles, for a small maze with straight rows and no bridges."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, mix

from .corridors import Maze, Side

STYLES = ("pen", "hedge", "stone", "neon")

_BARE_PITCH = 88
"""A larger cell would look bare without a dot."""


def draw_floor(canvas: Canvas, cells: Sequence[Box], columns: int, style: str, wash: Colour) -> None:
    theme = canvas.theme
    canvas.rect(cells[0].union(cells[-1]), mix(wash, theme.ink, 0.1) if style == "tiles" else theme.panel)
    for cell, box in enumerate(cells):
        if style == "tiles":
            canvas.rect(box.inset(1), wash)
        elif style == "checker" and sum(divmod(cell, columns)) % 2:
            canvas.rect(box, wash)
        if style == "dots" or box.width > _BARE_PITCH:
            canvas.disc(box.center, 3.5, mix(wash, theme.ink, 0.3))


def wall_runs(maze: Maze, boxes: Sequence[Box], gaps: Sequence[Side]) -> Iterator[Box]:
    """Each unbroken stretch of wall, as a box with no thickness."""
    cells = range(len(boxes))
    rows = [cells[first : first + maze.columns] for first in cells[:: maze.columns]]
    columns = [cells[first :: maze.columns] for first in range(maze.columns)]
    for side, lines in enumerate((rows, columns[-1:], rows[-1:], columns)):
        walled = [not maze.is_open(cell, side) and (cell, side) not in gaps for cell in cells]
        for run in (list(run) for line in lines for solid, run in groupby(line, walled.__getitem__) if solid):
            (x0, y0, _, _), (_, _, x1, y1) = boxes[run[0]], boxes[run[-1]]
            yield Box(x1 if side == 1 else x0, y1 if side == 2 else y0, x0 if side == 3 else x1, y1 if side else y0)


def draw_walls(canvas: Canvas, runs: Iterator[Box], style: str, colour: Colour, thickness: int) -> None:
    half = thickness // 2
    walls = [run.inset(-half) for run in runs]
    radius = half if style in ("hedge", "neon") else 0
    if style == "stone":
        for wall in walls:
            canvas.rect(wall.moved(3, 3), mix(canvas.theme.panel, BLACK, 0.6 if canvas.theme.dark else 0.22))
    for wall in walls:
        # Only the first is checked for contrast, as the others lie partly on walls of the same colour.
        canvas.rect(wall, colour, radius=radius, needed=wall is walls[0])
    if style in ("hedge", "stone"):
        for wall in walls:
            canvas.rect(wall.inset(half // 2 + 1), mix(colour, WHITE, 0.22))
