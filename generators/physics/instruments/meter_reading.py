from collections.abc import Sequence

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Task, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .meter import Meter, draw_meter
from .scales import Dial, Scale, random_scales, random_settings
from .scene import INSTRUMENTS, amount, from_numeral

_HUNDREDTHS_PER_TICK = (2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000)
# Dials with one even scale, each as (first tick, last tick, numbered every).
_EVEN_SCALES = {
    "coarse": ((0, 10, 2), (0, 12, 2), (0, 15, 5), (0, 20, 5), (0, 16, 2)),
    "medium": ((0, 20, 4), (0, 25, 5), (0, 30, 5), (0, 30, 10), (0, 40, 10)),
    "fine": ((0, 40, 10), (0, 50, 10), (-10, 30, 10), (-20, 20, 10), (-10, 40, 10)),
    "sparse": ((0, 60, 20), (0, 50, 25), (-20, 40, 20), (-30, 30, 15), (0, 60, 10)),
}
_MULTIMETERS = {"two_scales": 2, "three_scales": 3}


def _single_scale(draws: Draws) -> Meter:
    positions, unit = draws.level.switch_positions, draws.setup.pick(("V", "mV", "A", "mA"))
    first, last, every = draws.setup.pick(_EVEN_SCALES[draws.level.dial])
    ranges = [step * last / 100 for step in draws.setup.sample(_HUNDREDTHS_PER_TICK, positions or 1)]
    printed, chosen = ranges[0], ranges[-1]
    ticks = [tick for tick in range(first, last) if tick % every and draws.belongs((first, last, chosen, tick))]
    require(len(ticks) > 1)
    return Meter(unit, first, last, every, printed, tuple(sorted(ranges[:positions])), chosen, draws.answer.pick(ticks))


