"""Several named series over the same periods, drawn as grouped bars, stacked bars or lines."""

from collections.abc import Sequence
from types import SimpleNamespace

from trace_tasks_core import Draws, Levels, Scene, Stream, Task, listing, only, require, tied_best
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_core.draw.figure import FIGURE_AXES, HIGHER_FIGURE_AXES
from trace_tasks_core.draw.plot import GRID_STEPS
from trace_tasks_core.draw.radial import fits_a_ring
from trace_tasks_core.draw.rulers import Ruler, awkward_ruler
from trace_tasks_core.topics import GROUPS, PERIODS, QUANTITIES, Topic, long_period_labels, period_labels

from .drawing import draw_chart
from .pens import MARK_STYLES
from .tables import LOWEST as LOWEST
from .tables import Axes as Axes
from .tables import Table as Table
from .tables import mark as mark

VARIANTS = ("grouped_bar", "stacked_bar", "horizontal_stacked_bar", "multi_line")
HIGHER_VARIANTS = (*VARIANTS, "multi_line", "horizontal_grouped_bar")
MULTI_SERIES = Scene(
    "charts",
    "multi_series",
    {"scene_variant": VARIANTS, "mark_style": MARK_STYLES[:1], **FIGURE_AXES},
    higher_axes={"scene_variant": HIGHER_VARIANTS, "mark_style": MARK_STYLES, **HIGHER_FIGURE_AXES},
    textbook=True,
)

SIZES = Levels(
    series_count=(2, 3, 3, 4, 5, 5, 5, 6, 6, 6),
    period_count=(4, 5, 7, 8, 9, 10, 14, 20, 26, 56),
    gridlines=(8, 10, 10, 12, 12, 12, 10, 10, 12, 6),
    parts_of_step=(1, 1, 1, 1, 1, 2, 3, 4, 5, 4),
    number_every=(1, 1, 1, 1, 1, 1, 1, 2, 3, 1),
    label_every=(1, 1, 1, 1, 1, 1, 1, 3, 6, 11),
    line_colours=(6, 6, 6, 6, 6, 6, 3, 2, 1, 1),
    signed_share=(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.3, 0.5, 0.5, 0.3),
    radial=(False,) * 9 + (True,),
)
"""Axes are awkward where a step has parts. `signed_share` of those then run through zero."""

_PLAIN_LIMITS = {
    "series_count": 5,
    "period_count": 9,
    "number_every": 1,
    "signed_share": 0,
    "close_share": 0,
    "radial": False,
}
"""The most that each of these can be pinned to on plain axes."""
_MOST_STRAIGHT_PERIODS, _MOST_RING_VALUES = 26, 32
"""With more, grouped bars would overlap, and so would the points on a spoke."""
_PLACES = ("region", "site", "city")


def draw_axes(draws: Draws, level: int, fewest_series: int = 2) -> Axes:
    """The periods, the series' names and the grid."""
    rng, size = draws.setup, SIZES.at(level, vars(draws.level))
    require(size.series_count >= fewest_series or not draws.pinned("series_count"))
    require(size.label_every < size.period_count)
    pool, count = draws.knob("label_pool", PERIODS), max(size.series_count, fewest_series)
    if size.parts_of_step > 1:
        return _awkward_axes(rng, size, pool, count)
    require(all(getattr(draws.level, name, 0) <= most for name, most in _PLAIN_LIMITS.items()))
    step = rng.pick(GRID_STEPS)
    names = tuple(rng.sample(GROUPS[rng.pick(tuple(GROUPS))], count))
    labels = period_labels(rng, pool, size.period_count)
    return Axes(pool, labels, names, Ruler(step, step * size.gridlines), size.label_every, size.line_colours)


