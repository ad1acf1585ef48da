"""What a clock shows, and how it is seen: turned, at a slant, in a mirror, or with few numerals."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, zip_longest

from trace_tasks_core import Draws, Levels, Stream, tied_best

from .times import DEGREES_PER_HOUR, DEGREES_PER_TICK, MIN_HAND_GAP, TICKS, gap, hands

SEEING = Levels(
    most_tilt=(0, 0, 0, 0, 0, 10, 45, 180, 180, 180),
    most_slant=(0, 0, 0, 0, 0, 15, 38, 48, 52, 55),
    mirror_share=(0, 0, 0, 0, 0, 0, 0, 0, 0.6, 0.6),
    numerals=("all", "all", "all", "all", "all", "varied", "varied", "varied", "quarters", "two"),
    most_radius=(400, 400, 400, 400, 400, 400, 400, 220, 160, 125),
    ripple=(0, 0, 0, 0, 0, 0, 0, 0, 0, 0.045),
)

HOURS = tuple(range(1, 13))
QUARTERS = (3, 6, 9, 12)

# The turns that a dial can have, by the level's `most_tilt`.
_DIAGRAM_TILTS = {0: range(1), 75: range(-75, 76, 15), 90: range(-90, 91, 30), 165: range(-165, 166, 15)}
_NEAR = 400
_SLANT_SPREAD, _SLIGHT_SLANT = 10, 18
_VARIED = (HOURS, HOURS, HOURS, QUARTERS, (12,), ())
_SUB_DIALS = (0, 0, 0, 1, 2, 3)

# Turned or mirrored, 6 passes for 9, VI for IV and IX for XI. Two numerals that are not opposite show a mirror,
# and their distance settles whether one is a 1 or a 7, a 2 or a 5.
_UNMISTAKABLE = (1, 2, 3, 4, 5, 7, 8, 10, 12)
_PAIRS = [pair for pair in combinations(_UNMISTAKABLE, 2) if gap(*pair, 12) in (2, 4)]
_FAR = 17 * DEGREES_PER_TICK


@dataclass(frozen=True)
class View:
    """A dial is mirrored, then turned clockwise by `tilt`, and then leans by `slant` degrees.

    `far_side` is the bearing, in the picture, of the side that leans away. With `plain_ticks`, an hour without a
    numeral has a tick like any other. `idle_second` is the tick of a second hand that the question ignores.
    A distant clock is drawn with a face of `most_radius` pixels at most. Wavy glass moves each of its points by up
    to `ripple` radii.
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
    most_radius: int = _NEAR
    ripple: float = 0

    @property
    def distorts(self) -> bool:
        """Whether the slant can change an angle by half a tick."""
        return self.slant > _SLIGHT_SLANT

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

    def angles(self) -> dict[str, float]:
        """The bearing of each hand from the 12, by its name."""
        hour, minute = hands(self.time)
        angles = {"hour": hour, "minute": minute}
        if self.second is not None:
            angles["second"] = self.second * DEGREES_PER_TICK
        if self.alarm is not None:
            angles["alarm"] = self.alarm / 2
        return angles

    def long_hands(self) -> list[float]:
        """The angles of the hands that reach the ticks."""
        return [angle for hand, angle in self.angles().items() if hand != "hour"]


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
    head_on = level.most_tilt in _DIAGRAM_TILTS and not (level.most_slant or level.mirror_share or level.ripple)
    if head_on and level.numerals == "all" and level.most_radius == _NEAR:
        return ()
    return tuple(_random_view(draws, dial, idle_second, sub_dials) for dial in dials)


def _random_view(draws: Draws, dial: Dial, idle_second: bool, sub_dials: bool) -> View:
    """Each part takes as many draws whatever the time is, so a twin keeps the views of its other clocks."""
    rng, level = draws.setup, draws.level
    numerals = _numerals(draws, dial)
    return View(
        tilt=rng.integer(-level.most_tilt, level.most_tilt),
        slant=rng.integer(max(0, level.most_slant - _SLANT_SPREAD), level.most_slant),
        far_side=rng.below(360),
        may_be_mirrored=level.mirror_share > 0,
        mirrored=rng.chance(level.mirror_share),
        numerals=numerals,
        plain_ticks=level.numerals in ("quarters", "two"),
        idle_second=_idle_second(rng, dial.time, numerals) if idle_second and rng.chance() else None,
        sub_dials=rng.pick(_SUB_DIALS) if sub_dials else 0,
        most_radius=level.most_radius,
        ripple=level.ripple,
    )


def _numerals(draws: Draws, dial: Dial) -> tuple[int, ...]:
    if draws.level.numerals == "two":
        return draws.setup.pick(_pairs_far_from(*dial.long_hands()))
    if draws.level.numerals == "varied":
        return draws.setup.pick((HOURS, QUARTERS) if draws.level.mirror_share else _VARIED)
    return QUARTERS if draws.level.numerals == "quarters" else HOURS


@cache
def _pairs_far_from(*angles: float) -> list[tuple[int, int]]:
    """The numerals that no hand covers, and from which each hand is a long count away."""
    nearest = (min(gap(hour * DEGREES_PER_HOUR, angle) for hour in pair for angle in angles) for pair in _PAIRS)
    return tied_best(_PAIRS, (min(degrees, _FAR) for degrees in nearest))


def _idle_second(rng: Stream, time: int, numerals: tuple[int, ...]) -> int:
    """A tick away from the other hands, and from the numerals if they are few."""
    taken = [*hands(time), *(hour * DEGREES_PER_HOUR for hour in numerals if numerals != HOURS)]
    start = rng.below(TICKS)
    ticks = ((start + step) % TICKS for step in range(TICKS))
    return next(tick for tick in ticks if all(gap(tick * DEGREES_PER_TICK, angle) >= MIN_HAND_GAP for angle in taken))
