"""Sets of reactions whose coefficients are easily taken for each other's.

A set is drawn before the right one is chosen, so nothing about the coefficients can point to it. Each newcomer is
picked to balance elements of the others, and to have its own balanced by them, so one element seldom settles it,
and nor does the total of all chips.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from trace_tasks_core import Stream, require

from .reactions import BY_SIZE, Reaction, sized

_CANDIDATES = 160
_SWAPS = 2
_MAX_ELEMENTS = 6
_ALL_CHIPS_WEIGHT = 300
# A guess between n options is right 60 / n times in 60.
_LUCK = np.array([0, 60, 30, 20, 15])


class _Pool(NamedTuple):
    """Reactions of one shape, in every order of their terms."""

    reactions: list[Reaction]
    coefficients: Any
    surpluses: Any
    weights: Any


@cache
def _pool(size: str, split: str, shape: tuple[int, int]) -> _Pool:
    reactions = [order for reaction in sized(size, split) if reaction.shape == shape for order in reaction.orders()]
    surpluses = np.zeros((len(reactions), _MAX_ELEMENTS + 1, shape[1]), dtype=np.int64)
    for at, reaction in enumerate(reactions):
        rows = list(reaction.surpluses().values())
        surpluses[at, : len(rows)] = rows
    # An element that is in many terms tells the most, so it counts the most. So do those where a reader starts.
    spread = (surpluses != 0).sum(2)
    spread[:, 0] += 2
    spread[np.arange(len(spread)), (spread > 0).sum(1) - 1] += 1
    weights = 600 * spread // spread.sum(1, keepdims=True)
    # The last row counts all chips alike, which a solver can do without reading one symbol.
    surpluses[:, -1], weights[:, -1] = surpluses.sum(1), _ALL_CHIPS_WEIGHT
    return _Pool(reactions, np.array([reaction.coefficients for reaction in reactions]), surpluses, weights)


def rivals(rng: Stream, level: int, split: str, count: int) -> list[Reaction]:
    """Rival reactions of a level's size."""
    return sized_rivals(rng, BY_SIZE.at(level, {}).reaction_size, split, count)


def sized_rivals(rng: Stream, size: str, split: str, count: int) -> list[Reaction]:
    """Reactions of one size, shape and split, with different coefficients, in random order."""
    pool = _pool(size, split, rng.pick(sized(size, split)).shape)
    total = len(pool.reactions)
    chosen = [rng.below(total)]
    for _ in range(count - 1 + _SWAPS):
        # The earliest were picked with little to go by, so they make way once the set is full.
        chosen = chosen[1 - count :]
        # A stride through the pool costs two draws, however many candidates it visits.
        others = (rng.below(total) + rng.pick((7, 11, 13, 17, 19, 23)) * np.arange(min(total, _CANDIDATES))) % total
        held, offered = pool.coefficients[chosen], pool.coefficients[others]
        fresh = (offered[:, None] != held).any(2).all(1)
        require(fresh.any())
        passing = (pool.surpluses[chosen] @ held.T == 0).sum(2)[..., None] + (pool.surpluses[chosen] @ offered.T == 0)
        theirs = (_LUCK[passing] * pool.weights[chosen][..., None]).sum((0, 1))
        own = (_LUCK[1 + (pool.surpluses[others] @ held.T == 0).sum(2).clip(max=3)] * pool.weights[others]).sum(1)
        chosen.append(int(others[fresh][(theirs + own)[fresh].argmin()]))
    return rng.shuffled(pool.reactions[at] for at in chosen)
