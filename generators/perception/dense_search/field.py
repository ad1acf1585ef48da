"""A field of specimens: where each lies, which way it faces, and its design."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import ceil
from typing import Any, TypeVar

from trace_tasks_core import Draws, Stream, mention, require
from trace_tasks_core.draw import Box, Point
from trace_tasks_core.draw.grounds import RIM
from trace_tasks_core.draw.scatter import DENSITY, picks, scatter
from trace_tasks_core.draw.surface import PATCH

from .designs import KINDS, Design
from .parts import Kind

T = TypeVar("T")

TURN = 15
"""Headings are multiples of this many degrees."""
CARD_TITLE = 36
TAG_DROP = 0.56
"""How far a tag reaches below its specimen, in radii."""

_LAYOUTS = range(1 << 31)
_RADII = ((32, 60), (50, 50), (1000, 40))  # by the most specimens that are drawn so large
_BARE_PITCH, _TAGGED_PITCH = 2.1, 2.9  # the least distance between centers, in radii
_MARGIN = RIM + 12
_CARD_GAP = 8
_SIDES = range(2 * PATCH, 11 * PATCH, PATCH)
_REGIONS = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


@dataclass(frozen=True)
class Field:
    """Specimens in reading order, in pixels and degrees. `layout` seeds their places, and decides the split.

    No two centers are closer than `spacing`. `card` is the box of the sample's card, if there is one.
    """

    kind: str
    layout: int
    width: int
    height: int
    radius: int
    spacing: int
    card: tuple[int, ...]
    xs: tuple[int, ...]
    ys: tuple[int, ...]
    headings: tuple[int, ...]
    designs: tuple[Design, ...] = ()
    tags: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.xs)

    @property
    def species(self) -> Kind:
        return KINDS[self.kind]

    def center(self, at: int) -> Point:
        return self.xs[at], self.ys[at]

    def region(self, at: int) -> str:
        return _REGIONS[3 * self.ys[at] // self.height][3 * self.xs[at] // self.width]

    def cite(self, at: int) -> str:
        """Words for a specimen in the working."""
        words = f"the {self.kind} tagged {self.tags[at]}" if self.tags else f"a {self.kind} {self.region(at)}"
        return mention(words, specimen_id(at))


def specimen_id(at: int) -> str:
    return f"specimen_{at}"


def replaced(items: Sequence[T], changes: dict[int, T]) -> tuple[T, ...]:
    copy = list(items)
    for at, item in changes.items():
        copy[at] = item
    return tuple(copy)


def radius_for(count: int) -> int:
    return next(radius for most, radius in _RADII if count <= most)


def pitch_for(count: int, *, tagged: bool = False) -> int:
    """The least distance between the centers of this many specimens."""
    return ceil(radius_for(count) * (_TAGGED_PITCH if tagged else _BARE_PITCH))


def room_in(width: int, height: int, radius: int, *, tagged: bool = False) -> Box:
    """Where centers may lie."""
    room = Box(0, 0, width, height).inset(_MARGIN + radius)
    return room._replace(y1=room.y1 - radius * TAG_DROP * tagged)


@cache
def _canvas_sizes(count: int, radius: int, pitch: int, tagged: bool) -> list[tuple[int, int]]:
    """The smallest canvases that hold this many specimens."""
    fitting = []
    for width, height in product(_SIDES, repeat=2):
        room = room_in(width, height, radius, tagged=tagged)
        if abs(width - height) <= 2 * PATCH and room.width * room.height * DENSITY >= count * pitch * pitch:
            fitting.append((width, height))
    least = min(width * height for width, height in fitting)
    return [(width, height) for width, height in fitting if width * height <= 1.1 * least]


def clear_of_card(xs: Any, ys: Any, card: Sequence[int], radius: int) -> Any:
    """Which of these centers leave the card free."""
    (x0, y0, x1, y1), gap = card, radius + _CARD_GAP
    return (xs < x0 - gap) | (xs > x1 + gap) | (ys < y0 - gap) | (ys > y1 + gap)


def _lay_out(unused: Stream, kind: str, layout: int, count: int, tilt: int, tagged: bool, card: Point | None) -> Field:
    rng, radius, pitch = Stream("dense_search", layout), radius_for(count), pitch_for(count, tagged=tagged)
    if card:
        count += ceil(card[0] * card[1] * DENSITY / (pitch * pitch))
    width, height = rng.pick(_canvas_sizes(count, radius, pitch, tagged))
    xs, ys, spacing = scatter(rng, room_in(width, height, radius, tagged=tagged), count)
    require(spacing >= pitch)
    box: tuple[int, ...] = ()
    if card:
        left = rng.pick((_MARGIN, width - _MARGIN - card[0]))
        box = tuple(map(round, (left, _MARGIN, left + card[0], _MARGIN + card[1])))
        clear = clear_of_card(xs, ys, box, radius)
        xs, ys = xs[clear], ys[clear]
    headings = tuple(picks(rng, headings_for(kind, tilt), len(xs)))
    return Field(kind, layout, width, height, radius, spacing, box, tuple(xs.tolist()), tuple(ys.tolist()), headings)


def headings_for(kind: str, tilt: int) -> list[int]:
    """The headings within a tilt of how the kind rests."""
    return sorted({(KINDS[kind].resting_heading + turn) % 360 for turn in range(-tilt, tilt + 1, TURN)})


def empty_field(draws: Draws, count: int, tilt: int, *, tagged: bool = False, card: Point | None = None) -> Field:
    """Places and headings for about `count` specimens, around a card of the given width and height."""
    kind = draws.knob("kind", tuple(KINDS))
    (layout,) = draws.fair(_LAYOUTS, 1, int)
    return draws.once(_lay_out, kind, layout, count, tilt, tagged, card)
