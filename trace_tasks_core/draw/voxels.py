"""Cells of the cubic lattice, and the 24 turns that keep it in place."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

Cell = tuple[int, int, int]
Cells = tuple[Cell, ...]

AXES: Cells = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
STEPS: Cells = (*AXES, (-1, 0, 0), (0, -1, 0), (0, 0, -1))

_STRIDE = 128
_NUMBERED_AXES = (1, _STRIDE, _STRIDE * _STRIDE)
_NUMBERED_STEPS = (*_NUMBERED_AXES, *(-step for step in _NUMBERED_AXES))


def moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]


def between(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def opposite(step: Cell) -> Cell:
    return -step[0], -step[1], -step[2]


def across(a: Cell, b: Cell) -> Cell:
    """The cross product."""
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def numbered(cell: Cell) -> int:
    """One number for a cell. The difference of two is the number of the way between them."""
    return cell[0] + _STRIDE * (cell[1] + _STRIDE * cell[2])


def corner(cells: Iterable[Cell]) -> Cell:
    """The lowest coordinates."""
    x, y, z = map(min, zip(*cells, strict=True))
    return x, y, z


def span(cells: Iterable[Cell]) -> int:
    """The longest side of the box around some cells."""
    xs, ys, zs = zip(*cells, strict=True)
    return int(max(max(xs) - min(xs), max(ys) - min(ys), max(zs) - min(zs))) + 1


def is_loose(cells: Sequence[Cell]) -> bool:
    """Whether the cubes of a chain lie in different cells, and touch only their neighbours in it."""
    taken = {x + _STRIDE * (y + _STRIDE * z) for x, y, z in cells}
    contacts = [cell for cell in taken for step in _NUMBERED_AXES if cell + step in taken]
    return len(taken) == len(cells) == len(contacts) + 1


def touches_one(cell: Cell, taken: Container[int]) -> bool:
    """Whether a cell is free, and shares a face with just one of some numbered cells."""
    at = numbered(cell)
    return at not in taken and sum([at + step in taken for step in _NUMBERED_STEPS]) == 1


class Turn(NamedTuple):
    """Where the three axes end up."""

    x: Cell
    y: Cell
    z: Cell

    def of(self, cell: Cell) -> Cell:
        return self.of_all((cell,))[0]

    def of_all(self, cells: Iterable[Cell]) -> Cells:
        (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = self
        return tuple(
            [(a * xx + b * yx + c * zx, a * xy + b * yy + c * zy, a * xz + b * yz + c * zz) for a, b, c in cells]
        )


UNTURNED = Turn(*AXES)
TURNS = tuple(Turn(x, y, across(x, y)) for x in STEPS for y in STEPS if any(across(x, y)))


class Face(NamedTuple):
    """The side of a cube that looks in one direction."""

    cube: Cell
    outwards: Cell

    @property
    def beyond(self) -> Cell:
        """The cell that it looks into."""
        return moved(self.cube, self.outwards)

    def turned(self, turn: Turn) -> "Face":
        return Face(*turn.of_all(self))
