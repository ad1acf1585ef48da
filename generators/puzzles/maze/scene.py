"""A rectangular maze seen from above. Each cell is placed as `cell_<number>`."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Protocol, TypeVar

from trace_tasks_core import Levels, Scene, Task
from trace_tasks_core.draw import BLACK as BLACK
from trace_tasks_core.draw import NAMED as NAMED
from trace_tasks_core.draw import WHITE as WHITE
from trace_tasks_core.draw import Box, Colour, Look, Point, along, bearing, legible, on, polar
from trace_tasks_core.draw.lattice import Lattice

from . import upright
from .corridors import BRIDGE, SIDES, Maze, Side
from .styles import THICKNESS, Painter, wall_colour

MAZE = Scene(
    "puzzles",
    "maze",
    {"walls": upright.STYLES, "floor": ("checker", "dots", "tiles")},
    higher_axes={"walls": ("pen", "garden", "wood", "arcade", "ribbon"), "floor": ("dots", "tiles")},
    textbook=True,
)

SWAY = Levels(sway=(0, 0, 0, 0, 0, 0, 0, 10, 16, 22))
"""By how many degrees the rows and the columns may slant, so that coordinates no longer tell a cell's row."""
TANGLE = SWAY | Levels(weaving=(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.5, 0.8, 1.0))

_CANVAS_SIDES = ((18, 672), (28, 896), (36, 1120), (42, 1344))
"""For mazes with fewer columns and rows together than each number."""
_LARGEST_CANVAS = 1568
_APRON = 68  # the room outside the wall for an exit's letter or the entrance arrow


def _canvas_size(maze: Maze) -> tuple[int, int]:
    base = next((side for limit, side in _CANVAS_SIDES if maze.columns + maze.rows < limit), _LARGEST_CANVAS)
    longer = min(base + 224, _LARGEST_CANVAS)
    return longer if maze.columns > maze.rows else base, longer if maze.rows > maze.columns else base


class Board:
    """A drawn maze, with `gaps` in its outer wall, that is ready for its markers."""

    def __init__(self, maze: Maze, look: Look, gaps: Sequence[Side] = (), sway: int = 0) -> None:
        self.maze, theme, rng, style = maze, look.theme, look.layout, look["walls"]
        self.canvas = look.canvas(*_canvas_size(maze))
        top, right, bottom, left = (
            rng.integer(0, 28) + (_APRON if any(gap.side == side for gap in gaps) else 28) for side in range(4)
        )
        room = Box(left, top, self.canvas.width - right, self.canvas.height - bottom)
        self.lattice = _lattice(maze, look, room, sway)
        self.pitch, self.box = self.lattice.pitch, Box.around(self.lattice.outline())
        self.cells = [Box.at(center, self.pitch) for center in self.lattice.centers()]
        self.thickness = 2 * max(2, round(min(self.pitch, 84) * THICKNESS[style] / 2))
        self.radius = min(26, (self.pitch - self.thickness) // 2 - 4)
        hue, self.lead, self.label = (theme.readable(colour) for colour in rng.sample(theme.series[:6], 3))
        paint = wall_colour(style, theme, hue)
        colour, wash = legible(paint, theme.page, theme.tint(theme.ink)), theme.tint(paint if style == "hedge" else hue)
        if style in upright.STYLES and not sway and not maze.bridges:
            upright.draw_floor(self.canvas, self.cells, maze.columns, look["floor"], wash)
            upright.draw_walls(self.canvas, upright.wall_runs(maze, self.cells, gaps), style, colour, self.thickness)
        else:
            painter = Painter(self.canvas, self.lattice, maze, gaps, colour, wash, self.thickness)
            painter.paint(style, look["floor"], [rng.chance() for _ in maze.bridges])
        spacing = self.lattice.spacing
        for cell, box in enumerate(self.cells):
            self.canvas.place(f"cell_{cell}", box.center, size=spacing, spacing=spacing)

    def outside(self, gap: Side, distance: float) -> Point:
        """The point this far beyond a gap in the outer wall."""
        middle = along(*self.lattice.side(*gap))
        return polar(middle, distance, bearing(self.cells[gap.cell].center, middle))

    def token(self, at: Point, letter: str, colour: Colour, radius: int = 0) -> None:
        """A lettered disc, of the size that fits in a cell unless another is given."""
        radius = radius or self.radius
        self.canvas.disc(at, radius, colour, needed=True)
        self.canvas.text(letter, at, 1.25 * radius, on(colour), bold=True)

    def start(self, cell: int) -> None:
        self.token(self.cells[cell].center, "S", self.lead)


def _lattice(maze: Maze, look: Look, room: Box, sway: int) -> Lattice:
    if sway:
        return Lattice.swaying(look.layout, room, maze.columns, maze.rows, sway)
    pitch = int(min(room.width / maze.columns, room.height / maze.rows)) // 4 * 4
    return Lattice.upright(look.somewhere(room, pitch * maze.columns, pitch * maze.rows), maze.columns, maze.rows)


class HasMaze(Protocol):
    @property
    def maze(self) -> Maze: ...
    @property
    def sway(self) -> int: ...


Shown = TypeVar("Shown", bound=HasMaze)


class MazeTask(Task[Shown]):
    """What the questions about a maze share."""

    scene = MAZE
    edition = 2

    @abstractmethod
    def markers(self, state: Shown) -> list[str]:
        """A sentence for each thing that is drawn on the maze."""

    def prompt_notes(self, state: Shown) -> Sequence[str]:
        return ["sway"] * bool(state.sway) + ["bridges"] * (BRIDGE in state.maze.openings)

    def in_words(self, state: Shown) -> str:
        maze = state.maze
        cells = [
            "bridge" if sides == BRIDGE else "".join(name[0] for k, name in enumerate(SIDES) if sides >> k & 1).upper()
            for sides in maze.openings
        ]
        lines = [
            f"A maze of {maze.rows} rows and {maze.columns} columns, counted from the top left. Each cell is given by "
            "the sides through which it leads into another: U (up), R (right), D (down) and L (left)."
        ]
        for row in range(maze.rows):
            lines.append(f"Row {row + 1}: {' '.join(cells[row * maze.columns : (row + 1) * maze.columns])}.")
        return "\n".join(lines + self.markers(state))
