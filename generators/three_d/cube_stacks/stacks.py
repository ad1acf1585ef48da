"""Columns of cubes on a board, and which of them the camera can see.

A stack is its columns' heights, row by row from the back of the board to the front, each row from left to right.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, product

from trace_tasks_core import Draws, Reject, Stream, listing, require

from .cameras import CAMERAS, CameraName

Stack = tuple[tuple[int, ...], ...]
Square = tuple[int, int]
"""A place on the board: so many squares from the left, and so many from the back."""
Blocker = tuple[int, int, int]
"""A square between a spot and the camera, and the cubes by which it may top the spot without hiding it."""

ACROSS, FORWARD, UP = CAMERAS["low"]

SPOTS = sorted(product((1 / 6, 1 / 2, 5 / 6), repeat=2), key=lambda spot: abs(spot[0] - 0.5) + abs(spot[1] - 0.5))
"""Nine places on a square, the middle one first."""

_SPOTS_SEEN = 4
_MOST_HIDDEN = len(SPOTS) - _SPOTS_SEEN
_BACK_SPOT, _LEFT_SPOT = 1 << SPOTS.index((1 / 2, 1 / 6)), 1 << SPOTS.index((1 / 6, 1 / 2))
_HEIGHTS = 8
_SIGHT_STEPS = 1000


@cache
def _sight_line(u: float, v: float, camera: CameraName) -> list[Blocker]:
    across, forward, up = CAMERAS[camera]
    # Towards the camera: the one step in space that the edges turn into no step on the page.
    sight = -forward[0], across[0], (forward[0] * across[1] - across[0] * forward[1]) / up[1]
    crossed: dict[Square, int] = {}
    for step in range(1, _SIGHT_STEPS):
        x, y, z = (part * step / _SIGHT_STEPS for part in sight)
        crossed.setdefault((int(u + x), int(v + y)), int(z))
    return [(dx, dy, rise) for (dx, dy), rise in crossed.items() if (dx or dy) and rise < _HEIGHTS - 1]


@cache
def _blockers(width: int, depth: int, camera: CameraName) -> dict[Square, list[list[Blocker]]]:
    lines = [_sight_line(u, v, camera) for u, v in SPOTS]
    return {
        (x, y): [
            [(x + dx, y + dy, rise) for dx, dy, rise in line if x + dx < width and y + dy < depth] for line in lines
        ]
        for x, y in squares(width, depth)
    }


def horizons(stack: Sequence[Sequence[int]], x: int, y: int, camera: CameraName = "low") -> list[int]:
    """For each spot on a square, the least height at which it shows over the columns in front."""
    found = []
    for line in _blockers(len(stack[0]), len(stack), camera)[x, y]:
        least = 0
        for column, row, rise in line:
            if stack[row][column] - rise > least:
                least = stack[row][column] - rise
        found.append(least)
    return found


def clear_spot(stack: Stack, x: int, y: int, camera: CameraName = "low") -> tuple[float, ...]:
    """The middle of a column's top or, if that is hidden, the spot farthest from all that is hidden."""
    hidden = [spot for spot, least in zip(SPOTS, horizons(stack, x, y, camera), strict=True) if least > stack[y][x]]
    if SPOTS[0] not in hidden:
        return SPOTS[0]
    # Whole thirds keep ties exact.
    return max(
        SPOTS, key=lambda at: sorted(round(3 * (at[0] - u)) ** 2 + round(3 * (at[1] - v)) ** 2 for u, v in hidden)
    )


def lowest(stack: Sequence[Sequence[int]], x: int, y: int, camera: CameraName = "low") -> int:
    """The least height at which enough of a square's top shows."""
    return sorted(horizons(stack, x, y, camera))[_SPOTS_SEEN - 1]


def squares(width: int, depth: int) -> Iterator[Square]:
    """Every square, each before those that it might hide."""
    return ((x, y) for y in reversed(range(depth)) for x in reversed(range(width)))


@cache
def _shadows(width: int, depth: int, camera: CameraName) -> dict[Square, list[tuple[int, int, list[int]]]]:
    """For each square, the squares in front and the spots that each hides, as bits, by how much higher it stands."""
    found = {}
    for square, lines in _blockers(width, depth, camera).items():
        hidden: dict[Square, list[int]] = {}
        for spot, line in enumerate(lines):
            for column, row, rise in line:
                for excess in range(rise + 1, _HEIGHTS):
                    hidden.setdefault((column, row), [0] * _HEIGHTS)[excess] |= 1 << spot
        found[square] = [(column, row, spots) for (column, row), spots in hidden.items()]
    return found


def _hidden_spots(stack: Stack, camera: CameraName) -> dict[Square, int]:
    """The spots of each top that cannot be seen, as bits. A bare square is taken to hold one cube."""
    found = {}
    for (x, y), shadows in _shadows(len(stack[0]), len(stack), camera).items():
        height, hidden = stack[y][x] or 1, 0
        for column, row, spots in shadows:
            if stack[row][column] > height:
                hidden |= spots[stack[row][column] - height]
        found[x, y] = hidden
    return found


