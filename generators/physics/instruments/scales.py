"""A multimeter's scales, whose ticks may crowd together, and the settings of its switch."""

from functools import cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from trace_tasks_core import Stream, require

from .scene import amount

Law = Literal["even", "square", "moving_iron", "ohms"]

OHMS = "Ω"
SHORTEST_ARC = 1100
"""In pixels. No scale is drawn shorter, so a gap between ticks that is measured on this is kept."""

_STEPS = (0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 10, 15, 20, 25)
_FEWEST_DIVISIONS, _MOST_DIVISIONS = 4, 50
# Both by the number of spans between numerals.
_LAST_NUMERALS = {2: (60, 90, 120, 180, 240), 3: (90, 180), 4: (60, 100, 120, 200), 6: (60, 120, 300)}
_OHM_NUMERALS = {2: (0, 30, 90), 3: (0, 15, 45, 105), 4: (0, 10, 30, 60, 150), 6: (0, 5, 10, 20, 50, 100, 200)}
_MID_SCALE_OHMS = (22, 26, 30, 35, 40)
_UNEVEN_LAWS: tuple[Law, ...] = ("square", "moving_iron")
_BENDS = (-0.65, -0.5, 0.4, 0.5, 0.65)
_RANGE_FACTORS = (0.04, 0.2, 1, 2, 4, 10)
_OHM_FACTORS = (1, 10, 100, 1000)


class Scale(NamedTuple):
    """`divisions` says into how many equal steps of value each span between two numerals is cut.

    `bend` is how far the law strays from even spacing or, for ohms, the value at the middle of the arc.
    """

    name: str
    law: Law
    bend: float
    numerals: tuple[float, ...]
    divisions: tuple[int, ...]

    def position(self, value: float) -> float:
        """Where a value lies, from 0 at the start of the arc to 1 at its end."""
        if self.law == "ohms":
            return self.bend / (self.bend + value)
        share = (value - self.numerals[0]) / (self.numerals[-1] - self.numerals[0])
        bent = share * share * (3 - 2 * share if self.law == "moving_iron" else 1)
        return share + self.bend * (bent - share)

    def spans(self) -> list["Span"]:
        """The stretches between numerals, from the least value up."""
        firsts = accumulate(self.divisions, initial=0)
        return list(map(Span, self.numerals, self.numerals[1:], self.divisions, firsts))

    def span_of(self, tick: int) -> "Span":
        """The span that holds a tick. The last numeral's tick is in the last one."""
        return [span for span in self.spans() if span.first_tick <= tick][-1]

    def value(self, tick: int) -> float:
        """What a tick stands for, by the printed numerals."""
        span = self.span_of(tick)
        return span.value(tick - span.first_tick)


class Span(NamedTuple):
    low: float
    high: float
    divisions: int
    first_tick: int

    @property
    def step(self) -> float:
        return (self.high - self.low) / self.divisions

    def value(self, divisions: int) -> float:
        """The value so many divisions past the lower numeral."""
        return self.low + self.step * divisions


class Setting(NamedTuple):
    """A position of the switch. `number` is the reading at the scale's last numeral or, for ohms, a multiplier."""

    scale: str
    unit: str
    number: float

    @property
    def label(self) -> str:
        if self.scale == OHMS:
            return f"{OHMS} ×{amount(self.number)}"
        return amount(self.number) if self.scale == self.unit else f"{self.scale} {amount(self.number)} {self.unit}"


class Dial(NamedTuple):
    """Scales from the innermost out, and settings clockwise. `guides` are longer ticks that help with counting."""

    scales: tuple[Scale, ...]
    settings: tuple[Setting, ...]
    chosen: int | None
    guides: bool = True

    @property
    def setting(self) -> Setting:
        """The one that the switch points to. Without a switch, the only scale means what it says."""
        if self.chosen is not None:
            return self.settings[self.chosen]
        scale = self.scales[0]
        return Setting(scale.name, scale.name, scale.numerals[-1])

    @property
    def scale(self) -> Scale:
        """The one in use."""
        return next(scale for scale in self.scales if scale.name == self.setting.scale)

    @property
    def factor(self) -> float:
        """What the printed values are multiplied by."""
        return self.setting.number / (1 if self.scale.law == "ohms" else self.scale.numerals[-1])


@cache
def _fitting_divisions(scale: Scale, low: float, high: float, least_gap: int) -> list[int]:
    """The ways to cut a span into round steps whose ticks stay apart, finest first."""
    fitting = []
    for step in _STEPS:
        count, rest = divmod(high - low, step)
        if not rest and _FEWEST_DIVISIONS <= count <= _MOST_DIVISIONS:
            positions = [scale.position(low + step * tick) for tick in range(int(count) + 1)]
            if min(abs(a - b) for a, b in pairwise(positions)) * SHORTEST_ARC >= least_gap:
                fitting.append(int(count))
    return fitting


def _divided(rng: Stream, scale: Scale, least_gap: int) -> Scale:
    """Each span takes one of its three finest cuts, so a step cannot be told from another span's."""
    choices = [_fitting_divisions(scale, low, high, least_gap)[:3] for low, high in pairwise(scale.numerals)]
    require(all(choices))
    if scale.law == "even":
        return scale._replace(divisions=(rng.pick(choices[0]),) * len(choices))
    return scale._replace(divisions=tuple(rng.pick(counts) for counts in choices))


def random_scales(rng: Stream, count: int, spans: int, least_gap: int) -> tuple[Scale, ...]:
    """An even DC scale, an uneven AC scale and, as the third, ohms."""

    def numerals() -> tuple[float, ...]:
        last = rng.pick(_LAST_NUMERALS[spans])
        return tuple(range(0, last + 1, last // spans))

    blank = (
        Scale("DC", "even", 0, numerals(), ()),
        Scale("AC", rng.pick(_UNEVEN_LAWS), rng.pick(_BENDS), numerals(), ()),
        Scale(OHMS, "ohms", rng.pick(_MID_SCALE_OHMS), _OHM_NUMERALS[spans], ()),
    )
    return tuple(_divided(rng, scale, least_gap) for scale in blank[:count])


def random_settings(rng: Stream, scales: tuple[Scale, ...], each: int) -> tuple[Setting, ...]:
    """So many ranges for each scale. They stand together on the switch, which starts anywhere."""
    settings: list[Setting] = []
    for scale in rng.shuffled(scales):
        if scale.law == "ohms":
            settings += [Setting(OHMS, OHMS, factor) for factor in _OHM_FACTORS[:each]]
        else:
            unit, factors = rng.pick(("V", "mA")), sorted(rng.sample(_RANGE_FACTORS, each))
            settings += [Setting(scale.name, unit, round(factor * scale.numerals[-1], 2)) for factor in factors]
    start = rng.below(len(settings))
    return (*settings[start:], *settings[:start])
