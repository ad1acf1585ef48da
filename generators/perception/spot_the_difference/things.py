"""The things in a picture, the edits that they can undergo, and the words for both.

An edit gives one of a thing's features another of the values that other things have. So an edited thing is as ordinary
as any other, and neither picture by itself tells which it is.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from trace_tasks_core.draw.pictogram_set import pictogram
from trace_tasks_core.seeding import Stream

from .settings import NATURAL, Cast

Tilts = tuple[int, ...]
"""The tilts that a picture's things have, in rising order. A turn leads from one to the next."""

UPRIGHT: Tilts = (0,)
REPLACED, RECOLORED, RESIZED, MIRRORED, TURNED, MOVED = (
    "replaced",
    "recolored",
    "resized",
    "mirrored",
    "turned",
    "moved",
)
BOLD_EDITS, FINE_EDITS = (REPLACED, RECOLORED), (MIRRORED, TURNED)
DIRECTIONS = {
    "up": (0, -1), "up-right": (1, -1), "right": (1, 0), "down-right": (1, 1),
    "down": (0, 1), "down-left": (-1, 1), "left": (-1, 0), "up-left": (-1, -1),
}  # fmt: skip

# These differ from their mirror images, but so little that a person sees a slanted symmetric thing.
_BARELY_HANDED = (
    "avocado", "caterpillar", "chili pepper", "coral", "eggplant", "guitar", "lollipop", "pea pod", "satellite dish",
    "seashell",
)  # fmt: skip
# The pixels of these change, but in a busy picture a person would overlook it.
_FACELESS = ("accordion", "cactus", "flying saucer")
_ROUND = ("flying saucer", "pufferfish", "shark", "shrimp", "star")


class Thing(NamedTuple):
    """It lies in one of its cell's four corners: `right` and `low` are 0 or 1."""

    kind: str
    colour: str
    large: bool
    tilt: int
    flipped: bool
    right: int
    low: int

    @property
    def look(self) -> tuple[str, str, bool, int, bool]:
        """All but where it lies."""
        return self[:5]

    @property
    def name(self) -> str:
        return self.kind if self.colour == NATURAL else f"{self.colour} {self.kind}"

    @property
    def corner(self) -> str:
        return "NS"[self.low] + "WE"[self.right]

    def reflected(self) -> "Thing":
        return self._replace(tilt=-self.tilt, flipped=not self.flipped)

    def in_place_of(self, other: "Thing") -> "Thing":
        return self._replace(right=other.right, low=other.low)


Picture = tuple[Thing | None, ...]
"""Its cells, row by row. Some are empty."""


@cache
def variants(kind: str, colours: tuple[str, ...], tilts: Tilts, one_size: bool, on_shelf: bool) -> list[Thing]:
    """Every thing of one kind."""
    sizes = (True,) if one_size else (False, True)
    flips = (False, True) if pictogram(kind).shows_mirror else (False,)
    features = product(colours, sizes, tilts, flips, (0, 1), (1,) if on_shelf else (0, 1))
    return [Thing(kind, *each) for each in features]


def is_handed(kind: str) -> bool:
    return pictogram(kind).handed and kind not in _BARELY_HANDED


def shows(edit: str, thing: Thing, cast: Cast, tilts: Tilts) -> bool:
    """Whether this edit would plainly show on a thing."""
    drawing = pictogram(thing.kind)
    if edit == MIRRORED:  # a tilt can stand a slanted symmetric thing upright
        return drawing.shows_mirror and thing.kind not in _FACELESS and (is_handed(thing.kind) or not thing.tilt)
    if edit == TURNED:
        return drawing.shows_turn and thing.kind not in _ROUND and tilts != UPRIGHT
    return edit != RECOLORED or len(cast[thing.kind]) > 1


def edited(rng: Stream, thing: Thing, edit: str, cast: Cast, tilts: Tilts) -> Thing:
    """The thing after any edit but a move."""
    if edit == REPLACED:
        kind = rng.pick([kind for kind in cast if kind != thing.kind])
        flipped = rng.chance() and pictogram(kind).shows_mirror
        return thing._replace(kind=kind, colour=rng.pick(cast[kind]), flipped=flipped)
    if edit == RECOLORED:
        return thing._replace(colour=rng.pick([colour for colour in cast[thing.kind] if colour != thing.colour]))
    if edit == TURNED:
        return thing._replace(tilt=0 if thing.tilt else rng.pick([tilt for tilt in tilts if tilt]))
    return thing.reflected() if edit == MIRRORED else thing._replace(large=not thing.large)


def moved(thing: Thing, direction: str) -> tuple[Thing, Thing]:
    """The thing in two corners of its cell, before and after a move in this direction."""
    across, down = DIRECTIONS[direction]
    right, low = int(across < 0) if across else thing.right, int(down < 0) if down else thing.low
    return thing._replace(right=right, low=low), thing._replace(right=right + across, low=low + down)


def direction_of(before: Thing, after: Thing) -> str:
    step = (after.right - before.right, after.low - before.low)
    return next(name for name, other in DIRECTIONS.items() if other == step)


def edit_between(before: Thing, after: Thing) -> str:
    """The edit that made one thing of the other."""
    tests = {
        REPLACED: before.kind != after.kind,
        RECOLORED: before.colour != after.colour,
        RESIZED: before.large != after.large,
        MIRRORED: before.flipped != after.flipped,
        TURNED: before.tilt != after.tilt,
    }
    return next((edit for edit, differs in tests.items() if differs), MOVED)


def with_article(thing: Thing) -> str:
    return f"{'an' if thing.name[0] in 'aeiou' else 'a'} {thing.name}"


def change_in_words(before: Thing, after: Thing) -> str:
    """What has happened to a thing, to follow its name."""
    edit = edit_between(before, after)
    if edit == MOVED:
        return f"has moved {direction_of(before, after)}"
    return {
        REPLACED: f"is replaced by {with_article(after)}",
        RECOLORED: "has its natural color" if after.colour == NATURAL else f"is {after.colour}",
        RESIZED: "is larger" if after.large else "is smaller",
        MIRRORED: "faces the other way",
        TURNED: f"is turned {'clockwise' if after.tilt > before.tilt else 'counterclockwise'}",
    }[edit]


def spelled(thing: Thing | None, with_corner: bool = False) -> str:
    """A cell in full, for the description."""
    if thing is None:
        return "empty"
    size, side = "large" if thing.large else "small", "flipped" if thing.flipped else "plain"
    words = f"{size} {thing.colour} {thing.kind} {side} {thing.tilt}"
    return f"{words} {thing.corner}" if with_corner else words


def coded(thing: Thing | None) -> str:
    """The same in short, for the trace: such as `whale/red/LF/-40/NE`, which is large and flipped."""
    if thing is None:
        return ""
    marks = "SL"[thing.large] + "PF"[thing.flipped]
    return f"{thing.kind}/{thing.colour}/{marks}/{thing.tilt}/{thing.corner}"
