from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, listing, mention, require

from .arcs import from_numeral, open_arc
from .bases import GaugesTask
from .gauges import SCALES, UNITS, Gauge, Gauges, Scale, second_scale
from .scene import LABELS, amount, tip_of

_LEAST_RADIUS, _RADIUS_A_DIVISION = 195, 5.8
_LOWEST_READINGS = range(81, 220)
_MOST_DIVISIONS = 40
_ROUND = 5  # numerals are multiples of this


def _blank(rng: Stream, label: str, unit: str, ruling: tuple[int, int], style: tuple[str, str, bool, bool]) -> Gauge:
    (divisions, every), (mounting, spacing, guides, double) = ruling, style
    arc = open_arc(rng, divisions, mounting, spacing)
    return Gauge(label, Scale(unit, 0, rng.pick((1, 2)), every, guides, arc), 0, *second_scale(rng, unit, arc, double))


def _numbered_for(draws: Draws, gauge: Gauge, reading: int) -> Gauge:
    """The needle may stand anywhere that is far enough from a numeral, and the numerals follow from its reading."""
    scale, every = gauge.scale, gauge.scale.numbered_every
    least_count = min(draws.level.from_numeral, every // 3)
    ticks = [
        tick
        for tick in range(scale.arc.divisions)
        if (reading - tick * scale.step) % _ROUND == 0 and from_numeral(tick, every) >= least_count
    ]
    require(ticks)
    tick = draws.answer.pick(ticks)
    return replace(gauge, scale=replace(scale, first=reading - tick * scale.step), needle=float(tick))


def _ordered(gauges: Sequence[Gauge], judged: Callable[[Gauge], float]) -> tuple[str, ...]:
    return tuple(gauge.label for gauge in sorted(gauges, key=judged))


class ReadingOrderTask(GaugesTask):
    """Put gauges whose scales differ in order of their readings, which lie close together."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("reading", "ranking")
    levels = SCALES | Levels(
        gauges=(3, 3, 4, 4, 5, 5, 6, 7, 7, 8),
        spare_readings=(24, 14, 10, 8, 6, 4, 3, 1, 0, 0),
        spacing=("even",) * 5 + ("patchy",) * 5,
        spans=(4, 4, 4, 3, 3, 3, 2, 1, 1, 1),
        numbered_every=(5, 5, 5, 10, 10, 10, 20, 40, 40, 40),
        from_numeral=(1, 1, 1, 1, 1, 1, 4, 11, 13, 13),
    )
    foils = (Foil("only the numeral below each needle read", 0.4), Foil("ticks taken as evenly spaced", 0.7, since=6))

    def sample(self, draws: Draws, query: str, level: int) -> Gauges:
        named, unit, lowest = draws.level, draws.setup.pick(UNITS), draws.setup.pick(_LOWEST_READINGS)
        divisions = min(named.spans * named.numbered_every, _MOST_DIVISIONS)
        ruling, style = (divisions, named.numbered_every), (named.mounting, named.spacing, named.guides, named.double)
        blanks = [draws.once(_blank, label, unit, ruling, style) for label in LABELS[: named.gauges]]
        unnumbered = [value for value in range(lowest, 2 * lowest) if value % _ROUND]
        readings = draws.answer.sample(unnumbered[: named.gauges + named.spare_readings], named.gauges)
        gauges = (_numbered_for(draws, blank, reading) for blank, reading in zip(blanks, readings, strict=True))
        return Gauges(tuple(gauges), named.slant, max(_LEAST_RADIUS, round(_RADIUS_A_DIVISION * divisions)))

    def solve(self, state: Gauges, query: str) -> Solution:
        order = _ordered(state.gauges, lambda gauge: gauge.reading)
        steps = [f"For {mention(gauge.label, tip_of(gauge.label))}, {gauge.working()}." for gauge in state.gauges]
        readings = {gauge.label: amount(gauge.reading) for gauge in state.gauges}
        steps.append(f"From the lowest up, the readings are {listing(f'{readings[at]} ({at})' for at in order)}.")
        return Solution(order, [tip_of(label) for label in order], steps)

    def slots(self, state: Gauges) -> Mapping[str, object]:
        scale = state.gauges[0].scale
        return {"unit": scale.unit, "divisions": scale.numbered_every}

    def prompt_notes(self, state: Gauges) -> Sequence[str]:
        return state.gauges[0].notes()

    def meaning(self, state: Gauges) -> object:
        return sorted((gauge.reading, gauge.scale.first, gauge.scale.step) for gauge in state.gauges)

    def partial(self, state: Gauges, query: str) -> Guesses:
        judges: dict[str, Callable[[Gauge], float]] = {
            "needles compared, and no numerals": lambda gauge: gauge.needle,
            "scales compared, and no needles": lambda gauge: gauge.scale.value(gauge.scale.arc.divisions / 2),
            "only the numeral below each needle read": lambda gauge: gauge.scale.value(gauge.numeral_below),
            "each division taken as 1": Gauge.by_ones,
        }
        if state.gauges[0].scale.arc.gaps:
            judges["ticks taken as evenly spaced"] = Gauge.by_angle
        if not all(gauge.scale.arc.clockwise for gauge in state.gauges):
            judges["ticks counted clockwise"] = Gauge.counted_clockwise
        if state.gauges[0].second:
            judges["the outer scale read on every gauge"] = lambda gauge: (
                gauge.on_second(gauge.second) if gauge.second and gauge.ring == "inner" else gauge.reading
            )
        return {name: _ordered(state.gauges, judge) for name, judge in judges.items()}
