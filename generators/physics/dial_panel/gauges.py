"""Gauges: a needle over a scale that may be turned, reversed, uneven, or one of two."""

from dataclasses import dataclass
from typing import Literal

from trace_tasks_core import Levels, Stream, listing

from .arcs import Arc
from .scene import SLANT, amount

_SECOND_UNITS = {"psi": "°F", "kPa": "°C", "V": "mA", "mA": "V", "km/h": "rpm", "L/min": "kW", "°C": "psi"}
"""The unit that shares a dial with each. None converts into its partner, or the easier scale would serve for both."""

UNITS = tuple(_SECOND_UNITS)
_SECOND_RULINGS = ((25, 5), (30, 10), (40, 10), (50, 10))

SCALES = SLANT | Levels(
    mounting=("upright",) * 4 + ("turned",) * 2 + ("any",) * 4,
    spacing=("even",) * 3 + ("bent",) + ("patchy",) * 6,
    double=(False, False, True, False) + (True,) * 6,
    guides=(True,) * 6 + (False,) * 4,
)

Ring = Literal["only", "inner", "outer"]


@dataclass(frozen=True)
class Scale:
    """Equal steps of value. With `guides`, a longer tick stands halfway between numerals."""

    unit: str
    first: int
    step: int
    numbered_every: int
    guides: bool
    arc: Arc

    def value(self, tick: float) -> float:
        return round(self.first + self.step * tick, 2)

    def numerals(self) -> list[str]:
        return [amount(self.value(tick)) for tick in range(0, self.arc.divisions + 1, self.numbered_every)]


def second_scale(rng: Stream, unit: str, arc: Arc, double: bool) -> tuple[Ring, Scale | None]:
    """Where a gauge has its scale in this unit, and the even scale on the other side of the same arc."""
    if not double:
        return "only", None
    divisions, every = rng.pick(_SECOND_RULINGS)
    second = Scale(_SECOND_UNITS[unit], 0, rng.pick((1, 2, 5, 10)), every, True, Arc(arc.start, arc.sweep, divisions))
    return "inner" if rng.chance() else "outer", second


@dataclass(frozen=True)
class Band:
    """A safe range, from one tick to another. It is painted green, or else its limits are on the gauge's tag."""

    low: int
    high: int
    painted: bool

    def holds(self, tick: float) -> bool:
        return self.low <= tick <= self.high


@dataclass(frozen=True)
class Gauge:
    """The needle is in divisions of `scale`, which lies on `ring`."""

    label: str
    scale: Scale
    needle: float
    ring: Ring = "only"
    second: Scale | None = None
    band: Band | None = None

    @property
    def reading(self) -> float:
        return self.scale.value(self.needle)

    @property
    def numeral_below(self) -> int:
        """The last numbered tick that the needle has reached."""
        return int(self.needle // self.scale.numbered_every) * self.scale.numbered_every

    @property
    def tag(self) -> str:
        if self.band and not self.band.painted:
            return f"{self.label}: {self.limits(self.band)}"
        return self.label

    def limits(self, band: Band) -> str:
        return f"{amount(self.scale.value(band.low))} to {amount(self.scale.value(band.high))}"

    def working(self) -> str:
        """How the reading follows from the numerals."""
        scale, past = self.scale, self.needle - self.numeral_below
        low, high = (amount(scale.value(self.numeral_below + ticks)) for ticks in (0, scale.numbered_every))
        ring = "" if self.ring == "only" else f" on the {self.ring} scale"
        return (
            f"{scale.numbered_every} divisions lead from {low} to {high}{ring}, so each is worth {scale.step}, and the "
            f"needle is {amount(past)} of them past {low}, at {amount(self.reading)} {scale.unit}"
        )

    def notes(self) -> list[str]:
        """What the prompt has to explain about such a gauge."""
        return ["double"] * bool(self.second) + ["uneven"] * bool(self.scale.arc.gaps)

    def by_ones(self) -> float:
        """The reading, if each division is taken to be worth 1."""
        return round(self.scale.value(self.numeral_below) + self.needle - self.numeral_below, 2)

    def by_angle(self) -> float:
        """The reading, if the ticks between two numerals are taken as evenly spaced."""
        return self.scale.value(self.scale.arc.by_angle(self.needle, self.scale.numbered_every))

    def counted_clockwise(self) -> float:
        """The reading, if the scale is taken to rise clockwise between two numerals."""
        mirrored = 2 * self.numeral_below + self.scale.numbered_every - self.needle
        return self.reading if self.scale.arc.clockwise else self.scale.value(mirrored)

    def on_second(self, second: Scale) -> float:
        """What the needle shows on the other scale."""
        arc = self.scale.arc
        return second.value((arc.bearing(self.needle) - arc.start) / arc.sweep * second.arc.divisions)

    def in_words(self) -> str:
        scale = self.scale
        ring = "" if self.ring == "only" else f", the {self.ring} of two,"
        words = (
            f"Gauge {self.label}: the {scale.unit} scale{ring} has the numerals {listing(scale.numerals())}, with "
            f"{scale.numbered_every} divisions from each to the next. Counted in divisions from {scale.first}, the "
            f"needle is at {amount(self.needle)}"
        )
        if self.band and self.band.painted:
            return f"{words}, and the green band runs from {self.band.low} to {self.band.high}."
        return f'{words}. Its tag says "{self.tag}".' if self.band else f"{words}."


@dataclass(frozen=True)
class Gauges:
    """A panel of gauges, whose `radius` in pixels lets their ticks be told apart. The prompt names `asked`."""

    gauges: tuple[Gauge, ...]
    slant: int
    radius: int
    asked: str | None = None
