"""Grids of tiles. A tile is a color and a shape, written as in `red star`."""

from collections.abc import Callable, Iterable, Sequence

from trace_tasks_core import LETTERS, Stream
from trace_tasks_core.draw.icons import COLOURS

Grid = tuple[tuple[str, ...], ...]
Cell = tuple[int, int]

# Each is its own mirror image, so that a reflected tile looks like the same tile.
SHAPES = ("star", "heart", "drop", "flower", "crown", "house")


def palette(rng: Stream, colours: int, shapes: int) -> list[str]:
    """Every tile that some random colors and shapes make, so that neither attribute gives the other away."""
    chosen = rng.sample(SHAPES, shapes)
    return [f"{colour} {shape}" for colour in rng.sample(COLOURS, colours) for shape in chosen]


def altered(rng: Stream, tile: str, tiles: Sequence[str]) -> str:
    """One of the tiles with another color or, as often, another shape, and never both. It takes two draws."""
    kept = rng.pick(tile.split())
    return rng.pick([other for other in tiles if kept in other and other != tile])


def frozen(rows: Iterable[Iterable[str]]) -> Grid:
    return tuple(map(tuple, rows))


def transposed(grid: Grid) -> Grid:
    return tuple(zip(*grid, strict=True))


def cell_name(row: int, column: int) -> str:
    """`A1` is the top left cell, and `B1` is to its right."""
    return f"{LETTERS[column]}{row + 1}"


def _reading(part: int) -> Callable[[Grid], Grid]:
    return lambda grid: frozen((tile.split()[part] for tile in row) for row in grid)


HALF_READINGS = {"colors only": _reading(0), "shapes only": _reading(1)}
"""What a solver sees of a grid if it attends to one attribute."""
