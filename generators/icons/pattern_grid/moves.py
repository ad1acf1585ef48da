"""Turning and flipping a grid. A tile with a pose moves along with it, and any other stays upright."""

from collections.abc import Callable
from functools import cache

from .tiles import DIRECTIONS, SWEEPS, Grid, frozen, posed, transposed

_OF_CELLS: dict[str, Callable[[Grid], Grid]] = {
    "clockwise": lambda grid: transposed(grid[::-1]),
    "counterclockwise": lambda grid: transposed(grid)[::-1],
    "half_turn": lambda grid: tuple(row[::-1] for row in grid[::-1]),
    "left_right": lambda grid: tuple(row[::-1] for row in grid),
    "top_bottom": lambda grid: grid[::-1],
}
# What becomes of up, right, down and left.
_OF_DIRECTIONS = {
    "clockwise": ("right", "down", "left", "up"),
    "counterclockwise": ("left", "up", "right", "down"),
    "half_turn": ("down", "left", "up", "right"),
    "left_right": ("up", "left", "down", "right"),
    "top_bottom": ("down", "right", "up", "left"),
}
_FLIPS = ("left_right", "top_bottom")
MOVES = tuple(_OF_CELLS)


@cache
def moved_tile(tile: str, move: str) -> str:
    if not posed(tile):
        return tile
    icon, _, pose = tile.rpartition(" ")
    if pose in SWEEPS:
        return f"{icon} {SWEEPS[SWEEPS.index(pose) - (move in _FLIPS)]}"
    top, front = (_OF_DIRECTIONS[move][DIRECTIONS.index(direction)] for direction in pose.split("-"))
    return f"{icon} {top}-{front}"


def moved(grid: Grid, move: str) -> Grid:
    cells = _OF_CELLS[move](grid)
    return frozen((moved_tile(tile, move) for tile in row) for row in cells) if posed(grid[0][0]) else cells


def turns(grid: Grid) -> list[Grid]:
    """The grid itself, then after one, two and three quarter turns clockwise."""
    return [grid, *(moved(grid, move) for move in ("clockwise", "half_turn", "counterclockwise"))]


def poses(grid: Grid) -> list[Grid]:
    """The grid itself, then its seven other turns and reflections."""
    return turns(grid) + turns(moved(grid, "left_right"))
