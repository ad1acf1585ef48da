"""Columns of cubes on a board, and which of them the camera can see.

A stack is its columns' heights, row by row from the back of the board to the front, each row from left to right.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product

from trace_tasks_core import Stream, listing

Stack = tuple[tuple[int, ...], ...]

ACROSS, FORWARD, UP = (8, 4), (-5, 6), (0, -7)
"""A cube's three edges on the page. They differ, so unlike in an isometric view, no two corners ever coincide."""

_SIGHT = (5, 8, 68 / 7)
"""The direction towards the camera: the one step that the edges above turn into no step at all."""

SPOTS = sorted(product((1 / 6, 1 / 2, 5 / 6), repeat=2), key=lambda spot: abs(spot[0] - 0.5) + abs(spot[1] - 0.5))
"""Nine places on a square, the middle one first."""

_SPOTS_SEEN = 4
_TALLEST = 8


def _sight_line(u: float, v: float) -> list[tuple[int, int, int]]:
    """The squares between a spot and the camera, each with the cubes by which it may top the spot without hiding it."""
    crossed: dict[tuple[int, int], int] = {}
    for step in range(1, 600):
        x, y, z = (part * step / 1000 for part in _SIGHT)
        crossed.setdefault((int(u + x), int(v + y)), int(z))
    return [(dx, dy, rise) for (dx, dy), rise in crossed.items() if dx or dy]


@cache
def _blockers(width: int, depth: int) -> dict[tuple[int, int], list[list[tuple[int, int, int]]]]:
    lines = [_sight_line(*spot) for spot in SPOTS]
    return {
        (x, y): [
            [(x + dx, y + dy, rise) for dx, dy, rise in line if x + dx < width and y + dy < depth] for line in lines
        ]
        for y in reversed(range(depth))
        for x in reversed(range(width))
    }


def horizons(stack: Sequence[Sequence[int]], x: int, y: int) -> list[int]:
    """For each spot on a square, the least height at which it shows over the columns in front."""
    found = []
    for line in _blockers(len(stack[0]), len(stack))[x, y]:
        least = 0
        for column, row, rise in line:
            if stack[row][column] - rise > least:
                least = stack[row][column] - rise
        found.append(least)
    return found


def clear_spot(stack: Stack, x: int, y: int) -> tuple[float, ...]:
    """The middle of a column's top or, if that is hidden, the spot farthest from all that is hidden."""
    hidden = [spot for spot, height in zip(SPOTS, horizons(stack, x, y), strict=True) if height > stack[y][x]]
    if SPOTS[0] not in hidden:
        return SPOTS[0]
    # Whole thirds keep ties exact.
    return max(
        SPOTS, key=lambda at: sorted(round(3 * (at[0] - u)) ** 2 + round(3 * (at[1] - v)) ** 2 for u, v in hidden)
    )


def lowest(stack: Sequence[Sequence[int]], x: int, y: int) -> int:
    """The least height at which enough of a square's top shows."""
    return sorted(horizons(stack, x, y))[_SPOTS_SEEN - 1]


def squares(width: int, depth: int) -> Iterator[tuple[int, int]]:
    """Every square, each before those that it might hide."""
    return iter(_blockers(width, depth))


@cache
def _shadows(width: int, depth: int) -> list[tuple[int, int, list[tuple[int, int, list[int]]]]]:
    """For each square, the squares in front and the spots that each hides, as bits, by how much higher it stands."""
    found = []
    for (x, y), lines in _blockers(width, depth).items():
        hidden: dict[tuple[int, int], list[int]] = {}
        for spot, line in enumerate(lines):
            for column, row, rise in line:
                for excess in range(rise + 1, _TALLEST):
                    hidden.setdefault((column, row), [0] * _TALLEST)[excess] |= 1 << spot
        found.append((x, y, [(column, row, spots) for (column, row), spots in hidden.items()]))
    return found


@lru_cache(maxsize=16384)
def in_plain_view(stack: Stack) -> bool:
    """Whether the top of every column can be seen, and a single cube would show on any bare square."""
    for x, y, shadows in _shadows(len(stack[0]), len(stack)):
        height, hidden = stack[y][x] or 1, 0
        for column, row, spots in shadows:
            if stack[row][column] > height:
                hidden |= spots[stack[row][column] - height]
        if len(SPOTS) - hidden.bit_count() < _SPOTS_SEEN:
            return False
    return True


def random_stack(rng: Stream, width: int, depth: int, tallest: int) -> Stack:
    """An uneven stack in plain view. Columns near the camera tend to be short, which leaves the others free."""
    rows = [[0] * width for _ in range(depth)]
    for x, y in squares(width, depth):
        most = max(1, round(tallest * (1 - 0.55 * y / (depth - 1) - 0.2 * x / (width - 1)) + 0.4))
        least = lowest(rows, x, y)
        rows[y][x] = rng.integer(max(least, most - 3), max(least, most))
    return tuple(map(tuple, rows))


def with_height(stack: Stack, x: int, y: int, height: int) -> Stack:
    """The stack with one column changed."""
    return (*stack[:y], (*stack[y][:x], height, *stack[y][x + 1 :]), *stack[y + 1 :])


def turns(stack: Stack) -> list[Stack]:
    """The stack after none, one, two and three quarter turns, clockwise from above."""
    found = [stack]
    for _ in range(3):
        found.append(tuple(zip(*found[-1][::-1], strict=True)))
    return found


def rise_of(stack: Stack) -> float:
    """How many cubes high the stack rises, on the page, over the far corner of its board."""
    return max(h + (x * ACROSS[1] + y * FORWARD[1]) / UP[1] for y, row in enumerate(stack) for x, h in enumerate(row))


def top_name(x: int, y: int) -> str:
    """The id under which the top of a column is placed."""
    return f"top_{x}_{y}"


def rows_told(stack: Stack) -> str:
    """`2-1-0, 1-1-0 and 1-0-0`."""
    return listing("-".join(map(str, row)) for row in stack)