def in_plain_view(stack: Stack, camera: CameraName = "low") -> bool:
    """Whether the top of every column can be seen, and a single cube would show on any bare square."""
    return all(spots.bit_count() <= _MOST_HIDDEN for spots in _hidden_spots(stack, camera).values())


def unreadable(stack: Stack, camera: CameraName) -> Square | None:
    """The nearest square that is not in plain view, or whose height cannot be counted step by step from the board.

    The columns at the front and the right rim show their whole height. From there a reader goes on to any neighbour
    where the foot of the step between the two can be seen.
    """
    hidden = _hidden_spots(stack, camera)
    steps: dict[Square, list[Square]] = {square: [] for square in hidden}
    for (x, y), spots in hidden.items():
        if spots.bit_count() > _MOST_HIDDEN:
            return x, y
        height = stack[y][x]
        if not height:
            least = horizons(stack, x, y, camera)
            spots = sum(1 << spot for spot in range(len(SPOTS)) if least[spot])
        for u, v, foot in ((x, y - 1, _BACK_SPOT), (x - 1, y, _LEFT_SPOT)):
            if (u, v) in steps and stack[v][u] >= height and not spots & foot:
                steps[x, y].append((u, v))
                steps[u, v].append((x, y))
    known = [(x, y) for x, y in steps if x == len(stack[0]) - 1 or y == len(stack) - 1 or not stack[y][x]]
    for square in known:
        known += steps.pop(square, ())
    return next(iter(steps), None)


def random_stack(rng: Stream, width: int, depth: int, tallest: int, camera: CameraName = "low") -> Stack:
    """An uneven stack in plain view. Columns near the camera tend to be short, which leaves the others free."""
    rows = [[0] * width for _ in range(depth)]
    for x, y in squares(width, depth):
        most = max(1, round(tallest * (1 - 0.55 * y / (depth - 1) - 0.2 * x / (width - 1)) + 0.4))
        least = lowest(rows, x, y, camera)
        rows[y][x] = rng.integer(max(least, most - 3), max(least, most))
    return tuple(map(tuple, rows))


def level_stack(draws: Draws, camera: CameraName, readable: bool = True) -> Stack:
    """A random stack of the level's size."""
    stack = random_stack(draws.setup, draws.level.width, draws.level.depth, draws.level.tallest, camera)
    return made_readable(stack, camera) if readable else stack


def made_readable(stack: Stack, camera: CameraName) -> Stack:
    """The stack with its hollows filled until every height can be counted. If that fails, the draw is turned down."""
    tallest = max(map(max, stack))
    while square := unreadable(stack, camera):
        x, y = square
        require(stack[y][x] < tallest)
        stack = with_height(stack, x, y, stack[y][x] + 1)
    return stack


def copy_in_split(draws: Draws, stack: Stack, camera: CameraName, suits: Callable[[Stack], bool] = bool) -> Stack:
    """The stack, or a readable one with a cube more or less, that lies in the split. It saves a new draw."""
    tallest = max(map(max, stack))
    edits = product(range(len(stack)), range(len(stack[0])), (1, -1))
    copies = (with_height(stack, x, y, stack[y][x] + by) for y, x, by in edits if 0 <= stack[y][x] + by <= tallest)
    for copy in chain([stack], copies):
        if suits(copy) and draws.belongs(copy) and not unreadable(copy, camera):
            return copy
    raise Reject


def with_height(stack: Stack, x: int, y: int, height: int) -> Stack:
    """The stack with one column changed."""
    return (*stack[:y], (*stack[y][:x], height, *stack[y][x + 1 :]), *stack[y + 1 :])


def height_at(stack: Stack, x: int, y: int) -> int:
    """The height of a column, or 0 off the board."""
    return stack[y][x] if 0 <= y < len(stack) and 0 <= x < len(stack[0]) else 0


def open_tops(stack: Stack, camera: CameraName) -> list[Square]:
    """The columns whose whole top shows, so that a dot can mark it."""
    return [(x, y) for (x, y), hidden in _hidden_spots(stack, camera).items() if stack[y][x] and not hidden]


def turns(stack: Stack) -> list[Stack]:
    """The stack after none, one, two and three quarter turns, clockwise from above."""
    found = [stack]
    for _ in range(3):
        found.append(tuple(zip(*found[-1][::-1], strict=True)))
    return found


def rise_of(stack: Stack, camera: CameraName = "low") -> float:
    """How many cubes high the stack rises, on the page, over the far corner of its board."""
    across, forward, up = CAMERAS[camera]
    return max(stack[y][x] + (x * across[1] + y * forward[1]) / up[1] for x, y in squares(len(stack[0]), len(stack)))


def top_name(x: int, y: int) -> str:
    """The id under which the top of a column is placed."""
    return f"top_{x}_{y}"


def rows_told(stack: Stack) -> str:
    """`2-1-0, 1-1-0 and 1-0-0`."""
    return listing("-".join(map(str, row)) for row in stack)


def square_told(x: int, y: int) -> str:
    """`row 2 from the back, place 1 from the left`."""
    return f"row {y + 1} from the back, place {x + 1} from the left"