def _awkward_axes(rng: Stream, size: SimpleNamespace, pool: str, count: int) -> Axes:
    signed = rng.chance(size.signed_share)
    quantity = rng.pick([one for one in QUANTITIES if pool in one.periods and one.signed == signed])
    scale = awkward_ruler(rng, quantity, size.gridlines, size.parts_of_step, size.number_every)
    # A stack cannot leave zero out, and one that lay nearly all on one side would show its total.
    foot = -(size.gridlines // 2) * scale.step if signed else 0
    scale = scale._replace(minimum=foot, maximum=foot + size.gridlines * scale.step)
    if size.radial:
        require(scale.lines * scale.parts <= _MOST_RING_VALUES)
        require(fits_a_ring(scale, size.period_count, size.label_every))
    else:
        require(size.period_count <= _MOST_STRAIGHT_PERIODS)
    names = tuple(rng.sample(GROUPS[rng.pick(_PLACES)], count))
    labels, topic = long_period_labels(rng, pool, size.period_count), Topic(quantity.title, quantity.unit)
    return Axes(pool, labels, names, scale, size.label_every, size.line_colours, topic, size.radial)


def any_values(rng: Stream, axes: Axes) -> list[list[int]]:
    """No two series are equal in one period, so no point of a line hides another."""
    return [rng.sample(axes.gridlines, len(axes.names)) for _ in axes.labels]


def set_value(values: list[int], series: int, wanted: int) -> None:
    """Give a series a value in one period. Another that had it takes the series' old one."""
    if wanted in values:
        values[values.index(wanted)] = values[series]
    values[series] = wanted


def leaders(scores: Sequence[float], sign: int) -> list[int]:
    """Where the highest score is, or the lowest if `sign` is -1."""
    return tied_best(range(len(scores)), scores, sign)


def ranking(scores: Sequence[int], sign: int) -> list[int]:
    """The places of the scores, from the highest, or from the lowest if `sign` is -1."""
    return sorted(range(len(scores)), key=lambda place: -sign * scores[place])


def judged_roughly(state: Table, scores: Sequence[int], sign: int) -> dict[str, list[int]]:
    """A shortcut for awkward axes alone: the places that seem best to a reader who may be one unit out."""
    enough = max(sign * score for score in scores) - state.axes.scale.unit
    near = [place for place, score in enumerate(scores) if sign * score >= enough]
    return {"judged roughly": near} if state.axes.awkward else {}


def move_leader(values: list[list[int]], scores: Sequence[int], sign: int, wanted: int) -> None:
    """Swap the one period that leads into the wanted place."""
    now = only(leaders(scores, sign))
    values[now], values[wanted] = values[wanted], values[now]


class MultiSeriesTask(Task[Table]):
    scene = MULTI_SERIES
    knobs = {"label_pool": PERIODS}
    levels = SIZES
    edition = 2

    def meaning(self, state: Table) -> object:
        return state.values, state.series, state.periods

    def prompt_notes(self, state: Table) -> list[str]:
        axes = state.axes
        reading = ["signed_segments" if axes.scale.minimum else "segments", "multiples"]
        layout = ["radial"] * axes.radial + ["unlabelled"] * (axes.label_every > 1)
        return layout + (reading if axes.awkward else ["printed"])

    def slots(self, state: Table) -> dict[str, str]:
        periods = [state.axes.labels[period] for period in state.periods]
        slots = dict(zip(("first", "second"), state.named, strict=False))
        slots.update(zip(("start", "end"), periods, strict=False))
        return slots | {"unit": str(state.axes.scale.unit)} if state.axes.awkward else slots

    def in_words(self, state: Table) -> str:
        axes = state.axes
        lines = [f"A chart of the series {listing(axes.names)}, each with its own value for every {axes.label_pool}."]
        for label, values in zip(axes.labels, state.values, strict=True):
            readings = (f"{name} {value}" for name, value in zip(axes.names, values, strict=True))
            lines.append(f"{label}: {', '.join(readings)}.")
        return "\n".join(lines)

    def draw(self, state: Table, look: Look) -> Canvas:
        return draw_chart(state, look)
