"""Webs of straight lines: families of parallels, and triangles that overlap.

Slants are drawn in even steps, so lines either cross clearly or look parallel, whether they are or not.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import sqrt

from trace_tasks_core import Reject, Stream, require
from trace_tasks_core.draw import Point, Segment, along, bearing, distance, polar

from .diagram import Link, Mark, Name, meeting, passing
from .strokes import STRAND_GAP, Strokes
from .web import CAPITALS, CENTER, NAME_OFFSET, SMALL_LETTERS, Spot, Web, page_for, strand_names, with_spots, woven

_STEPS = (15, 18)
_CORNERS = range(36, 110)
_TRIES = 80
_NAME_ROOM, _END_ROOM = 36, 28
_MOST_ARROWS, _MOST_TICKS = 4, 2
_FROM_THE_MIDDLE = [0.5 + share * side / 20 for share in range(8) for side in (1, -1)]


def line_families(rng: Stream, count: int, strands: int, chain: int, spare: int) -> Web:
    """Long lines in a few directions. Some pairs have arrowheads, and single lines also have a right angle."""
    pairs = min(_MOST_ARROWS, count * strands - chain - spare - 2, count // 2 - 1)
    require(pairs > 0)
    (frame, radius), lines = page_for(chain + spare + 1), Strokes(rng, strands)
    step, turn = rng.pick(_STEPS), rng.below(180)
    quarter = [turn + step * steps for steps in rng.sample(range(90 // step), 2 + (count * strands > 12))]
    directions = rng.shuffled([*quarter, *(slant + 90 for slant in quarter)])
    slants = [*directions[:pairs], *(directions[index % len(directions)] for index in range(count - pairs))]
    letters = rng.sample(SMALL_LETTERS, count)
    for letter, slant in zip(letters, slants, strict=True):
        _long_line(lines, letter, slant + rng.pick((0, 180)), radius)
    names = [rng.pick(strand_names(letter, strands)) for letter in letters]
    tied = [[names[index], names[pairs + index]] for index in range(pairs)]
    for number, (first, second) in enumerate(tied, 1):
        lines.links.append(Link("parallel", first, second))
        lines.ties[second] = (first, first)
        for name in (first, second):
            at = lines.open_stretch(name, [share / 25 for share in rng.shuffled(range(2, 24))])
            lines.marks.append(Mark("arrows", at, lines.slants[name], number))
    if strands == 1:
        tied.append(_right_angle(lines, names[2 * pairs :]))
    loop, dead_ends = woven(rng, lines.bodies(tied), chain, spare, lines.join)
    blank, links = with_spots(lines.figure(frame), loop + dead_ends)
    return Web(blank, lines.slants, links[: len(loop)], ties=lines.ties)


def _long_line(lines: Strokes, letter: str, heading: float, radius: float) -> None:
    """Add a bundle that runs right across the figure, from its letter."""
    taken, room = [end for middle in lines.middles for end in middle], _END_ROOM + lines.width
    for _ in range(_TRIES):
        aside = radius * lines.rng.uniform(-0.7, 0.7)
        middle, half = polar(CENTER, aside, heading + 90), sqrt(radius * radius - aside * aside)
        a, b = polar(middle, -half, heading), polar(middle, half, heading)
        crowded = (abs(x - u) < room and abs(y - v) < room for x, y in (a, b) for u, v in taken)
        if not lines.in_lane(heading, (a, b)) and not any(crowded):
            offsets = [STRAND_GAP * index - lines.width / 2 for index in range(lines.strands)]
            strands = [(polar(a, offset, heading + 90), polar(b, offset, heading + 90)) for offset in offsets]
            lines.add(strand_names(letter, lines.strands), strands, heading)
            lines.names.append(Name(letter, polar(CENTER, radius + NAME_OFFSET + 4, bearing(CENTER, a))))
            return
    raise Reject


def _right_angle(lines: Strokes, names: Sequence[str]) -> list[str]:
    for first, second in combinations(names, 2):
        if (lines.slants[first] - lines.slants[second]) % 180 == 90:
            corner = meeting(lines.segments[first], lines.segments[second])
            ends = (*lines.segments[first], *lines.segments[second])
            if corner and lines.is_open(corner, 2) and min(distance(corner, end) for end in ends) > _END_ROOM:
                lines.square(first, second, corner, lines.slants[first] + 90 * lines.rng.below(4))
                return [first, second]
    raise Reject


@cache
def _shapes(step: int) -> Mapping[str, list[tuple[int, int, int]]]:
    """Triangles by their angles. The first is the apex, or the right angle."""
    sizes = [size for size in _CORNERS if size % step == 0]
    shapes = [(a, b, 180 - a - b) for a in sizes for b in sizes if 180 - a - b in sizes]
    return {
        "isosceles": [shape for shape in shapes if shape[1] == shape[2] and shape[0] != 90],
        "right": [shape for shape in shapes if shape[0] == 90],
        "plain": shapes,
    }


def _sides(corners: Sequence[Point]) -> list[Segment]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def _side_names(letters: str, strands: int) -> list[list[str]]:
    """The three sides of each triangle of a nest, from the outside in."""
    sides = [strand_names(a + b, strands) for a, b in zip(letters, letters[1:] + letters[0], strict=True)]
    return [list(layer) for layer in zip(*sides, strict=True)]


def _inset(corners: Sequence[Point], depth: float) -> list[Point]:
    """The triangle whose sides lie this much further in."""
    (ax, ay), (bx, by), (cx, cy) = corners
    c, a, b = (distance(*side) for side in _sides(corners))
    incenter = ((a * ax + b * bx + c * cx) / (a + b + c), (a * ay + b * by + c * cy) / (a + b + c))
    inradius = abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / (a + b + c)
    return [along(corner, incenter, depth / inradius) for corner in corners]


def _nest(lines: Strokes, letters: str, angles: Sequence[int], first_slant: int, radius: float) -> bool:
    """Add a nest of triangles, with clockwise corners, if it keeps clear of the other nests' corners."""
    rng, others, room = lines.rng, lines.middles, _NAME_ROOM + lines.width / 2
    size = radius * rng.uniform(0.6 if lines.strands == 1 else 0.8, 1)
    center = polar(CENTER, (radius - size) * rng.uniform(0.6, 1), rng.below(360))
    start = first_slant - 90 - angles[2]
    corners = [polar(center, size, heading) for heading in (start, start + 2 * angles[2], start - 2 * angles[1])]
    slants, sides = (first_slant, first_slant - angles[1], first_slant + angles[0]), _sides(corners)
    if any(passing(corner, room, others) for corner in corners) or any(map(lines.in_lane, slants, sides)):
        return False
    if any(passing(corner, room + lines.width, sides) for corner, _ in others):
        return False
    layers = [_sides(_inset(corners, STRAND_GAP * depth)) for depth in range(lines.strands)]
    for index, (letter, corner) in enumerate(zip(letters, corners, strict=True)):
        names = [layer[index] for layer in _side_names(letters, lines.strands)]
        lines.add(names, [layer[index] for layer in layers], slants[index])
        lines.names.append(Name(letter, polar(corner, NAME_OFFSET, bearing(center, corner))))
    return True


