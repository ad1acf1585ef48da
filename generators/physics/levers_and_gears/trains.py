"""Gear trains, measured in modules: a gear's pitch radius is half its teeth, and its tips reach one further."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from trace_tasks_core import Reject, Stream
from trace_tasks_core.draw import Point, bearing, distance, polar, to_segment

Link = Literal["driver", "mesh", "shaft", "belt", "crossed_belt", "gap"]

BELTS: tuple[Link, ...] = ("belt", "crossed_belt")

_APART = 3.0
"""The least distance between the tips of gears that do not mesh."""
_BELT_GAP = 9.0
_SIDES = (
    "above", "to the upper right of", "to the right of", "to the lower right of",
    "below", "to the lower left of", "to the left of", "to the upper left of",
)  # fmt: skip


class Room(NamedTuple):
    """The most that a train may span."""

    width: int
    height: int


SMALL_ROOM = Room(164, 118)


class Gear(NamedTuple):
    """`link` joins it to the earlier gear `parent`. A higher `layer` is nearer; only gears of one layer mesh."""

    teeth: int
    link: Link
    parent: int
    layer: int = 0
    x: float = 0
    y: float = 0

    @property
    def center(self) -> Point:
        return self.x, self.y

    @property
    def tip_radius(self) -> float:
        return self.teeth / 2 + 1

    @property
    def pulley_radius(self) -> float:
        return self.teeth / 4 - 0.4


@dataclass(frozen=True)
class StarredGear:
    """`starred` is the position of the gear that is asked about."""

    gears: tuple[Gear, ...]
    starred: int
    room: Room


def side_of(gear: Gear, other: Gear) -> str:
    """The words that place one gear by another, such as `to the left of`."""
    return _SIDES[round(bearing(other.center, gear.center) / 45) % len(_SIDES)]


def _fits(gear: Gear, outer: float, placed: Sequence[Gear]) -> bool:
    """Whether the gear, and anything up to `outer` on its shaft, keeps clear of the other shafts and the belts."""
    parent = placed[gear.parent]
    for other in placed:
        if other.center != parent.center:
            if distance(gear.center, other.center) < outer + other.tip_radius + _APART:
                return False
            if gear.link == "belt" and to_segment(other.center, parent.center, gear.center) < other.tip_radius + 6:
                return False
        if other.link == "belt" and to_segment(gear.center, placed[other.parent].center, other.center) < outer + 6:
            return False
    if parent.link == "shaft":  # leaving on the far side keeps the other gear's mesh in view
        incoming = placed[placed[parent.parent].parent].center
        return abs((bearing(parent.center, gear.center) - bearing(parent.center, incoming)) % 360 - 180) <= 50
    return True


def _in_room(gear: Gear, outer: float, placed: Sequence[Gear], room: Room) -> bool:
    return all(
        abs(gear.x - other.x) + outer + other.tip_radius <= room.width
        and abs(gear.y - other.y) + outer + other.tip_radius <= room.height
        for other in placed
    )


def _next(rng: Stream, gear: Gear, outer: float, placed: Sequence[Gear], room: Room) -> Gear:
    parent = placed[gear.parent]
    if gear.link == "shaft":
        return gear._replace(x=parent.x, y=parent.y)
    reach = (parent.teeth + gear.teeth) / 2 + {"mesh": 0, "gap": 2 + _APART, "belt": 2 + _BELT_GAP}[gear.link]
    for angle in rng.deal(range(0, 360, 15)):
        x, y = polar(parent.center, reach, angle)
        moved = gear._replace(x=round(x, 3), y=round(y, 3))
        if _fits(moved, outer, placed) and _in_room(moved, outer, placed, room):
            return moved
    raise Reject


def laid_out(rng: Stream, gears: Sequence[Gear], room: Room = SMALL_ROOM) -> tuple[Gear, ...]:
    """The gears, each put beside its parent so that nothing else touches. Belts may be crossed afterwards."""
    placed = [gears[0]]
    for position, gear in enumerate(gears[1:], 1):
        mates = [other for other in gears if other.link == "shaft" and other.parent == position]
        placed.append(_next(rng, gear, max(other.tip_radius for other in (gear, *mates)), placed, room))
    return tuple(placed)
