"""Crowded figures that are not to scale. The drawing comes first, and the true sizes then stray from it.

The labels form one loop, with dead ends hanging off it. So none follows from the others, and those that are needed
are needed by every way of solving.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from trace_tasks_core import Draws, Reject, Stream, require
from trace_tasks_core.draw import Box, Point, Segment, bearing, distance, polar, sin, to_segment

from .diagram import Angle, Diagram, Label, Link, fitted_angle, meeting, passing, touches
from .links import FROM_TICKS, RULES

CAPITALS = "ABCDEFGHJKLMNPQRSTUVWYZ"
SMALL_LETTERS = "abcdefghjkmnpqrstuvwyz"
CENTER = (0.0, 0.0)
TEXT_SIZE = 19
NAME_OFFSET = 21
MOST_SWAY = 6
"""How far a slant may stray. It is under half the least angle in the drawing, so no two lines change places."""

CORNER_ROOM = 26
"""How far other lines keep from a labeled corner."""

_ARC = 22
_BLANK = Label("", 0, 0)
_LEAST_ERROR, _MOST_ERROR = 4, 10
_CHAIN_SLACK = 3
"""A loop may be longer or shorter than asked by one link in this many."""

_FAR_APART = 260
_PAGE_ROOM, _NAME_ROOM = 76, 38


class Spot(NamedTuple):
    """Room for a label, the link that it makes, any lines that must be drawn for it, and the box that its arc takes."""

    angle: Angle
    link: Link
    lines: tuple[Segment, ...] = ()
    room: Box | None = None


Join = Callable[[str, str, Sequence[Spot]], Spot | None]
"""Looks for a spot between two named parts that is clear of the spots so far."""


@dataclass(frozen=True)
class Web:
    """A drawing whose labels are yet to be filled in, with the slant that each named part is drawn at.

    A part in `ties` strays as another does, or by the mean of two. `loop` holds the labeled links of the loop.
    The parts in each of `ranks` lie so close together that their errors must rise to keep them in order.
    """

    blank: Diagram
    slants: Mapping[str, float]
    loop: Sequence[Link]
    sway: int = MOST_SWAY
    ties: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    ranks: Sequence[Sequence[str]] = ()

    def errors(self, rng: Stream) -> dict[str, int]:
        """How far each slant strays, before ties."""
        errors = {name: rng.integer(-self.sway, self.sway) for name in self.slants}
        for rank in self.ranks:
            errors |= dict(zip(rank, sorted(errors[name] for name in rank), strict=True))
        return errors

    def sizes(self, errors: Mapping[str, int]) -> list[int]:
        """The true size of each labeled angle."""
        errors = dict(errors)
        for name, (first, second) in self.ties.items():
            if (errors[first] + errors[second]) % 2:
                errors[second] += -1 if errors[second] > 0 else 1
            errors[name] = (errors[first] + errors[second]) // 2
        true = {name: round(slant) + errors[name] for name, slant in self.slants.items()}
        labeled = [link for link in self.blank.links if link.label is not None and link.kind not in FROM_TICKS]
        return [RULES[link.kind].size((true[link.second] - true[link.first]) % 180) for link in labeled]

    def aimed(self, draws: Draws, link: Link) -> list[int]:
        """Sizes in which this link's angle is the aim, which is never what a protractor would show."""
        drawn, most = (self.slants[link.second] - self.slants[link.first]) % 180, min(_MOST_ERROR, 2 * self.sway)
        plain = (round(self.slants[link.second]) - round(self.slants[link.first])) % 180
        offered = [size for size in range(plain - most, plain + most + 1) if abs(size - round(drawn)) >= _LEAST_ERROR]
        error, errors = draws.aim(offered) - plain, self.errors(draws.answer)
        first, second = (self.ties.get(name, (name,))[0] for name in (link.first, link.second))
        errors[first] = draws.answer.integer(-self.sway + max(0, -error), self.sway - max(0, error))
        errors[second] = errors[first] + error
        return self.sizes(errors)

    def filled(self, labels: Sequence[Label]) -> Diagram:
        """The drawing with these labels."""
        angles = (Angle(label, *angle[1:]) for angle, label in zip(self.blank.angles, labels, strict=True))
        return replace(self.blank, angles=tuple(angles))


def with_unknown(draws: Draws, web: Web) -> Diagram:
    """The figure with x on one angle of its loop, and sizes on all the others."""
    averaged = {name for base, pair in web.ties.items() if pair[0] != pair[1] for name in (base, *pair)}
    free = [
        link for link in web.loop if link.kind in ("angle", "inscribed") and not averaged & {link.first, link.second}
    ]
    require(free)
    asked = draws.setup.pick(free)
    sizes = web.aimed(draws, asked)
    return web.filled([Label("", 1, 0) if at == asked.label else Label("", 0, size) for at, size in enumerate(sizes)])


def strand_names(letters: str, strands: int) -> list[str]:
    """The strands of a bundle share its letters, and are told apart by a number."""
    return [letters] if strands == 1 else [f"{letters}{number + 1}" for number in range(strands)]


