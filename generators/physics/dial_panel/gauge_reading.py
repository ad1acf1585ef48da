from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, mention, only, require

from .arcs import from_numeral, open_arc
from .bases import GaugesTask
from .gauges import SCALES, UNITS, Gauge, Gauges, Scale, second_scale
from .scene import LABELS, tip_of

# Each as (divisions, numbered every).
_RULINGS = {
    "coarse": ((20, 2), (20, 4), (20, 5)),
    "medium": ((25, 5), (30, 5), (30, 10)),
    "fine": ((40, 10), (50, 10)),
    "sparse": ((45, 15), (40, 20), (60, 20)),
    "bare": ((60, 30), (50, 25)),
    "long": ((80, 40),),
}
_FIFTHS = (-0.4, -0.2, 0.0, 0.2, 0.4)
_FEWEST_TICKS = 8
_LEAST_RADIUS, _RADIUS_A_DIVISION = 220, 5.8
_LEAST_GAP = 1100  # degrees times radius: on a double dial, at the steepest slant, half a division is then 4 px


def _random_gauge(rng: Stream, label: str, unit: str, ruling: str, style: tuple[str, str, bool, bool]) -> Gauge:
    mounting, spacing, guides, double = style
    (divisions, every), step = rng.pick(_RULINGS[ruling]), rng.pick((1, 2, 5))
    arc = open_arc(rng, divisions, mounting, spacing)
    scale = Scale(unit, step * min(every, 20) * rng.below(4), step, every, guides, arc)
    return Gauge(label, scale, rng.integer(5, 5 * divisions - 5) / 5, *second_scale(rng, unit, arc, double))


def _fair_ticks(scale: Scale, radius: int, least_count: int) -> list[int]:
    """The ticks that stand well apart from both neighbours, and far enough from a numeral."""
    arc, every = scale.arc, scale.numbered_every
    gaps = [abs(after - before) for before, after in pairwise(map(arc.bearing, range(arc.divisions + 1)))]
    roomy = [tick for tick, beside in enumerate(pairwise(gaps), 1) if min(beside) * radius >= _LEAST_GAP]
    return [tick for tick in roomy if from_numeral(tick, every) >= min(least_count, 2 * every // 5)]


def _asked(state: Gauges) -> Gauge:
    return only(gauge for gauge in state.gauges if gauge.label == state.asked)


class GaugeReadingTask(GaugesTask):
    """Read one gauge in a named unit, to half a division, though its scale may be turned, uneven or one of two."""

    answer_type = "number"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = SCALES | Levels(
        ruling=("coarse", "medium", "medium", "medium", "fine", "sparse", "sparse", "bare", "long", "long"),
        from_numeral=(0, 1, 1, 1, 1, 3, 5, 8, 11, 14),
        gauges=(1, 2, 2, 3, 2, 2, 2, 2, 1, 1),
    )
    foils = (Foil("ticks taken as evenly spaced", 0.95, since=5),)

    def sample(self, draws: Draws, query: str, level: int) -> Gauges:
        named, unit, index = draws.level, draws.setup.pick(UNITS), draws.setup.below(draws.level.gauges)
        style = named.mounting, named.spacing, named.guides, named.double
        gauges = [draws.once(_random_gauge, label, unit, named.ruling, style) for label in LABELS[: named.gauges]]
        most_divisions = max(divisions for divisions, _ in _RULINGS[named.ruling])
        scale, radius = gauges[index].scale, max(_LEAST_RADIUS, round(_RADIUS_A_DIVISION * most_divisions))
        ticks = _fair_ticks(scale, radius, named.from_numeral)
        require(len(ticks) >= _FEWEST_TICKS)
        tick = draws.answer.pick(ticks)
        gauges[index] = replace(gauges[index], needle=round(tick + draws.answer.pick(_FIFTHS), 1))
        return Gauges(tuple(gauges), named.slant, radius, asked=LABELS[index])

    def solve(self, state: Gauges, query: str) -> Solution:
        gauge = _asked(state)
        scale, tip = gauge.scale, tip_of(gauge.label)
        steps = [
            f"On {mention(f'gauge {gauge.label}', gauge.label)}, the {scale.unit} scale rises {scale.arc.way}.",
            f"Where the {mention('needle', tip)} stands, {gauge.working()}.",
        ]
        if second := gauge.second:
            steps.append(f"The other scale shows about {gauge.on_second(second):.0f}, but it is in {second.unit}.")
        return Solution(gauge.reading, tip, steps)

    def tolerance(self, state: Gauges) -> float:
        return _asked(state).scale.step / 2

    def slots(self, state: Gauges) -> Mapping[str, object]:
        scale = _asked(state).scale
        return {"gauge": state.asked, "unit": scale.unit, "divisions": scale.numbered_every}

    def prompt_notes(self, state: Gauges) -> Sequence[str]:
        return _asked(state).notes()

    def meaning(self, state: Gauges) -> object:
        gauge = _asked(state)
        scale = gauge.scale
        return scale.first, scale.step, scale.arc.divisions, scale.numbered_every, scale.arc.gaps, gauge.needle

    def partial(self, state: Gauges, query: str) -> Guesses:
        gauge = _asked(state)
        scale, below = gauge.scale, gauge.numeral_below
        guesses = {
            "nearest numeral taken": scale.value(round(gauge.needle / scale.numbered_every) * scale.numbered_every),
            "halfway between the numerals": scale.value(below + scale.numbered_every / 2),
            "each division taken as 1": gauge.by_ones(),
        }
        if scale.arc.gaps:
            guesses["ticks taken as evenly spaced"] = gauge.by_angle()
            guesses["only the ends of the scale read"] = scale.value(
                scale.arc.by_angle(gauge.needle, scale.arc.divisions)
            )
        if not scale.arc.clockwise:
            guesses["ticks counted clockwise"] = gauge.counted_clockwise()
        if gauge.second:
            guesses["the other scale read"] = gauge.on_second(gauge.second)
        return guesses