def _multimeter(draws: Draws) -> Meter:
    level = draws.level
    scales = draws.once(random_scales, _MULTIMETERS[level.dial], level.spans, level.tick_gap)
    settings = draws.once(random_settings, scales, max(1, level.switch_positions // len(scales)))
    usable = [at for at, setting in enumerate(settings) if not (level.uneven_only and setting.scale == "DC")]
    dial = Dial(scales, settings, draws.setup.pick(usable), level.guide_ticks)
    ticks = [
        span.first_tick + tick
        for span in dial.scale.spans()
        for tick in range(span.divisions)
        if from_numeral(tick, span.divisions) >= level.from_numeral
    ]
    require(len(ticks) >= 12)  # with fewer, a split might have none, or no twin
    last, printed = sum(dial.scale.divisions), dial.scale.numerals[-1]
    full_scale = round(printed * dial.factor, 2)
    return Meter(dial.setting.unit, 0, last, 0, printed, (), full_scale, draws.answer.pick(ticks), dial)


def _scale_in_words(scale: Scale, needle: float) -> str:
    numerals, divisions = listing(map(amount, scale.numerals)), listing(scale.divisions)
    nearest = min(range(sum(scale.divisions) + 1), key=lambda tick: abs(scale.position(scale.value(tick)) - needle))
    return (
        f"The {scale.name} scale has the numerals {numerals}, with {divisions} divisions between them in turn. "
        f"Its tick nearest the needle is {counted(nearest, 'division')} from {amount(scale.numerals[0])}."
    )


class MeterReadingTask(Task[Meter]):
    """Read an analog meter whose needle rests on an unnumbered tick, by the scale and range that its switch selects."""

    scene = INSTRUMENTS
    answer_type = "number"
    annotation_type = "point_map"
    roles = ("needle_tip", "range")
    reasoning = ("reading", "formula_evaluation")
    levels = Levels(
        dial=("coarse", "medium", "medium", "fine", "sparse", "two_scales", *["three_scales"] * 4),
        switch_positions=(0, 0, 3, 4, 6, 6, 9, 9, 12, 12),
        # The rest shape multimeters alone.
        spans=(6, 6, 6, 6, 6, 6, 4, 4, 3, 2),
        tick_gap=(14, 14, 14, 14, 14, 14, 11, 9, 7, 6),
        from_numeral=(1, 1, 1, 1, 1, 1, 2, 3, 6, 11),
        uneven_only=(False,) * 8 + (True,) * 2,
        guide_ticks=(True,) * 9 + (False,),
    )
    foils = (Foil("ticks taken as evenly spaced", 0.6, since=6),)
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Meter:
        return _multimeter(draws) if draws.level.dial in _MULTIMETERS else _single_scale(draws)

    def solve(self, state: Meter, query: str) -> Solution:
        dial, tick = state.dial, state.needle_tick - state.first_tick
        span, printed = dial.scale.span_of(tick), dial.scale.value(tick)
        reading, low = round(printed * dial.factor, 2), amount(span.low)
        steps = [
            f"The {mention('needle', 'needle_tip')} lies between {low} and {amount(span.high)}.",
            f"That span has {span.divisions} divisions, so each is worth {amount(span.step)}.",
            f"The needle is {counted(tick - span.first_tick, 'division')} past {low}, at {amount(printed)}.",
        ]
        if dial.settings:
            chosen = f"The switch points to {mention(dial.setting.label, 'range')}"
            steps.insert(0, f"{chosen}, so the {dial.scale.name} scale applies." if state.multimeter else f"{chosen}.")
            last, full = amount(state.printed_range), f"{amount(state.full_scale)} {state.unit}"
            steps.append(
                f"The last numeral, {last}, stands for {full}, so the reading is "
                f"{amount(printed)} × {amount(state.full_scale)} ÷ {last} = {amount(reading)} {state.unit}."
            )
        else:
            steps.insert(0, f"The scale ends at {mention(amount(state.full_scale), 'range')} {state.unit}.")
        return Solution(reading, {role: role for role in self.roles}, steps)

    def draw(self, state: Meter, look: Look) -> Canvas:
        return draw_meter(state, look)

    def meaning(self, state: Meter) -> object:
        asked = state.first_tick, state.last_tick, state.full_scale, state.needle_tick
        return (*asked, state.dial.scale.numerals, state.dial.scale.divisions) if state.multimeter else asked

    def prompt_notes(self, state: Meter) -> Sequence[str]:
        if not state.multimeter:
            return ("one_scale",)
        return ("several_scales", "ohms") if state.multimeter.scales[-1].law == "ohms" else ("several_scales",)

    def in_words(self, state: Meter) -> str:
        dial, tick = state.dial, state.needle_tick - state.first_tick
        needle = dial.scale.position(dial.scale.value(tick))
        lines = ["An analog meter.", *(_scale_in_words(scale, needle) for scale in dial.scales)]
        if dial.settings:
            labels = listing(setting.label for setting in dial.settings)
            lines.append(f"The range switch offers {labels}, and points to {dial.setting.label}.")
        return "\n".join(lines)

    def partial(self, state: Meter, query: str) -> Guesses:
        dial, tick = state.dial, state.needle_tick - state.first_tick
        scale, span = dial.scale, dial.scale.span_of(tick)
        low, at, high = (scale.position(value) for value in (span.low, scale.value(tick), span.high))
        by_eye = round((at - low) / (high - low) * span.divisions)

        def reading(printed: float) -> float:
            return round(printed * dial.factor, 2)

        guesses: dict[str, float | list[float]] = {
            "range switch ignored": round(scale.value(tick), 2),
            "any tick between the two numerals": [reading(span.value(other)) for other in range(1, span.divisions)],
            "ten divisions taken for each span": reading(span.low + (span.high - span.low) * by_eye / 10),
        }
        if span.first_tick and scale.law != "even":
            first_step = scale.span_of(0).step
            guesses["the first span's step kept"] = reading(span.low + first_step * (tick - span.first_tick))
        if scale.law != "even":
            guesses["ticks taken as evenly spaced"] = reading(span.value(by_eye))
        return guesses
