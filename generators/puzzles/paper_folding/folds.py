"""Folds of a sheet of squares, and where they take each square.

A square is its column and row, from 1. Creases follow the grid lines or the squares' diagonals, so every fold takes
squares onto squares. A `Node` is a point in half squares from the frame's top left, where all corners are whole.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from trace_tasks_core import Reject, Stream

Square = tuple[int, int]
Node = tuple[int, int]

STRAIGHT = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
DIAGONAL = {"up-right": (1, -1), "down-right": (1, 1), "down-left": (-1, 1), "up-left": (-1, -1)}
WAY_NAMES = {step: name for name, step in (STRAIGHT | DIAGONAL).items()}

_LEAST_FLAP, _MOST_FLAP = 0.24, 0.5
"""The share of the paper's outline that a fold moves."""


class Fold(NamedTuple):
    """The crease is `across * x + down * y = at`, in squares. Paper short of it flips over, along (across, down)."""

    across: int
    down: int
    at: int

    @property
    def diagonal(self) -> bool:
        return bool(self.across and self.down)

    def depth(self, node: Node) -> int:
        """Below zero on the flap, and zero on the crease."""
        return self.across * node[0] + self.down * node[1] - 2 * self.at

    def mirrored_node(self, node: Node) -> Node:
        (across, down, at), (x, y) = self, node
        shift = (across * x + down * y - 2 * at) * (1 if across and down else 2)
        return x - shift * across, y - shift * down

    def mirrored(self, square: Square) -> Square:
        (across, down, at), (column, row) = self, square
        shift = (2 * (across * column + down * row - at) - across - down) // (2 if across and down else 1)
        return column - shift * across, row - shift * down

    def shifted(self, squares: int) -> "Fold":
        return Fold(self.across, self.down, self.at + squares)

    def meets(self, start: Node, end: Node) -> Node:
        """Where the crease crosses a line whose ends lie on either side of it."""
        near = self.depth(start)
        span = near - self.depth(end)
        return start[0] + (end[0] - start[0]) * near // span, start[1] + (end[1] - start[1]) * near // span


Folds = tuple[Fold, ...]


def square_name(square: Square) -> str:
    return f"R{square[1]}C{square[0]}"


def nearness(first: Square, second: Square) -> int:
    """The square of the distance between two squares."""
    across, down = first[0] - second[0], first[1] - second[1]
    return across * across + down * down


def route(folds: Folds, square: Square) -> list[Square]:
    """Where a square of the flat sheet lies in each panel."""
    places = [square]
    for fold in folds:
        across, down, at = fold
        if 2 * (across * square[0] + down * square[1] - at) < across + down:
            square = fold.mirrored(square)
        places.append(square)
    return places


def moved_by(folds: Folds, square: Square) -> list[int]:
    """The numbers of the folds that move a square of the flat sheet, from 1."""
    places = route(folds, square)
    return [number for number in range(1, len(places)) if places[number] != places[number - 1]]


def layers_at(size: int, folds: Folds, square: Square) -> list[Square]:
    """The squares of the flat sheet that end up at a place. Empty if a crease may run through one of them."""
    squares = [square]
    for across, down, at in reversed(folds):
        offset, steps, before = 2 * at + across + down, abs(across) + abs(down), []
        for column, row in squares:
            depth = (2 * (across * column + down * row) - offset) // steps
            if depth == 0:
                return []
            if depth > 0:
                before.append((column, row))
                mirror_column, mirror_row = column - depth * across, row - depth * down
                if 0 < mirror_column <= size and 0 < mirror_row <= size:
                    before.append((mirror_column, mirror_row))
        squares = before
    return sorted(squares)


@lru_cache(maxsize=256)
def thickness(size: int, folds: Folds) -> Mapping[Square, int]:
    """The layers at each square that holds any paper. Empty if a fold misses the paper or leaves the frame."""
    if not folds:
        return dict.fromkeys(product(range(1, size + 1), range(1, size + 1)), 1)
    (across, down, at), before = folds[-1], thickness(size, folds[:-1])
    offset, steps = 2 * at + across + down, abs(across) + abs(down)
    after: dict[Square, int] = {}
    moved = 0
    for square, layers in before.items():
        depth = (2 * (across * square[0] + down * square[1]) - offset) // steps
        if depth < 0:
            moved, square = moved + 1, (square[0] - depth * across, square[1] - depth * down)
            if not (0 < square[0] <= size and 0 < square[1] <= size):
                return {}
        after[square] = after.get(square, 0) + layers
    return after if moved > 0 and len(after) < len(before) else {}


def _next_folds(rng: Stream, size: int, folds: Folds, ways: list[tuple[int, int]]) -> Iterator[Fold]:
    """Folds with a flap of a fair size, in random order."""
    paper = thickness(size, folds)
    for across, down in rng.deal(ways):
        depths = sorted([across * column + down * row for column, row in paper])
        least, most = (depths[int(share * len(depths))] for share in (_LEAST_FLAP, _MOST_FLAP))
        start = (across + down + 1) // 2  # from a square's own numbers to the line just short of its middle
        for depth in rng.deal(range(max(least, depths[0] + 1), most + 1)):
            yield Fold(across, down, depth - start)


def draw_folds(rng: Stream, size: int, count: int, diagonals: int, wanted: Callable[[Folds], bool]) -> Folds:
    """A run of folds that keeps inside the frame. The last is chosen so that the whole run is `wanted`."""
    folds: Folds = ()
    for ways in rng.shuffled([DIAGONAL] * diagonals + [STRAIGHT] * (count - diagonals)):
        longer = ((*folds, fold) for fold in _next_folds(rng, size, folds, list(ways.values())))
        folds = next((run for run in longer if (len(run) < count or wanted(run)) and thickness(size, run)), ())
        if not folds:
            raise Reject
    return folds


def miscounts(folds: Folds) -> list[Folds]:
    """The folds with each crease in turn one square off, either way."""
    return [(*folds[:at], fold.shifted(by), *folds[at + 1 :]) for at, fold in enumerate(folds) for by in (-1, 1)]


def misreadings(folds: Folds) -> dict[str, Folds]:
    """The folds as a careless reader takes them."""
    first, *others = folds
    slips = {
        "first fold skipped": folds[1:],
        "last fold skipped": folds[:-1],
        "first crease one square off": (first.shifted(-1), *others),
        "last crease one square off": (*folds[:-1], folds[-1].shifted(-1)),
    }
    if len(folds) > 2:
        before, center, after = folds[: len(folds) // 2], folds[len(folds) // 2], folds[len(folds) // 2 + 1 :]
        slips["middle fold skipped"] = before + after
        slips["middle crease one square off"] = (*before, center.shifted(-1), *after)
    if any(fold.diagonal for fold in folds):
        slips["diagonal folds skipped"] = tuple(fold for fold in folds if not fold.diagonal)
    return slips
