"""Branching trains, in which meshes and belts pass a direction on, and gaps leave gears still."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core import Stream, require

from .packing import first_gear, tucked_in
from .trains import BELTS, Gear, Link, Room, side_of

SIGNS = {"mesh": -1, "belt": 1, "crossed_belt": -1, "gap": 0}
"""What each link does to the direction."""

USUAL_TEETH = 17

_JOINS = {
    "mesh": "meshes with it",
    "belt": "has an open belt from it",
    "crossed_belt": "has a crossed belt from it",
    "gap": "does not touch it",
}
_DRIVER_TEETH = (18, 20, 24)
_BELTED_TEETH = (16, 18, 20)
_TEETH = (10, 12, 16, 18, 20, 24)
_PACKED_TEETH = range(11, 24)
_FEWEST_GEARS = 7
_BRANCHING = 2  # a gear joins one of about this many of the latest


class Part(NamedTuple):
    """A gear that has no place yet."""

    teeth: int
    link: Link
    turning: bool


def turns_of(gears: Sequence[Gear], links: Sequence[Link], driver: int) -> list[int]:
    """Each gear's direction, as 1, -1 or 0 for still, given the driver's."""
    turns = [driver]
    for gear, link in zip(gears[1:], links[1:], strict=True):
        turns.append(turns[gear.parent] * SIGNS[link])
    return turns


def path_to(gears: Sequence[Gear], at: int) -> list[int]:
    """The gears from the driver to this one."""
    return [*path_to(gears, gears[at].parent), at] if at else [0]


def joint(gears: Sequence[Gear], at: int, parent_number: int | None = None) -> str:
    """Where a gear is and what joins it to its parent. Gears are numbered from 1, unless a number is given."""
    gear = gears[at]
    return f"{side_of(gear, gears[gear.parent])} gear {parent_number or gear.parent + 1}, {_JOINS[gear.link]}"


def small_tree(rng: Stream, count: int, belts: int, gaps: int) -> list[Gear]:
    """Gears that know their parents, and have no places yet. All belts are open."""
    cut = rng.sample(range(count - 4, count), gaps)  # late in the train, so that most gears turn
    driven = rng.sample([at for at in range(2, count) if at not in cut], belts)
    latest = _BRANCHING if count > _FEWEST_GEARS else 2 * _BRANCHING  # the smallest trains need every shape
    gears, belted = [Gear(rng.pick(_DRIVER_TEETH), "driver", 0)], [0]
    for at in range(1, count):
        if at in driven:
            free = [parent for parent in range(at) if parent not in belted and gears[parent].teeth >= _BELTED_TEETH[0]]
            if not free:
                return small_tree(rng, count, belts, gaps)
            gears.append(Gear(rng.pick(_BELTED_TEETH), "belt", rng.pick(free[1 - latest :])))
            belted += [at, gears[at].parent]
        else:
            parents = range(max(0, at - latest), at)
            gears.append(Gear(rng.pick(_TEETH), "gap" if at in cut else "mesh", rng.pick(parents)))
    return gears


def parts_list(rng: Stream, count: int, still: int, belts: int, gaps: int) -> list[Part]:
    """The parts of a packed train, in the order that they are added. Each gap is followed by its still gears."""
    turning, cuts = count - still, sorted(rng.sample(range(1, still), gaps - 1))
    runs = [end - start for start, end in pairwise([0, *cuts, still])]
    still_after = dict(zip(rng.sample(range(2, turning), gaps), runs, strict=True))
    belted = rng.sample(range(3, turning * 3 // 4), belts)
    parts = [Part(rng.pick(_DRIVER_TEETH), "driver", True)]
    for at in range(1, turning):
        teeth = rng.pick(_BELTED_TEETH if at in belted or at + 1 in belted else _PACKED_TEETH)
        parts.append(Part(teeth, "belt" if at in belted else "mesh", True))
        for step in range(still_after.get(at, 0)):
            parts.append(Part(rng.pick(_PACKED_TEETH), "mesh" if step else "gap", False))
    return parts


class _Growth:
    """A packed train, part by part. `wanted` is how many more gears should turn each way, or stand still."""

    def __init__(self, rng: Stream, driver: Gear, wanted: Counter[int], room: Room, clearance: float) -> None:
        self.rng, self.wanted, self.room, self.clearance = rng, wanted, room, clearance
        self.gears, self.turns = [driver], [1]
        self.open_ends, self.belted = [0], {0}  # a pulley would hide the driver's arrow

    def _parents(self, link: Link, turning: bool) -> list[int]:
        """The gears that could take this link, the latest first, so that chains grow long."""
        ends = [at for at in reversed(self.open_ends) if bool(self.turns[at]) == (turning or link == "gap")]
        if link in BELTS:
            ends = [at for at in ends if at not in self.belted and self.gears[at].teeth >= _BELTED_TEETH[0]]
        ends = [at for at in ends if self.wanted[self.turns[at] * SIGNS[link]]]
        ends = self.rng.shuffled(ends[:_BRANCHING]) + ends[_BRANCHING:]
        # The scarcer direction is often put off, or it would run out and leave a fringe that all turns one way.
        bar = self.rng.uniform() * max(self.wanted[1], self.wanted[-1])
        return sorted(ends, key=lambda at: self.wanted[self.turns[at] * SIGNS[link]] < bar)

    def add(self, part: Part, link: Link) -> bool:
        """Join the part by this link, if there is a place for it."""
        for parent in self._parents(link, part.turning):
            gear = tucked_in(self.rng, Gear(part.teeth, link, parent), self.gears, self.room, self.clearance)
            if gear:
                if link in BELTS:
                    self.belted |= {parent, len(self.gears)}
                self.open_ends.append(len(self.gears))
                self.gears.append(gear)
                self.turns.append(self.turns[parent] * SIGNS[link])
                self.wanted[self.turns[-1]] -= 1
                return True
            if link == "mesh" and part.teeth < _BELTED_TEETH[0]:  # even a small gear does not fit
                self.open_ends.remove(parent)
        return False


def packed_train(rng: Stream, parts: Sequence[Part], with_driver: int, room: Room, clearance: float) -> list[Gear]:
    """The parts packed into a train in which so many gears, the driver among them, turn the driver's way.

    A belt that finds no place waits for a later part, and one may be left out. A still gear that finds none stands
    beyond a new gap.
    """
    turning = sum(part.turning for part in parts)
    wanted = Counter({1: with_driver - 1, -1: turning - with_driver, 0: len(parts) - turning})
    train, belts_due = _Growth(rng, first_gear(rng, parts[0].teeth, room), wanted, room, clearance), 0
    for part in parts[1:]:
        belts_due += part.link == "belt"
        if not part.turning:
            require(train.add(part, part.link) or train.add(part, "gap"))
        elif belts_due and part.teeth >= _BELTED_TEETH[0] and train.add(part, rng.pick(BELTS)):
            belts_due -= 1
        else:
            require(train.add(part, "mesh"))
    require(belts_due <= 1)
    return train.gears