def _ticked(lines: Strokes, sides: Sequence[str], ticks: int, spots: Sequence[Spot]) -> Spot | None:
    """Tick the legs of an isosceles triangle, if one of its corners has room for a label."""
    leg, base, other_leg = sides
    corners = lines.rng.shuffled(combinations(sides, 2))
    spot = next(filter(None, (lines.join(one, other, spots) for one, other in corners)), None)
    if spot:
        lines.ties[base] = (leg, other_leg)
        for name in (leg, other_leg):
            at = lines.open_stretch(name, _FROM_THE_MIDDLE)
            require(all(distance(at, taken.angle.vertex) > taken.angle.radius + _END_ROOM for taken in (*spots, spot)))
            lines.marks.append(Mark("ticks", at, lines.slants[name], ticks))
    return spot


def _other_corner(sides: Sequence[str], labeled: Link) -> Link:
    """The link that ticks add to the labeled corner of an isosceles triangle."""
    leg, base, other_leg = sides
    first, second = (other_leg, base) if labeled[1:3] == (base, leg) else (base, leg)
    return Link(
        "equal_base" if base in labeled[1:3] else "under_apex", first, second, labeled.label, other_leg[0] + leg
    )


def overlapping_triangles(rng: Stream, count: int, strands: int, chain: int, spare: int) -> Web:
    """Triangles that share no corner. Up to two are isosceles, each with one label, and one is right."""
    isosceles = min(_MOST_TICKS, count - 1, (3 * count * strands - chain - spare - 2) // 2)
    require(isosceles > 0)
    (frame, radius), lines = page_for(chain + spare + 2), Strokes(rng, strands)
    step, turn, letters = rng.pick(_STEPS), rng.below(180), "".join(rng.sample(CAPITALS, 3 * count))
    kinds = ["isosceles"] * isosceles + ["right"] + ["plain"] * (count - isosceles - 1)
    triples = [letters[3 * index : 3 * index + 3] for index in range(count)]
    for kind, triple in zip(kinds, triples, strict=True):
        poses = ((rng.pick(_shapes(step)[kind]), turn + step * rng.below(360 // step)) for _ in range(_TRIES))
        require(any(_nest(lines, triple, *pose, radius) for pose in poses))
    require(all(distance(a.at, b.at) > _END_ROOM for a, b in combinations(lines.names, 2)))
    first, _, last = _side_names(triples[isosceles], strands)[-1]
    lines.square(first, last, lines.segments[first][0], round(bearing(*lines.segments[first])))
    tied, fixed = list[list[str]](), list[Spot]()
    for triple in triples[:isosceles]:
        sides = rng.pick(_side_names(triple, strands))
        if spot := _ticked(lines, sides, len(tied) + 1, fixed):
            tied.append(sides)
            fixed.append(spot)
    loop, dead_ends = woven(rng, lines.bodies([*tied, [first, last]]), chain, spare, lines.join, fixed)
    corners = [start for start, _ in lines.segments.values()] if strands == 1 else []
    blank, links = with_spots(lines.figure(frame, corners), fixed + loop + dead_ends)
    blank = replace(blank, links=(*blank.links, *map(_other_corner, tied, links)))
    return Web(blank, lines.slants, links[len(fixed) : len(fixed) + len(loop)], ties=lines.ties)
