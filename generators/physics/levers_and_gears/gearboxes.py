"""Trains that run from an input to an output through idlers and compound gears."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

from trace_tasks_core import Stream, require

from .trains import SMALL_ROOM, Gear, Room

Shaft = tuple[int, ...]
"""The teeth of a shaft's gears, the driven one first."""


class Stock(NamedTuple):
    """The shafts that a gearbox is built from, and the room that it needs."""

    ends: tuple[Shaft, ...]
    idlers: tuple[Shaft, ...]
    compounds: tuple[Shaft, ...]
    room: Room


ROUND_NUMBERS = Stock(
    ends=tuple((teeth,) for teeth in (16, 18, 20, 24, 25, 27, 30, 32, 36, 40)),
    idlers=tuple((teeth,) for teeth in (12, 14, 15, 18, 21, 25)),
    compounds=tuple(
        pair for pair in permutations((10, 12, 15, 16, 20, 28, 30, 32, 36, 40), 2) if abs(pair[0] - pair[1]) >= 16
    ),
    room=SMALL_ROOM,
)
_PINION_AND_WHEEL = [(small, large) for small, large in product(range(19, 35), range(42, 58)) if large - small >= 20]
ANY_NUMBERS = Stock(
    ends=tuple((teeth,) for teeth in range(26, 48)),
    idlers=tuple((teeth,) for teeth in range(22, 38)),
    compounds=tuple(shaft for pair in _PINION_AND_WHEEL for shaft in (pair, pair[::-1])),
    room=Room(258, 250),
)
"""With every number of teeth on offer, a rough estimate cannot be rounded to the true one."""


@cache
def _followers(before: Shaft, shafts: tuple[Shaft, ...]) -> list[Shaft]:
    """A large gear must clear the next shaft, and may pass behind only the gear that meshes with its small one."""
    return [
        after
        for after in shafts
        if before[-1] != after[0]
        and before[-1] + after[0] >= max(*before, *after) + 8
        and (before[-1] == max(before) or after[0] == max(after))
    ]


def chain(rng: Stream, stock: Stock, idlers: int, compounds: int) -> list[Gear]:
    """The gears from the input to the output, without places."""
    shaft = rng.pick(stock.ends)
    gears = [Gear(shaft[0], "driver", 0)]
    for shafts in (*rng.shuffled([stock.idlers] * idlers + [stock.compounds] * compounds), stock.ends):
        require(followers := _followers(shaft, shafts))
        driven, *mates = shaft = rng.pick(followers)
        gears.append(Gear(driven, "mesh", len(gears) - 1, gears[-1].layer))
        gears += [Gear(mate, "shaft", len(gears) - 1, gears[-1].layer + (1 if mate < driven else -1)) for mate in mates]
    return gears


def shaft_mate(gears: Sequence[Gear], at: int) -> Gear | None:
    """The other gear on this one's shaft, if it has one."""
    if gears[at].link == "shaft":
        return gears[at - 1]
    return gears[at + 1] if at + 1 < len(gears) and gears[at + 1].link == "shaft" else None


def is_behind(gears: Sequence[Gear], at: int) -> bool:
    """Whether this is the larger gear on its shaft. Only such a gear can have teeth hidden."""
    mate = shaft_mate(gears, at)
    return mate is not None and mate.teeth < gears[at].teeth


def with_side_gears(rng: Stream, stock: Stock, path: Sequence[Gear], count: int) -> list[Gear]:
    """The path, and then gears that it turns and that lead nowhere."""
    gears = list(path)
    for _ in range(count):
        parent = rng.pick([at for at in range(len(gears)) if not shaft_mate(gears, at)])
        gears.append(Gear(rng.pick(stock.idlers)[0], "mesh", parent, gears[parent].layer))
    return gears
