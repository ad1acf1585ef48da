"""Chains of cubes that are cut out of the three near sides of a block."""

from functools import cache
from itertools import product

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw.voxels import STEPS, Cell, Cells, between, is_loose, moved

_STRAIGHT_ON, _CORNER_CHANGED = 0.5, 0.5
_LONGEST_DETOUR = 3
_WALKS = 20
_BORDER = 1  # a groove along a far rim would be hard to make out


@cache
def skin(side: int, border: int = 0) -> dict[Cell, Cells]:
    """The cubes of the three near sides, each with its neighbours among them, less a `border` at the far rims."""
    cubes = [(x, y, z) for x, y, z in product(range(border, side), repeat=3) if side - 1 in (x, y, z)]
    return {cube: tuple(near for step in STEPS if (near := moved(cube, step)) in cubes) for cube in cubes}


def reflected(groove: Cells) -> Cells:
    """Its mirror image, which lies in the same three sides."""
    return tuple((y, x, z) for x, y, z in groove)


def _walked(rng: Stream, start: Cells, count: int, side: int) -> Cells:
    """A groove that is cut on until it has so many cubes, or can go no farther."""
    cubes, neighbours = list(start), skin(side, _BORDER)
    earlier = set(cubes[:-1])
    while len(cubes) < count:
        end = cubes[-1]
        free = [cube for cube in neighbours[end] if cube not in earlier and earlier.isdisjoint(neighbours[cube])]
        if not free:
            break
        ahead = moved(end, between(cubes[-2], end)) if earlier else end
        cubes.append(ahead if ahead in free and rng.chance(_STRAIGHT_ON) else rng.pick(free))
        earlier.add(end)
    return tuple(cubes)


def random_groove(rng: Stream, count: int, side: int) -> Cells:
    """One that starts with three cubes in a row, and is not flat."""
    for _ in range(_WALKS):
        groove = _walked(rng, rng.pick(_rows(side)), count, side)
        if len(groove) == count and all(len(set(values)) > 1 for values in zip(*groove, strict=True)):
            return groove
    raise Reject


@cache
def _rows(side: int) -> list[Cells]:
    cubes = skin(side, _BORDER)
    rows = [(cube, near, moved(near, between(cube, near))) for cube in cubes for near in cubes[cube]]
    return [row for row in rows if row[-1] in cubes]


def rerouted(rng: Stream, groove: Cells, side: int) -> Cells:
    """One of the same length with a late corner turned inside out, or with another end, if it can."""
    if rng.chance(_CORNER_CHANGED):
        for at in rng.deal(range(len(groove) // 2, len(groove) - 1)):
            cube = moved(groove[at - 1], between(groove[at], groove[at + 1]))
            if cube != groove[at] and cube in skin(side) and is_loose(other := (*groove[:at], cube, *groove[at + 1 :])):
                return other
    other = _walked(rng, groove[: -rng.integer(1, _LONGEST_DETOUR)], len(groove), side)
    return other if len(other) == len(groove) else groove


def leaves_one_piece(groove: Cells, side: int) -> bool:
    """Whether each cube on the block's three near edges is still held by one that rests on the core."""
    neighbours, cut = skin(side), set(groove)
    loose = {cube for cube in _edges(side) if cube not in cut}
    while held := {cube for cube in loose if any(near not in cut and near not in loose for near in neighbours[cube])}:
        loose -= held
    return not loose


@cache
def _edges(side: int) -> Cells:
    return tuple(cube for cube in skin(side) if cube.count(side - 1) > 1)
