"""Four sets of coefficients that differ by two atoms, for a made-up equation that any one of them could balance.

The four are the corners of a parallelogram. Whichever is right, one neighbour upsets only one element, the other
neighbour only another, and the far corner upsets both in opposite ways, so that it keeps the total of all chips.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress
from math import prod
from typing import NamedTuple

import numpy as np

from trace_tasks_core import Reject, Stream, require

from .organics import Draft, Recipe, Rows, coefficient_sets, draft, rows_making
from .reactions import Reaction

_GAP = 2
_FARTHEST_NEIGHBOUR = 5
_PAIRS_TRIED = 12
_EQUATIONS_TRIED = 5
# Each option needs so many, or a split may have none.
_FEWEST_EQUATIONS = 100
_CORNERS = range(4)
# The four sums of a row are looked up together, as the digits of one number in this base.
_BASE = 1024


class CloseOptions(NamedTuple):
    """`rows[option][element]` are the element's counts that make the option the right one."""

    drafted: Draft
    options: list[tuple[int, ...]]
    rows: list[dict[str, Rows]]

    def balanced_by(self, rng: Stream, option: int) -> Reaction:
        """An equation that this option balances, and no other."""
        counts = {element: rows.pick(rng) for element, rows in self.rows[option].items()}
        return self.drafted.reaction(counts, self.options[option])


def close_options(rng: Stream, recipe: Recipe, elements: Sequence[str]) -> CloseOptions:
    """Two of the elements tell the options apart. A third balances under all of them."""
    drafted = draft(rng, recipe)
    corners = _parallelogram(rng, coefficient_sets(drafted))
    weights = drafted.signed([_packed(column) for column in zip(*corners, strict=True)])
    allowed = {element: drafted.allowed(element) for element in elements}
    first, second = rng.sample(elements, 2)
    order, rows = rng.shuffled(_CORNERS), []
    for right in order:
        # A corner's two bits say which way it lies from the first.
        gap = rng.pick((_GAP, -_GAP))
        surpluses = {
            first: _packed([gap if (corner ^ right) & 1 else 0 for corner in _CORNERS]),
            second: _packed([-gap if (corner ^ right) & 2 else 0 for corner in _CORNERS]),
        }
        rows.append({each: rows_making(surpluses.get(each, 0), allowed[each], weights) for each in elements})
    require(all(prod(len(each.ways) for each in choice.values()) >= _FEWEST_EQUATIONS for choice in rows))
    close = CloseOptions(drafted, [corners[corner] for corner in order], rows)
    require(all(_reachable(rng, close, option) for option in _CORNERS))
    return close


def _reachable(rng: Stream, close: CloseOptions, option: int) -> bool:
    """Some options balance only equations that have one molecule twice."""
    for _ in range(_EQUATIONS_TRIED):
        with suppress(Reject):
            return bool(close.balanced_by(rng, option))
    return False


def _packed(digits: Sequence[int]) -> int:
    return sum(digit * _BASE**place for place, digit in enumerate(digits))


def _parallelogram(rng: Stream, sets: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """A corner, its two neighbours, and the far corner."""
    start = rng.pick(sets)
    distances = np.abs(np.subtract(sets, start)).sum(1)
    near = list(compress(sets, distances <= _FARTHEST_NEIGHBOUR))
    for _ in range(_PAIRS_TRIED):
        one, other = rng.pick(near), rng.pick(near)
        far = tuple(a + b - c for a, b, c in zip(one, other, start, strict=True))
        if far in sets and len({start, one, other, far}) == len(_CORNERS):
            return [start, one, other, far]
    raise Reject
