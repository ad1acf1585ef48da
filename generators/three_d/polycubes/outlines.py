"""The outline of an arm along one of its three directions, as squares."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product

from trace_tasks_core.draw.voxels import Cells

Square = tuple[int, int]
Outline = tuple[Square, ...]
"""Sorted, and moved up against both axes."""

PLACINGS = 8

_SIDE = 8  # longer than any arm is wide
_BOARD = _SIDE * _SIDE


def _tidied(squares: Iterable[Square]) -> Outline:
    ordered = sorted(set(squares))
    left, top = ordered[0][0], min([y for _, y in ordered])
    return tuple([(x - left, y - top) for x, y in ordered])


def outline_along(cubes: Cells, axis: int) -> Outline:
    return _tidied([(cube[axis - 2], cube[axis - 1]) for cube in cubes])


def size_of(outline: Outline) -> tuple[int, int]:
    return outline[-1][0] + 1, max([y for _, y in outline]) + 1


def placed(outline: Outline, number: int) -> Outline:
    """One of its turns and flips. The number's three bits flip x, flip y, and swap the two."""
    right, down = (-1 if number & bit else 1 for bit in (1, 2))
    return _tidied([(y * down, x * right) if number & 4 else (x * right, y * down) for x, y in outline])


@lru_cache(maxsize=16)
def placings(outline: Outline) -> list[frozenset[Square]]:
    return [frozenset(placed(outline, number)) for number in range(PLACINGS)]


@cache
def _bits(width: int, height: int) -> dict[Square, int]:
    """For each square of a box, its bit on a board for each turn and flip of the box. The boards lie end to end."""
    bits = {}
    for x, y in product(range(width), range(height)):
        flips = list(product((x, width - 1 - x), (y, height - 1 - y)))
        flips += [flip[::-1] for flip in flips]
        bits[x, y] = sum(1 << at * _BOARD + _SIDE * v + u for at, (u, v) in enumerate(flips))
    return bits


@lru_cache(maxsize=256)
def pattern(outline: Outline) -> int:
    """A number that two outlines share just if a turn or a flip makes them alike."""
    boards = sum(map(_bits(*size_of(outline)).__getitem__, outline))
    return min([boards >> at * _BOARD & (1 << _BOARD) - 1 for at in range(PLACINGS)])


def can_be_cut(outline: Outline) -> bool:
    """Whether a hole of this shape leaves its plate in one piece, by Euler's formula."""
    squares = sum([1 << _SIDE * y + x for x, y in outline])
    uprights, levels = squares | squares << 1, squares | squares << _SIDE
    corners = uprights | uprights << _SIDE
    return corners.bit_count() - uprights.bit_count() - levels.bit_count() + len(outline) == 1


def rows_told(outline: Outline) -> str:
    """`##. / .##`, from the top down."""
    (width, height), squares = size_of(outline), set(outline)
    return " / ".join("".join("#" if (x, y) in squares else "." for x in range(width)) for y in range(height))
