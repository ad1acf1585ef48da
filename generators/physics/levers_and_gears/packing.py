"""Packs gears so closely that most of them nearly touch a gear that they do not mesh with. Lengths are in modules."""

from collections.abc import Iterator, Sequence
from math import sqrt

from trace_tasks_core import Stream
from trace_tasks_core.draw import Point, along, distance, polar, to_segment

from .trains import BELTS, Gear, Room

_AREA_PER_GEAR = 1.85
"""The room that a gear is given, in squares of its diameter."""
_BETWEEN_BELTED = 6.0
_BESIDE_BELT = 1.5
_OPEN_TRIES = 4
_ROUNDING = 0.01


def room_for(count: int, teeth: int) -> Room:
    """Enough room for so many gears of about this many teeth."""
    side = (teeth + 4) * sqrt(count * _AREA_PER_GEAR)
    return Room(round(side * 1.1), round(side / 1.1))


def _meeting(a: Point, from_a: float, b: Point, from_b: float) -> list[Point]:
    """The points at these distances from two others."""
    apart = distance(a, b)
    ahead = (from_a * from_a - from_b * from_b + apart * apart) / (2 * apart)
    if abs(ahead) >= from_a:
        return []
    (x, y), aside = along(a, b, ahead / apart), sqrt(from_a * from_a - ahead * ahead) / apart
    dx, dy = (b[1] - a[1]) * aside, (a[0] - b[0]) * aside
    return [(x + dx, y + dy), (x - dx, y - dy)]


def _spots(rng: Stream, hub: Point, reach: float, limits: Sequence[tuple[Point, float]]) -> Iterator[Point]:
    """Points at `reach` from the hub: first those that just miss a neighbour, then a few anywhere."""
    for center, least in rng.deal(limits):
        yield from rng.shuffled(_meeting(hub, reach, center, least))
    for _ in range(_OPEN_TRIES):
        yield polar(hub, reach, rng.below(360))


def _under_belt(gear: Gear, first: Gear, second: Gear) -> bool:
    half_width = max(first.pulley_radius, second.pulley_radius) + _BESIDE_BELT
    return to_segment(gear.center, first.center, second.center) < gear.tip_radius + half_width


def _clear_of_belts(gear: Gear, neighbours: Sequence[Gear], placed: Sequence[Gear]) -> bool:
    if gear.link in BELTS and any(_under_belt(other, placed[gear.parent], gear) for other in neighbours):
        return False
    return not any(_under_belt(gear, placed[other.parent], other) for other in placed if other.link in BELTS)


def tucked_in(rng: Stream, gear: Gear, placed: Sequence[Gear], room: Room, clearance: float) -> Gear | None:
    """The gear beside its parent, with its tips `clearance` or more from all others. None if it finds no place."""
    parent, tip = placed[gear.parent], gear.tip_radius
    hub = parent.center
    reach = parent.tip_radius + tip + {"mesh": -2, "gap": clearance}.get(gear.link, _BETWEEN_BELTED)
    sweep = reach + tip + clearance
    neighbours = [other for other in placed if distance(hub, other.center) < sweep + other.tip_radius]
    neighbours.remove(parent)
    limits = [(other.center, tip + other.tip_radius + clearance) for other in neighbours]
    for x, y in _spots(rng, hub, reach, limits):
        inside = abs(x) + tip <= room.width / 2 and abs(y) + tip <= room.height / 2
        if inside and all(distance((x, y), center) > least - _ROUNDING for center, least in limits):
            moved = gear._replace(x=round(x, 3), y=round(y, 3))
            if _clear_of_belts(moved, neighbours, placed):
                return moved
    return None


def first_gear(rng: Stream, teeth: int, room: Room) -> Gear:
    """A driver somewhere near the middle of the room."""
    x, y = (round(side * rng.uniform(-0.18, 0.18)) for side in room)
    return Gear(teeth, "driver", 0, x=x, y=y)
