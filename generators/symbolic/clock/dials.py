"""What a clock shows, and how it is seen: turned, at a slant, in a mirror, or with few numerals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, zip_longest
from typing import TypeVar

from trace_tasks_core import Draws, Levels, Stream

from .times import DEGREES_PER_HOUR, DEGREES_PER_TICK, MIN_HAND_GAP, TICKS, gap, hands

T = TypeVar("T")

SEEING = Levels(
    most_tilt=(0, 0, 0, 0, 0, 10, 45, 180, 180, 180),
    most_slant=(0, 0, 0, 0, 0, 15, 30, 42, 50, 55),
    mirror_share=(0, 0, 0, 0, 0, 0, 0, 0, 0.6, 0.6),
    numerals=("all", "all", "all", "all", "all", "varied", "varied", "varied", "quarters", "two"),
)

HOURS = tuple(range(1, 13))
QUARTERS = (3, 6, 9, 12)

# The turns that a dial can have, by the level's `most_tilt`.
_DIAGRAM_TILTS = {0: range(1), 75: range(-75, 76, 15), 90: range(-90, 91, 30), 165: range(-165, 166, 15)}
_SLANT_SPREAD = 10
_VARIED = (HOURS, HOURS, HOURS, QUARTERS, (12,), ())

# Turned or mirrored, 6 passes for 9, VI for IV and IX for XI. Two numerals that are not opposite show a mirror.
_UNMISTAKABLE = (1, 2, 3, 4, 5, 7, 8, 10, 12)
_PAIRS = [pair for pair in combinations(_UNMISTAKABLE, 2) if gap(*pair, 12) in (2, 3, 4)]


@dataclass(frozen=True)
class View:
    """A dial is mirrored, then turned clockwise by `tilt`, and then leans by `slant` degrees.

    `far_side` is the bearing, in the picture, of the side that leans away. With `plain_ticks`, an hour without a
    numeral has a tick like any other. `idle_second` is the tick of a second hand that the question ignores.
    """

    tilt: int = 0
    slant: int = 0
    far_side: int = 0
    may_be_mirrored: bool = False
    mirrored: bool = False
    numerals: tuple[int, ...] = HOURS
    plain_ticks: bool = False
    idle_second: int | None = None
    sub_dials: int = 0

    @property
    def has_triangle(self) -> bool:
        """Whether a triangle marks the 12, as a hand could cross the only numeral."""
        return len(self.numerals) < 2


@dataclass(frozen=True)
class Dial:
    """What a clock shows. `alarm` is a time on the hour scale, and `tilt` turns the whole dial clockwise.

    Without a `view` it is seen from the front.
    """

    time: int
    second: int | None = None
    alarm: int | None = None
    tilt: int = 0
    view: View | None = None

    def seen(self, view: View | None) -> "Dial":
        """The same hands, in this view."""
        return replace(self, tilt=view.tilt, view=view) if view else self

    def long_hands(self) -> list[float]:
        """The angles of the hands that reach the ticks."""
        angles = [hands(self.time)[1]]
        if self.second is not None:
            angles.append(self.second * DEGREES_PER_TICK)
        if self.alarm is not None:
            angles.append(self.alarm / 2)
        return angles


def dials_of(times: Iterable[int], views: Iterable[View]) -> list[Dial]:
    """Clocks with two hands. A state without views has them all upright."""
    return [Dial(time).seen(view) for time, view in zip_longest(times, views)]


def viewed(draws: Draws, dial: Dial, *, idle_second: bool = False) -> Dial:
    """One large clock, as the level sees it."""
    if views := random_views(draws, [dial], idle_second=idle_second, sub_dials=True):
        return dial.seen(views[0])
    return replace(dial, tilt=draws.setup.pick(_DIAGRAM_TILTS[draws.level.most_tilt]))


def random_views(
    draws: Draws, dials: Iterable[Dial], *, idle_second: bool = False, sub_dials: bool = False
) -> tuple[View, ...]:
    """A view of each dial, or none at a level that sees them from the front. The flags allow parts to be ignored."""
    level = draws.level
    if level.numerals == "all" and level.most_tilt in _DIAGRAM_TILTS and not (level.most_slant or level.mirror_share):
        return ()
    return tuple(_random_view(draws, dial, idle_second, sub_dials) for dial in dials)


def _random_view(draws: Draws, dial: Dial, idle_second: bool, sub_dials: bool) -> View:
    rng, level = draws.setup, draws.level
    long_hands, second = dial.long_hands(), None
    if idle_second and rng.chance():
        taken = hands(dial.time)
        second = _first_fitting(rng, range(TICKS), lambda tick: _free(tick * DEGREES_PER_TICK, taken))
        long_hands.append(second * DEGREES_PER_TICK)
    return View(
        tilt=rng.integer(-level.most_tilt, level.most_tilt),
        slant=rng.integer(max(0, level.most_slant - _SLANT_SPREAD), level.most_slant),
        far_side=rng.below(360),
        may_be_mirrored=level.mirror_share > 0,
        mirrored=rng.chance(level.mirror_share),
        numerals=_numerals(draws, long_hands),
        plain_ticks=level.numerals in ("quarters", "two"),
        idle_second=second,
        sub_dials=rng.pick((0, 0, 0, 1, 2, 3)) if sub_dials else 0,
    )


def _numerals(draws: Draws, long_hands: Sequence[float]) -> tuple[int, ...]:
    def uncovered(hours: Iterable[int]) -> bool:
        return all(_free(hour * DEGREES_PER_HOUR, long_hands) for hour in hours)

    if draws.level.numerals == "two":
        return _first_fitting(draws.setup, _PAIRS, uncovered)
    if draws.level.numerals == "varied":
        return draws.setup.pick((HOURS, QUARTERS) if draws.level.mirror_share else _VARIED)
    return QUARTERS if draws.level.numerals == "quarters" else HOURS


def _free(angle: float, taken: Iterable[float]) -> bool:
    return all(gap(angle, other) >= MIN_HAND_GAP for other in taken)


def _first_fitting(rng: Stream, items: Sequence[T], fits: Callable[[T], bool]) -> T:
    """The next that fits from a random start. That is one draw whatever fits, so a twin keeps its other views."""
    start = rng.below(len(items))
    return next(filter(fits, [*items[start:], *items[:start]]))
