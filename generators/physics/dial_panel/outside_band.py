from collections.abc import Callable, Mapping, Sequence

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Stream, listing, mention

from .arcs import open_arc
from .bases import GaugesTask
from .gauges import Band, Gauge, Gauges, Scale
from .scene import LABELS, SLANT, amount, tip_of

_UNITS = ("bar", "psi", "V", "mA", "°C", "kW")
_MARGIN_SPREAD = 1.4


def _painted(rng: Stream, mounting: str) -> tuple[Scale, Band]:
    """An even scale of 20 divisions, with a green band that leaves room beyond both its ends."""
    width = rng.integer(5, 10)
    low, arc = rng.integer(3, 17 - width), open_arc(rng, 20, mounting, "even")
    return Scale(rng.pick(_UNITS), 0, rng.integer(1, 4), 5, False, arc), Band(low, low + width, painted=True)


def _tagged(rng: Stream, mounting: str, numbered_every: int) -> tuple[Scale, Band]:
    """An uneven scale of 40 divisions, whose limits lie well away from its numerals."""
    arc, band = open_arc(rng, 40, mounting, "patchy"), Band(rng.integer(8, 16), rng.integer(24, 32), painted=False)
    return Scale(rng.pick(_UNITS), 10 * rng.below(6), rng.pick((1, 2, 5)), numbered_every, False, arc), band


def _blanks(rng: Stream, count: int, mounting: str, painted: bool, numbered_every: int) -> list[tuple[Scale, Band]]:
    return [_painted(rng, mounting) if painted else _tagged(rng, mounting, numbered_every) for _ in range(count)]


def _near_an_end(draws: Draws, label: str, scale: Scale, band: Band, outside: bool) -> Gauge:
    """A needle is near an end of its band whether it is in or out. Against a tag, it is on a limit or one tick past."""
    end, outwards = draws.answer.pick(((band.low, -1), (band.high, 1)))
    margin = draws.level.margin * draws.answer.uniform(1, _MARGIN_SPREAD)
    beyond = (margin if outside else -margin) if band.painted else int(outside)
    return Gauge(label, scale, round(float(end + outwards * beyond), 1), band=band)


def _band(gauge: Gauge) -> Band:
    assert gauge.band
    return gauge.band


def _beyond(gauge: Gauge, needle: float) -> float:
    """How many divisions a needle lies beyond the band's nearer end. It is negative inside."""
    return max(_band(gauge).low - needle, needle - _band(gauge).high)


def _is_outside(gauge: Gauge) -> bool:
    return not _band(gauge).holds(gauge.needle)


def _told(gauge: Gauge) -> str:
    name = mention(gauge.label, tip_of(gauge.label))
    return f"{name} reads {amount(gauge.reading)}, and its range is {gauge.limits(_band(gauge))}"


class OutsideBandTask(GaugesTask):
    """Find every gauge whose needle is outside its safe range, which is painted or on its tag. There may be none."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("reading", "comparison", "filtering")
    levels = SLANT | Levels(
        gauges=(4, 6, 8, 12, 15, 20, 5, 6, 7, 8),
        most_outside=(3, 4, 5, 6, 7, 9, 4, 5, 6, 7),
        painted=(True,) * 6 + (False,) * 4,
        margin=(1.5, 1.2, 1.0, 0.8, 0.6, 0.4, 0.4, 0.4, 0.4, 0.4),  # in divisions, from a painted band's end
        numbered_every=(20,) * 7 + (40,) * 3,  # where the range is on a tag
        mounting=("upright",) * 4 + ("turned",) * 2 + ("any",) * 4,
    )
    foils = (Foil("ticks taken as evenly spaced", 0.8, since=7),)

    def sample(self, draws: Draws, query: str, level: int) -> Gauges:
        count, painted = draws.level.gauges, draws.level.painted
        blanks = draws.once(_blanks, count, draws.level.mounting, painted, draws.level.numbered_every)
        wanted = draws.aim_count(range(min(draws.level.most_outside, count) + 1))
        outside = draws.answer.shuffled(range(count))[:wanted]
        gauges = (_near_an_end(draws, LABELS[at], *blank, at in outside) for at, blank in enumerate(blanks))
        return Gauges(tuple(gauges), draws.level.slant, radius=125 if painted else 165)

    def solve(self, state: Gauges, query: str) -> Solution:
        outside = [gauge for gauge in state.gauges if _is_outside(gauge)]
        inside = [gauge for gauge in state.gauges if not _is_outside(gauge)]
        steps = [f"For {gauge.label}, {gauge.working()}." for gauge in state.gauges if not _band(gauge).painted]
        steps += [f"Gauge {_told(gauge)}, so it is outside." for gauge in outside]
        if inside:
            closest = max(inside, key=lambda gauge: _beyond(gauge, gauge.needle))
            steps.append(f"The needle is in range on {listing(gauge.label for gauge in inside)}.")
            steps.append(f"Even the closest call passes: gauge {_told(closest)}.")
        labels = tuple(gauge.label for gauge in outside)
        return Solution(labels, [tip_of(label) for label in labels], steps)

    def slots(self, state: Gauges) -> Mapping[str, object]:
        return {"divisions": state.gauges[0].scale.numbered_every}

    def prompt_notes(self, state: Gauges) -> Sequence[str]:
        return ("painted",) if _band(state.gauges[0]).painted else ("tagged",)

    def meaning(self, state: Gauges) -> object:
        return sorted((_band(gauge).low, _band(gauge).high, gauge.needle) for gauge in state.gauges)

    def partial(self, state: Gauges, query: str) -> Guesses:
        first, first_half = state.gauges[0], LABELS[: len(state.gauges) // 2]
        tests: dict[str, Callable[[Gauge], bool]] = {
            "only needles above the range found": lambda gauge: gauge.needle > _band(gauge).high,
            "only needles below the range found": lambda gauge: gauge.needle < _band(gauge).low,
            "the first gauge's range used for all": lambda gauge: not _band(first).holds(gauge.needle),
            "needles far from mid-scale taken": lambda gauge: (
                abs(gauge.needle / gauge.scale.arc.divisions - 0.5) > 0.25
            ),
            "only the first half searched": lambda gauge: gauge.label in first_half and _is_outside(gauge),
        }
        if not _band(first).painted:
            tests["ticks taken as evenly spaced"] = lambda gauge: (
                _beyond(gauge, gauge.scale.arc.by_angle(gauge.needle, gauge.scale.numbered_every)) > 0.5
            )
        return {name: tuple(gauge.label for gauge in state.gauges if test(gauge)) for name, test in tests.items()}
