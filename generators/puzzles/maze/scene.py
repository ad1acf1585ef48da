"""A rectangular maze seen from above. Each cell is placed as `cell_<number>`."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from trace_tasks_core import Scene
from trace_tasks_core.draw import BLACK, NAMED, WHITE, Box, Colour, Look, Point, legible, mix, on, polar

from .corridors import Maze, Side

MAZE = Scene("puzzles", "maze", {"walls": ("pen", "hedge", "stone", "neon"), "floor": ("checker", "dots", "tiles")})

_THICKNESS = {"pen": 0.07, "hedge": 0.24, "stone": 0.19, "neon": 0.13}
_APRON = 68  # the room outside the wall for an exit's letter or the entrance arrow


class Board:
    """A drawn maze, with `gaps` in its outer wall, that is ready for its markers."""

    def __init__(self, maze: Maze, look: Look, gaps: Sequence[Side] = ()) -> None:
        self.maze, theme, rng = maze, look.theme, look.layout
        base = 672 if maze.columns + maze.rows < 18 else 896
        self.canvas = look.canvas(base + 224 * (maze.columns > maze.rows), base + 224 * (maze.rows > maze.columns))
        top, right, bottom, left = (
            rng.integer(0, 28) + (_APRON if any(gap.side == side for gap in gaps) else 28) for side in range(4)
        )
        room = Box(left, top, self.canvas.width - right, self.canvas.height - bottom)
        self.pitch = int(min(room.width / maze.columns, room.height / maze.rows)) // 4 * 4
        self.box = look.somewhere(room, self.pitch * maze.columns, self.pitch * maze.rows)
        self.cells = self.box.grid(maze.columns, maze.rows)
        self.thickness = 2 * max(2, round(min(self.pitch, 84) * _THICKNESS[look["walls"]] / 2))
        self.radius = min(26, (self.pitch - self.thickness) // 2 - 4)
        hue, self.lead, self.label = (theme.readable(colour) for colour in rng.sample(theme.series[:6], 3))
        wall = {"pen": theme.ink, "hedge": NAMED["green"], "stone": theme.muted, "neon": hue}[look["walls"]]
        self._floor(look["floor"], theme.tint(wall if look["walls"] == "hedge" else hue))
        self._walls(look["walls"], legible(wall, theme.page, theme.tint(theme.ink)), gaps)

    def _floor(self, style: str, wash: Colour) -> None:
        canvas, columns = self.canvas, self.maze.columns
        canvas.rect(self.box, mix(wash, canvas.theme.ink, 0.1) if style == "tiles" else canvas.theme.panel)
        for cell, box in enumerate(self.cells):
            canvas.place(f"cell_{cell}", box.center, size=self.pitch, spacing=self.pitch)
            if style == "tiles":
                canvas.rect(box.inset(1), wash)
            elif style == "checker" and sum(divmod(cell, columns)) % 2:
                canvas.rect(box, wash)
            if style == "dots" or self.pitch > 88:  # a large cell would look bare
                canvas.disc(box.center, 3.5, mix(wash, canvas.theme.ink, 0.3))

    def _runs(self, gaps: Sequence[Side]) -> Iterator[Box]:
        """Each unbroken stretch of wall, as a box with no thickness."""
        maze, cells = self.maze, range(len(self.cells))
        rows = [cells[first : first + maze.columns] for first in cells[:: maze.columns]]
        columns = [cells[first :: maze.columns] for first in range(maze.columns)]
        for side, lines in enumerate((rows, columns[-1:], rows[-1:], columns)):
            walled = [
                not openings >> side & 1 and (cell, side) not in gaps for cell, openings in enumerate(maze.openings)
            ]
            for run in (list(run) for line in lines for solid, run in groupby(line, walled.__getitem__) if solid):
                (x0, y0, _, _), (_, _, x1, y1) = self.cells[run[0]], self.cells[run[-1]]
                yield Box(x1 if side == 1 else x0, y1 if side == 2 else y0, x0 if side == 3 else x1, y1 if side else y0)

    def _walls(self, style: str, colour: Colour, gaps: Sequence[Side]) -> None:
        canvas, half = self.canvas, self.thickness // 2
        walls = [run.inset(-half) for run in self._runs(gaps)]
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

    def outside(self, gap: Side, distance: float) -> Point:
        """The point this far beyond a gap in the outer wall."""
        return polar(self.cells[gap.cell].center, self.pitch / 2 + distance, 90 * gap.side)

    def token(self, at: Point, letter: str, colour: Colour) -> None:
        """A lettered disc."""
        self.canvas.disc(at, self.radius, colour, needed=True)
        self.canvas.text(letter, at, 1.25 * self.radius, on(colour), bold=True)

    def start(self, cell: int) -> None:
        self.token(self.cells[cell].center, "S", self.lead)
