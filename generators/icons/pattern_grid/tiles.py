"""Grids of tiles. A tile is a color and a shape, as in `red star`, and at higher levels also a pose.

`red boot up-left` has its top up and faces left. `red zinnia clockwise` is a flower whose petals sweep clockwise.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import product

from trace_tasks_core import LETTERS, Stream
from trace_tasks_core.draw.icons import COLOURS, FACING_SHAPES, PETALS

Grid = tuple[tuple[str, ...], ...]
Cell = tuple[int, int]

# Each is its own mirror image, so that a reflected tile looks like the same tile.
SHAPES = ("star", "heart", "drop", "flower", "crown", "house")
COLOUR, SHAPE, POSE = range(3)
"""The words of a tile."""
DIRECTIONS = ("up", "right", "down", "left")
_VERTICAL = ("up", "down")
FACINGS = {
    f"{top}-{front}": (top, front)
    for top, front in product(DIRECTIONS, repeat=2)
    if (top in _VERTICAL) != (front in _VERTICAL)
}
SWEEPS = ("clockwise", "counterclockwise")
PLAIN, FACING, FLOWERS = "plain", "facing", "flowers"
SHAPE_SETS = (PLAIN,) * 5 + (FACING,) * 3 + (FLOWERS,) * 2
"""By level."""


def palette(rng: Stream, colours: int, shapes: int, shape_set: str = PLAIN) -> list[str]:
    """Every tile that some random colors and shapes make, so that no attribute gives another away."""
    offered = {PLAIN: SHAPES, FACING: FACING_SHAPES, FLOWERS: tuple(PETALS)[-shapes:]}[shape_set]
    chosen = rng.sample(offered, shapes)
    poses: list[Iterable[str]] = [] if shape_set == PLAIN else [FACINGS if shape_set == FACING else SWEEPS]
    return [" ".join(words) for words in product(rng.sample(COLOURS, colours), chosen, *poses)]


def posed(tile: str) -> bool:
    return tile.count(" ") == POSE


def shape_set_of(grid: Grid) -> str:
    tile = grid[0][0]
    return FLOWERS if tile.endswith(SWEEPS) else FACING if posed(tile) else PLAIN


def spoken(tile: str) -> str:
    if not posed(tile):
        return tile
    colour, shape, pose = tile.split()
    if pose in SWEEPS:
        return f"{colour} {PETALS[shape]}-petal flower sweeping {pose}"
    top, front = FACINGS[pose]
    return f"{colour} {shape} facing {front} with its top {top if top in _VERTICAL else f'to the {top}'}"


def differences(tile: str, other: str) -> list[int]:
    """The words in which two tiles differ."""
    return [at for at, (a, b) in enumerate(zip(tile.split(), other.split(), strict=True)) if a != b]


@lru_cache(maxsize=64)
def _choices(tiles: tuple[str, ...]) -> dict[int, list[str]]:
    """What each word can be, of those that vary."""
    words = [list(dict.fromkeys(column)) for column in zip(*map(str.split, tiles), strict=True)]
    return {at: choices for at, choices in enumerate(words) if len(choices) > 1}


def altered(rng: Stream, tile: str, tiles: Sequence[str]) -> str:
    """One of the tiles that differs in one word, and as often in each. It takes two draws."""
    words = tile.split()
    if not posed(tile):
        kept = rng.pick(words)
        return rng.pick([other for other in tiles if kept in other and other != tile])
    at, choices = rng.pick(list(_choices(tuple(tiles)).items()))
    words[at] = rng.pick([word for word in choices if word != words[at]])
    return " ".join(words)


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


def _overlooking(*stand_ins: str | None) -> Callable[[Grid], Grid]:
    """A reading that takes some words to be the same in every tile. It drops any past the last stand-in."""

    def read(tile: str) -> str:
        return " ".join(same or word for same, word in zip(stand_ins, tile.split(), strict=False))

    return lambda grid: frozen(map(read, row) for row in grid)


POSED_READINGS = {
    "shape ignored": _overlooking(None, "icon", None),
    "facing or sweep ignored": _overlooking(None, None),
}
"""The same for tiles with poses, if it overlooks one attribute."""


def readings(grid: Grid) -> dict[str, Callable[[Grid], Grid]]:
    """The careless readings that apply to a grid's tiles."""
    return POSED_READINGS if posed(grid[0][0]) else HALF_READINGS
