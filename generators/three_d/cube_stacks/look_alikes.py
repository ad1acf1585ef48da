"""Stacks that show well from every side, and near copies of them that differ by a cube."""

from functools import cache
from itertools import chain, product
from operator import sub

from trace_tasks_core import Draws, Reject, Stream

from .cameras import CameraName
from .stacks import Square, Stack, squares, turns, unreadable, with_height

Change = dict[Square, int]
"""The cubes that some squares gain or lose."""

_BARE_SHARE = 0.35
_SMALLEST_SIDE = 3


@cache
def _around(side: int, x: int, y: int) -> list[Square]:
    return [(u, v) for u, v in squares(side, side) if max(abs(u - x), abs(v - y)) == 1]


def rolling_stack(rng: Stream, side: int, tallest: int) -> Stack:
    """No column tops any of the eight around it by more than a cube, so a high camera sees all, however it is turned.

    A bare square counts as one cube high, since a cube on it would show.
    """
    heights: dict[Square, int] = {}
    for x, y in squares(side, side):
        near = [heights[square] for square in _around(side, x, y) if square in heights]
        least, most = (max(near) - 1, min(near) + 1) if near else (1, tallest)
        heights[x, y] = rng.integer(max(1, least), min(tallest, most))
    bare = [square for square, height in heights.items() if height == 1 and rng.chance(_BARE_SHARE)]
    heights |= dict.fromkeys(bare, 0)
    return tuple(tuple(heights[x, y] for x in range(side)) for y in range(side))


def changed(stack: Stack, change: Change) -> Stack:
    for (x, y), cubes in change.items():
        stack = with_height(stack, x, y, stack[y][x] + cubes)
    return stack


def still_rolls(stack: Stack, change: Change, tallest: int) -> bool:
    """Whether a stack keeps its gentle steps after a change."""
    stack = changed(stack, change)
    for x, y in change:
        steps = (abs((stack[y][x] or 1) - (stack[v][u] or 1)) for u, v in _around(len(stack), x, y))
        if not 0 <= stack[y][x] <= tallest or max(steps) > 1:
            return False
    return True


@cache
def changes(side: int, on_ring: bool, moved: bool) -> list[Change]:
    """Every way to add or take a cube, or to move one to the next square, on the outer ring or inside it."""
    part = [square for square in squares(side, side) if on_ring == (0 in square or side - 1 in square)]
    if moved:
        return [{a: -1, b: 1} for a, b in product(part, repeat=2) if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1]
    return [{square: cubes} for square in part for cubes in (-1, 1)]


def apart(side: int, first: Change, second: Change) -> bool:
    """Whether no half of the board holds some of both changes, and one at most if a middle line is added to it."""

    def halves(change: Change) -> set[tuple[int, bool]]:
        offsets = [(axis, 2 * square[axis] + 1 - side) for square in change for axis in (0, 1)]
        return {(axis, offset > 0) for axis, offset in offsets if offset}

    middle_lines = {axis for square in (*first, *second) for axis in (0, 1) if 2 * square[axis] + 1 == side}
    # The only inner square of the smallest board lies on both middle lines.
    return not halves(first) & halves(second) and (len(middle_lines) < 2 or side == _SMALLEST_SIDE)


def peaks(stack: Stack) -> list[bool]:
    """For each square, whether no column is taller."""
    top = max(map(max, stack))
    return [height == top for height in chain(*stack)]


def hands(stack: Stack) -> list[Stack]:
    """The shape of a stack and of its mirror image, however they are turned and wherever they stand on the board."""
    for _ in range(2):
        used = [index for index, row in enumerate(stack) if any(row)] or [0]
        stack = tuple(zip(*stack[used[0] : used[-1] + 1], strict=True))
    return [min(turns(stack)), min(turns(stack[::-1]))]


def _near_copies(draws: Draws) -> list[Stack]:
    """Every mix of a change inside the outer ring and one on it, so that neither part of the board settles it."""
    rng, side, tallest, moved = draws.setup, draws.level.side, draws.level.tallest, draws.level.moved
    first = rolling_stack(rng, side, tallest)
    for inner in rng.deal(changes(side, False, moved)):
        if not still_rolls(first, inner, tallest):
            continue
        pair = [first, changed(first, inner)]
        for outer in rng.deal(changes(side, True, moved)) if draws.level.ring_change else [{}]:
            if apart(side, inner, outer) and all(still_rolls(stack, outer, tallest) for stack in pair):
                stacks = pair + [changed(stack, outer) for stack in pair if outer]
                if outer and peaks(first) not in map(peaks, stacks[1:3]):
                    continue  # the tallest columns alone would tell all the copies apart
                shapes = sorted(chain(*map(hands, stacks)))
                if len(set(shapes)) == len(shapes) and draws.belongs(shapes):
                    return stacks
    raise Reject


def gap(first: Stack, second: Stack) -> int:
    """How unlike two stacks are as they are drawn."""
    return sum(map(abs, map(sub, chain(*first), chain(*second))))


def _originals(rng: Stream, stacks: list[Stack], camera: CameraName, like: Stack | None = None) -> list[Stack]:
    """The stacks, all in one turn. No option has that turn, so none can be ruled out for looking nearly the same."""
    choices = rng.shuffled(zip(*map(turns, stacks), strict=True))
    if like:
        choices.sort(key=lambda turned: gap(turned[0], like))
    for turned in choices:
        if not any(unreadable(stack, camera) for stack in turned):
            return list(turned)
    raise Reject


def _turned_pair(rng: Stream, first: Stack, second: Stack, camera: CameraName) -> tuple[Stack, Stack]:
    """Other turns of two mirror images. Left to chance, an original would look more like its mirror image's option."""
    poses = turns(first)[1:], turns(second)[1:]
    gaps = {pose: (gap(first, pose), gap(second, pose)) for pose in chain(*poses)}

    def lean(pair: tuple[Stack, Stack]) -> int:
        leads = gaps[pair[0]][0] - gaps[pair[1]][0], gaps[pair[1]][1] - gaps[pair[0]][1]
        return abs(sum((lead > 0) - (lead < 0) for lead in leads))

    for one, other in sorted(rng.shuffled(product(*poses)), key=lean):
        if one != first and other != second and not unreadable(one, camera) and not unreadable(other, camera):
            return one, other
    raise Reject


def look_alikes(draws: Draws, camera: CameraName) -> list[tuple[Stack, Stack]]:
    """Near copies and their mirror images, shuffled, each as an original and in another turn as an option."""
    rng = draws.setup
    stacks = _originals(rng, _near_copies(draws), camera)
    mirrored = _originals(rng, [stack[::-1] for stack in stacks], camera, like=stacks[0])
    pairs: list[tuple[Stack, Stack]] = []
    for first, second in zip(stacks, mirrored, strict=True):
        pairs += zip((first, second), _turned_pair(rng, first, second, camera), strict=True)
    return rng.shuffled(pairs)
