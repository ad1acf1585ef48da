"""A small group of neighbors, and a field in which its arrangement recurs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from trace_tasks_core import Stream, require
from trace_tasks_core.draw import Point, cos, distance, polar, rotated, sin
from trace_tasks_core.draw.scatter import mixed, reading_order

from .designs import Design
from .field import TURN, Field, clear_of_card, room_in

_REACH = (1.08, 1.16)  # from the middle member to each other one, in pitches
_FAN = (62, 95)  # the angle between two neighbors of the middle member
_CLEARANCE = 1.05  # between two groups, in pitches
_LOOSE = 0.7  # how far from its place, in spacings, a specimen might still be taken for a member


class Member(NamedTuple):
    """Its offset is from the group's first member, which the card rings."""

    x: int
    y: int
    heading: int
    design: Design


def fan(rng: Stream, count: int, pitch: int) -> list[tuple[int, int]]:
    """The offsets of a middle member, and of others around it."""
    offsets, angle = [(0, 0)], rng.uniform(0, 360)
    for _ in range(count - 1):
        x, y = polar((0, 0), pitch * rng.uniform(*_REACH), angle)
        offsets.append((round(x), round(y)))
        angle += rng.uniform(*_FAN)
    return offsets


def _laid(members: Sequence[Member], middle: Point, turn: int) -> list[Point]:
    return [(round(x), round(y)) for x, y in rotated([(member.x, member.y) for member in members], turn, middle)]


def planted(
    rng: Stream, field: Field, members: Sequence[Member], count: int, pitch: int, *, turned: bool
) -> tuple[Field, list[tuple[int, ...]]]:
    """The field with the members' arrangement in `count` places, and the specimens that form it in each."""
    room = room_in(field.width, field.height, field.radius)
    offsets = _laid(members, (0, 0), 0)
    span = 2 * _REACH[1] * pitch if turned else max(distance(one, other) for one in offsets for other in offsets)
    apart = span + _CLEARANCE * pitch
    old = np.array([field.xs, field.ys, field.headings])
    free = np.ones(len(field), bool)
    points: list[Point] = []
    headings: list[int] = []
    for at in mixed(rng, range(len(field))):
        if not free[at]:
            continue
        turn = rng.pick(range(0, 360, TURN)) if turned else 0
        laid = _laid(members, field.center(at), turn)
        inside = all(room.x0 <= x <= room.x1 and room.y0 <= y <= room.y1 for x, y in laid)
        if inside and all(clear_of_card(x, y, field.card, field.radius) for x, y in laid):
            across, down = old[0] - field.xs[at], old[1] - field.ys[at]
            free &= across * across + down * down >= apart * apart
            points += laid
            headings += [(member.heading + turn) % 360 for member in members]
        if len(points) == count * len(members):
            break
    require(len(points) == count * len(members))
    new = np.array([*zip(*points, strict=True), headings])
    across, down = old[0][:, None] - new[0], old[1][:, None] - new[1]
    kept = (across * across + down * down).min(axis=1) >= pitch * pitch
    together = np.concatenate((new, old[:, kept]), axis=1)
    order = reading_order(together[0], together[1], pitch)
    xs, ys, all_headings = map(tuple, together[:, order].tolist())
    groups = order.argsort(kind="stable")[: len(points)].reshape(count, len(members)).tolist()
    return replace(field, spacing=pitch, xs=xs, ys=ys, headings=all_headings), list(map(tuple, groups))


def rough_copies(field: Field, members: Sequence[Member], *, turned: bool) -> list[int]:
    """The specimens that have all the members' designs about them in roughly the right places, however those face."""
    first, *others = members
    places: dict[Design, list[int]] = {member.design: [] for member in members}
    for at, design in enumerate(field.designs):
        if design in places:
            places[design].append(at)
    middles, slack = places[first.design], _LOOSE * field.spacing
    turns = [(field.headings[at] - first.heading) * turned for at in middles]
    sines, cosines = np.array(list(map(sin, turns))), np.array(list(map(cos, turns)))
    xs, ys = np.array(field.xs), np.array(field.ys)
    whole = np.ones(len(middles), bool)
    for x, y, _, design in others:
        across = xs[middles] + x * cosines - y * sines - xs[places[design], None]
        down = ys[middles] + x * sines + y * cosines - ys[places[design], None]
        whole &= (across * across + down * down < slack * slack).any(axis=0)
    return list(compress(middles, whole))
