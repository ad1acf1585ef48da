"""A tiled board, and the camera that looks at it.

Lengths are in square tiles. The tile in column 1 and row 1, at the front left, has its middle at (1, 1).
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Point
from trace_tasks_core.draw.camera import Camera
from trace_tasks_core.draw.space import Vector
from trace_tasks_core.draw.stage import level
from trace_tasks_core.draw.surface import PATCH

Tile = tuple[int, int]

RIM = 0.3
_WIDTHS, _WIDEST = ((9, 896), (13, 1120), (16, 1344)), 1568  # of the canvas, by columns
_SQUEEZE = 0.3  # a board that would overshoot a multiple of `PATCH` by this share of it is made smaller instead
_MARGIN = 22


class Grid(NamedTuple):
    """Where the lines between tiles lie, edges included: from left to right, and from front to back."""

    across: tuple[float, ...]
    back: tuple[float, ...]


class Board(NamedTuple):
    """The camera is turned by `azimuth` and looks down by `elevation`, in degrees.

    It shows things up to the height `headroom`, and `sky` more pixels above them. Its `distance` is in widths of
    the board.
    """

    columns: int
    rows: int
    azimuth: int
    elevation: int
    headroom: float
    sky: int = 0
    distance: float = 1.7

    def outline(self, margin: float = 0, height: float = 0) -> list[Vector]:
        """The corners of the tiles, or of a larger rectangle, from the front left."""
        return level(0.5 - margin, 0.5 - margin, self.columns + 0.5 + margin, self.rows + 0.5 + margin, height)

    @property
    def squares(self) -> Grid:
        """The lines that cut it into square tiles."""
        return Grid(*(tuple(line + 0.5 for line in range(side + 1)) for side in (self.columns, self.rows)))

    def any_tile(self, rng: Stream) -> Tile:
        """A random tile."""
        row, column = divmod(rng.below(self.columns * self.rows), self.columns)
        return column + 1, row + 1

    def in_picture(self, spot: Point) -> Point:
        """Where a spot of the board lies on the canvas."""
        return self.camera.project((*spot, 0.0))

    @property
    def camera(self) -> Camera:
        """The camera, whose frame is the whole canvas."""
        return _camera(self)


def seen_board(
    rng: Stream, columns: int, rows: int, *, turns: tuple[int, int] = (5, 20), elevations: tuple[int, int] = (36, 46),
    headroom: float = 1.4,
) -> Board:  # fmt: skip
    """A board that is seen from a random place before it."""
    return Board(columns, rows, rng.pick((-1, 1)) * rng.integer(*turns), rng.integer(*elevations), headroom)


@lru_cache(maxsize=256)
def _camera(board: Board) -> Camera:
    width = next((width for columns, width in _WIDTHS if board.columns <= columns), _WIDEST)
    middle = (board.columns + 1) / 2, (board.rows + 1) / 2, 0.0
    distance = board.distance * max(board.columns, board.rows) + board.headroom
    camera = Camera.orbiting(middle, distance, board.azimuth, board.elevation, Box(0, 0, width, width))
    shown = board.outline(RIM, -RIM) + board.outline(0, board.headroom)
    taken = Box.around(map(camera.project, shown))
    height = PATCH * ceil((width * taken.height / taken.width + board.sky) / PATCH - _SQUEEZE)
    fitted = camera._replace(frame=Box(0, board.sky, width, height)).fitted(shown, _MARGIN)
    return fitted._replace(frame=Box(0, 0, width, height))
