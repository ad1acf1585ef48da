"""Lines or rays from one point, with arcs that pass over some of them. Each label lies on its arc."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from trace_tasks_core import Reject, Stream, require
from trace_tasks_core.draw import Box, Segment, bearing, polar, sin

from . import diagram, web
from .diagram import Angle, Diagram, Label, Link, Name, extent_of, looks_straight, reach
from .web import (
    CAPITALS,
    CENTER,
    MOST_SWAY,
    NAME_OFFSET,
    SMALL_LETTERS,
    Spot,
    Web,
    page_for,
    strand_names,
    with_spots,
    woven,
)

_EXPRESSION = Label("", -3, 100)
"""As wide as an expression gets."""

_EXPRESSION_SHARE = 0.5
_NARROWEST_ARC = 18
_MANY_RAYS = 9
_TRIES = 6
_INNERMOST, _LANE, _LABEL_ROOM = 70, 15, 8
_STRAND_DEGREES, _INNERMOST_STRAND = 2, 290
"""Strands are this far apart, and so ten pixels or more wherever an arc ends."""


@dataclass(frozen=True)
class _Fan:
    """Lettered rays that are `gap` degrees apart. Each is the middle of a bundle of strands."""

    rng: Stream
    letters: dict[str, float]
    gap: float
    radius: float
    text_size: int
    strands: int = 1

    @cached_property
    def bearings(self) -> dict[str, float]:
        return {
            name: middle + _STRAND_DEGREES * (index - (self.strands - 1) / 2)
            for letter, middle in self.letters.items()
            for index, name in enumerate(strand_names(letter, self.strands))
        }

    def arc(self, link: Link, turn: float, label: Label, spots: Sequence[Spot]) -> Spot | None:
        """A spot for an arc, with its label in one of the gaps. A `turn` of 180 puts it across the center."""
        start, extent = self.bearings[link.first] + turn, extent_of(label, self.text_size)
        sweep = (self.bearings[link.second] - start) % 180
        free = (self.gap - _STRAND_DEGREES * (self.strands - 1)) / 2
        for _ in range(_TRIES):
            middle = self.letters[link.first[0]] + turn + self.gap * (self.rng.below(round(sweep / self.gap)) + 0.5)
            across = max(reach(extent, middle + side * free + 90) for side in (1, -1)) + _LABEL_ROOM
            least = max(_INNERMOST if self.strands == 1 else _INNERMOST_STRAND, across / sin(free))
            most = self.radius - reach(extent, middle) - _LABEL_ROOM
            if least < most:
                radius = self.rng.uniform(least, most)
                angle = Angle(label, CENTER, start % 360, sweep, radius, Box.at(polar(CENTER, radius, middle), *extent))
                if not any(_crowds(angle, spot.angle) or _crowds(spot.angle, angle) for spot in spots):
                    return Spot(angle, link)
        return None

    def join(self, one: str, other: str, spots: Sequence[Spot]) -> Spot | None:
        """A spot between two whole lines, on either side of the center."""
        first, second = sorted((one, other), key=self.bearings.__getitem__)
        if self.bearings[second] - self.bearings[first] > 90:
            first, second = second, first
        sweep = (self.bearings[second] - self.bearings[first]) % 180
        if sweep < _NARROWEST_ARC:
            return None
        label = _EXPRESSION if self.rng.chance(_EXPRESSION_SHARE) else _number(sweep)
        return self.arc(Link("angle", first, second), self.rng.pick((0, 180)), label, spots)

    def as_web(self, spots: Sequence[Spot], lines: Sequence[Segment], frame: tuple[int, int], loop: int) -> Web:
        names = tuple(Name(name, polar(CENTER, self.radius + NAME_OFFSET, at)) for name, at in self.letters.items())
        figure = Diagram((), tuple(lines), (CENTER,), (), 0, frame, text_size=self.text_size, names=names, fan=True)
        blank, links = with_spots(replace(figure, strands=self.strands), spots)
        sway = min(MOST_SWAY, int(self.gap - _STRAND_DEGREES * (self.strands - 1) - 1) // 2)
        ranks = [strand_names(letter, self.strands) for letter in self.letters]
        return Web(blank, self.bearings, links[:loop], sway, ranks=ranks)


def _number(sweep: float) -> Label:
    return Label("", 0, round(sweep) + 2 * MOST_SWAY + 1)


def _crowds(angle: Angle, other: Angle) -> bool:
    """Whether an arc comes near the other's arc or label, or their labels come near each other."""
    apart, box = abs(angle.radius - other.radius), other.label_box
    if apart > box.width + _LANE:
        return False
    if angle.label_box.inset(-_LABEL_ROOM).overlaps(box):
        return True
    if apart < _LANE and (other.start - angle.start + 1) % 360 < angle.sweep + 2:
        return True
    middle = bearing(CENTER, box.center)
    return (middle - angle.start) % 360 < angle.sweep and apart < reach((box.width, box.height), middle) + _LANE


def crossing_fan(rng: Stream, strands: int, chain: int, spare: int) -> Web:
    """Whole lines, with about one label each. Two or more in the loop have room for an expression."""
    labels = chain + spare + 1
    count = -(-labels // strands)
    (frame, radius), turn, gap = page_for(labels + 2 * strands), rng.below(360), 180 / count
    require(strands == 1 or radius > 1.5 * _INNERMOST_STRAND)
    letters = {letter: turn + gap * index for index, letter in enumerate(rng.sample(SMALL_LETTERS, count))}
    fan = _Fan(rng, letters, gap, radius, web.TEXT_SIZE, strands)
    loop, dead_ends = woven(rng, [[name] for name in rng.shuffled(fan.bearings)], chain, spare, fan.join)
    require(sum(spot.angle.label == _EXPRESSION for spot in loop) >= 2)
    lines = [(polar(CENTER, radius, at), polar(CENTER, -radius, at)) for at in fan.bearings.values()]
    return fan.as_web(loop + dead_ends, lines, frame, len(loop))


def ray_fan(rng: Stream, count: int, arcs: int, widest: int) -> Web:
    """Rays with arcs over up to `widest` gaps. Any arc may be asked for, so all are in the web's `loop`."""
    (frame, radius), turn, gap = page_for(arcs), rng.below(360), min(360 / count, rng.integer(30, 80))
    require(widest * gap < 180 - 2 * MOST_SWAY and not looks_straight([gap] * count))
    names = rng.sample(CAPITALS, count)
    bearings = {name: turn + gap * index for index, name in enumerate(names)}
    fan = _Fan(rng, bearings, gap, radius, diagram.TEXT_SIZE if count < _MANY_RAYS else web.TEXT_SIZE)
    spans = [(first, gaps) for gaps in range(max(1, widest - 2), widest + 1) for first in range(count - gaps)]
    spots: list[Spot] = []
    for first, gaps in rng.deal(spans):
        link = Link("angle", names[first], names[first + gaps])
        if spot := fan.arc(link, 0, _number(gaps * gap), spots):
            spots.append(spot)
        if len(spots) == arcs:
            return fan.as_web(spots, [(CENTER, polar(CENTER, radius, at)) for at in bearings.values()], frame, arcs)
    raise Reject
