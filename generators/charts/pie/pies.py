"""A whole cut into named slices, and the ways to cut it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core import Draws, Levels, Stream, listing, mention
from trace_tasks_core.topics import GROUPS

THINNEST = 4
"""In percent. Even this slice has room for its number."""

RIMS = Levels(
    rim_steps=(0, 0, 0, 0, 0, 100, 100, 200, 200, 200),
    long_tick_every=(0, 0, 0, 0, 0, 5, 10, 10, 0, 0),
    tilted=(False,) * 6 + (True, True, False, True),
    uneven=(False,) * 8 + (True, True),
)
"""With no steps, a pie has no ticks, and is flat and true to scale."""


class Given(NamedTuple):
    """An amount that the chart states, for one slice's name or for `Total`."""

    name: str
    amount: int


class Rim(NamedTuple):
    """Ticks that cut the whole into equal `steps`, and stand in for printed shares. None is long if `long_every` is 0.

    `uneven` steps are not drawn to scale, so that they must be counted and no angle can be measured instead.
    """

    steps: int
    long_every: int
    tilted: bool
    uneven: bool


@dataclass(frozen=True)
class Pie:
    """Slices in clockwise order, with their shares in percent, or in steps of the `rim`.

    `missing` is the one that is printed as `?`. The prompt asks about those `named`, and leaves out those `skipped`.
    """

    group: str
    names: tuple[str, ...]
    shares: tuple[int, ...]
    named: tuple[str, ...] = ()
    missing: int | None = None
    given: Given | None = None
    rank: int | None = None
    rim: Rim | None = None
    skipped: tuple[str, ...] = ()

    @property
    def whole(self) -> int:
        return whole_of(self.rim)

    @property
    def prints_shares(self) -> bool:
        return self.rank is None and self.rim is None

    def share_of(self, name: str) -> int:
        return self.shares[self.names.index(name)]

    def from_slice(self, first: int) -> tuple[int, ...]:
        """The shares, clockwise from this slice. Turning the pie makes no new question."""
        return self.shares[first:] + self.shares[:first]

    def place_of(self, name: str) -> str:
        """What an annotation marks for a slice: its printed share, or else its name."""
        return f"share_{name}" if self.prints_shares else f"name_{name}"

    def size(self, share: int) -> str:
        """`12%`, or `24 steps`."""
        return f"{share} steps" if self.rim else f"{share}%"

    def readings(self, *names: str) -> str:
        """`12% for Oak and 7% for Elm`, for a step."""
        return listing(f"{self.size(self.share_of(name))} for {mention(name, self.place_of(name))}" for name in names)

    def recovery(self) -> list[str]:
        """The working that finds the missing share, if there is one."""
        if self.missing is None:
            return []
        name, share = self.names[self.missing], self.shares[self.missing]
        return [f"The printed shares add up to {100 - share}%, which leaves {share}% for {name}."]


def level_rim(draws: Draws) -> Rim | None:
    """The ticks that the level's parameters ask for."""
    level = draws.level
    return Rim(level.rim_steps, level.long_tick_every, level.tilted, level.uneven) if level.rim_steps else None


def whole_of(rim: Rim | None) -> int:
    """What the shares add up to."""
    return rim.steps if rim else 100


def thinnest_of(rim: Rim | None) -> int:
    """The least share, in the pie's own units."""
    return THINNEST * whole_of(rim) // 100


def draw_names(rng: Stream, count: int) -> tuple[str, list[str]]:
    """What the slices are, and their names."""
    group = rng.pick(tuple(GROUPS))
    return group, rng.sample(GROUPS[group], count)


def divide(rng: Stream, whole: int, count: int, grain: int = 1, thinnest: int = THINNEST) -> list[int]:
    """`count` shares that make up the whole, each a multiple of the grain and none too thin."""
    least = max(thinnest, grain)
    spare = (whole - least * count) // grain
    cuts = sorted(rng.integer(0, spare) for _ in range(count - 1))
    return [least + (high - low) * grain for low, high in pairwise((0, *cuts, spare))]