def page_for(labels: int) -> tuple[tuple[int, int], float]:
    """A frame with room for this many labels, and the radius of a figure that has its names around it."""
    side = (
        672 if labels <= 4 else 896 if labels <= 7 else 1120 if labels <= 11 else 1344 if labels <= 16 else 1568
    ) - _PAGE_ROOM
    return (side, side), side / 2 - _NAME_ROOM


def woven(
    rng: Stream, bodies: Sequence[Sequence[str]], chain: int, spare: int, join: Join, fixed: Sequence[Spot] = ()
) -> tuple[list[Spot], list[Spot]]:
    """A loop of about `chain + 1` spots, and up to `spare` that lead nowhere. The parts of a body are linked already.

    A tree is grown depth first, and one more spot joins two parts that lie far apart on it, if possible with
    a mark between them.
    """
    require(chain + spare < len(bodies))
    spots, left = list(fixed), list(bodies[1:])
    ways = {name: frozenset[int]() for name in bodies[0]}  # the spots between each part and the first body
    marked = {name: frozenset([name]) for name in bodies[0]}  # and the parts on the way that marks lead to
    open_ends = list(bodies[0])
    while open_ends and len(spots) < len(fixed) + chain + spare:
        here = open_ends[-1]
        tries = ((body, entry, join(here, entry, spots)) for body in rng.deal(left) for entry in body)
        body, entry, spot = next((one for one in tries if one[2]), ((), "", None))
        if spot:
            ways |= dict.fromkeys(body, ways[here] | {len(spots)})
            marked |= {name: marked[here] | ({name} - {entry}) for name in body}
            open_ends += sorted(body, key=lambda name: name != entry)
            spots.append(spot)
            left.remove(body)
        else:
            open_ends.pop()
    grown = range(len(fixed), len(spots))
    lengths = range(
        chain - chain // _CHAIN_SLACK, min(chain + chain // _CHAIN_SLACK, len(grown) - (spare + 1) // 2) + 1
    )
    pairs = [pair for pair in combinations(rng.shuffled(ways), 2) if len(ways[pair[0]] ^ ways[pair[1]]) in lengths]
    pairs.sort(key=lambda pair: (marked[pair[0]] == marked[pair[1]], abs(len(ways[pair[0]] ^ ways[pair[1]]) - chain)))
    for one, other in pairs:
        if last := join(one, other, spots):
            way = ways[one] ^ ways[other]
            return [*(spots[at] for at in grown if at in way), last], [spots[at] for at in grown if at not in way]
    raise Reject


def with_spots(figure: Diagram, spots: Sequence[Spot]) -> tuple[Diagram, list[Link]]:
    """The figure with its angles in the order of the page, and the link of each spot in the order given."""
    ordered = sorted(spots, key=lambda spot: spot.angle.label_box.y0)
    links = {spot: spot.link._replace(label=index) for index, spot in enumerate(ordered)}
    lines = tuple(dict.fromkeys([*figure.lines, *(line for spot in ordered for line in spot.lines)]))
    angles = tuple(spot.angle for spot in ordered)
    blank = replace(figure, angles=angles, lines=lines, links=(*links.values(), *figure.links), to_scale=False)
    return blank, [links[spot] for spot in spots]


def blank_angle(vertex: Point, start: float, sweep: float, error: int = 2 * MOST_SWAY, margin: float = 0) -> Angle:
    """An angle with room for the largest size that it can come to have, and for arms that spread by `margin`."""
    _, _, start, _, radius, box = _at_origin(round(sweep) + error >= 99, start % 360, sweep, margin)
    return Angle(_BLANK, vertex, start, sweep, radius, box.moved(*vertex))


@lru_cache(maxsize=16384)
def _at_origin(three_digits: bool, start: float, sweep: float, margin: float) -> Angle:
    inner_corner = polar(CENTER, margin / sin(sweep / 2), start + sweep / 2)
    return fitted_angle(Label("", 0, 100 if three_digits else 10), inner_corner, start, sweep, TEXT_SIZE, _ARC)


def is_undivided(angle: Angle, lines: Sequence[Segment]) -> bool:
    """Whether no line splits the angle, comes near its corner, cuts off its label or touches that."""
    vertex, box = angle.vertex, angle.label_box.inset(-4)
    center = box.center
    for line in passing(vertex, distance(vertex, center) + distance(center, box[:2]), lines):
        away = 0 if vertex in line else to_segment(vertex, *line)
        if away < 1:
            ends = [end for end in line if distance(vertex, end) > 1]
            if any(1 < (bearing(vertex, end) - angle.start) % 360 < angle.sweep - 1 for end in ends):
                return False
        elif away < CORNER_ROOM or touches(box, line) or meeting((vertex, center), line):
            return False
    return True


def keeps_apart(angle: Angle, spots: Sequence[Spot]) -> bool:
    """Whether its label and its arc are clear of those of all the spots."""
    x, y = angle.vertex
    for other, *_ in spots:
        if abs(x - other.vertex[0]) < _FAR_APART and abs(y - other.vertex[1]) < _FAR_APART:
            arcs_meet = 1 < distance(angle.vertex, other.vertex) < angle.radius + other.radius + 16
            if arcs_meet or angle.label_box.inset(-8).overlaps(other.label_box):
                return False
    return True
