"""Draws a table as a chart. Series differ in colour, and also in pattern or marker where colour is not enough."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, mix, on, polar
from trace_tasks_core.draw.figure import figure, legend
from trace_tasks_core.draw.hatching import HATCHES, hatch
from trace_tasks_core.draw.plot import MARKERS, Plot, category_plot, marker, rule
from trace_tasks_core.draw.rulers import Ruler
from trace_tasks_core.topics import period_topic

from .tables import MOST_SERIES, Axes, Table, mark

MARK_STYLES = ("solid", "outlined", "patterned")

_PATTERNS = ("shaded", "blank", *HATCHES[:4])
_DASHES = (0, 7, 3)
_POINTERS = {"up": 0, "right": 90, "down": 180, "left": 270}
"""Triangles that differ only in the way that they point, with their bearings."""
_SHADE, _WASH = 0.55, 0.35
"""The share of ink in a shaded bar, and in an outlined one."""
_MARKER_RADIUS, _SMALL_RADIUS, _POINTER_RADIUS = 8, 4.5, 6
_POINT_UNIT, _BAR_UNIT = 12, 6
"""The least pixels between one possible value and the next. Points need enough to stay clear of each other."""
_SHORTEST_AXIS = 300
_LEAST_ACROSS, _MOST_ACROSS, _WIDEST_SLOT = 560, 1180, 72
_LEVEL_LABELS, _TURNED_LABELS, _SIDE_LABELS = 140, 200, 188
"""What the labels, the titles and the legend add to the length of the value axis."""
_STACK_NUMBER_EVERY = 5


class _Pen(NamedTuple):
    """How one series is drawn. A bar with a `fill` has an outline in the `colour`. A `dash` of 0 is a full line."""

    colour: Colour
    fill: Colour | None
    pattern: str
    shape: str
    hollow: bool
    dash: int


def draw_chart(state: Table, look: Look) -> Canvas:
    """The chart in its frame, with every mark placed."""
    axes, variant, rng = state.axes, look["scene_variant"], look.layout
    stacked, horizontal, joined = "stacked" in variant, "horizontal" in variant, variant == "multi_line"
    topic = axes.topic or period_topic(rng, axes.label_pool)
    size = _awkward_room(axes, variant) if axes.awkward else _plain_room(axes, variant)
    canvas, room = figure(look, f"{topic.title} by {axes.label_pool}", *size, large=axes.awkward)
    pens = _pens(look, axes)
    room = legend(canvas, look, room, axes.names, lambda series, at: _swatch(canvas, axes, pens[series], at, joined))
    scale, titles = _stack_scale(state) if stacked else axes.scale, (axes.label_pool.capitalize(), topic.unit)
    plot = category_plot(canvas, room, axes.labels, scale, titles, horizontal, axes.label_every)
    canvas.place("plot", plot.box)
    ground = canvas.theme.panel if axes.awkward else None
    rule(canvas, plot, slots=joined or axes.label_every > 1, ground=ground)
    if joined:
        _draw_lines(canvas, plot, state, pens)
    else:
        (_draw_stacks if stacked else _draw_groups)(canvas, plot, state, pens, rng.uniform(0.68, 0.82))
        if axes.awkward:
            canvas.line(*plot.level(0), canvas.theme.ink, 1)
    return canvas


def _tallest_stack(axes: Axes) -> int:
    """In gridlines, on plain axes."""
    return sum(axes.gridlines[-len(axes.names) :]) // axes.scale.step


def _stack_scale(state: Table) -> Ruler:
    step = state.axes.scale.step
    if state.axes.awkward:
        return state.stack_scale(step)._replace(number_every=_STACK_NUMBER_EVERY)
    return state.stack_scale(step * (2 if _tallest_stack(state.axes) < 20 else 4 if step == 25 else 5))


def _plain_room(axes: Axes, variant: str) -> tuple[int, int]:
    periods, tallest = len(axes.labels), _tallest_stack(axes)
    if variant == "horizontal_stacked_bar":
        return 170 + 16 * tallest, 460
    if variant == "stacked_bar":
        return 240 + 56 * periods, max(460, 170 + 9 * tallest)
    across = max(560, 100 + periods * (16 * len(axes.names) + 18))
    return (560, 620) if variant == "horizontal_grouped_bar" else (across, 460)


def _awkward_room(axes: Axes, variant: str) -> tuple[int, int]:
    scale, stacked = axes.scale, "stacked" in variant
    if stacked:
        length = scale._replace(minimum=0, maximum=scale.step * axes.stack_lines).least_length
    else:
        length = scale.lines * scale.parts * (_POINT_UNIT if variant == "multi_line" else _BAR_UNIT)
    across = min(_MOST_ACROSS, max(_LEAST_ACROSS, len(axes.labels) * _WIDEST_SLOT // (1 + stacked)))
    if "horizontal" in variant:
        return max(_LEAST_ACROSS, length + _SIDE_LABELS), across + 100
    return across + 100, max(_SHORTEST_AXIS, length) + (_LEVEL_LABELS if axes.label_every > 1 else _TURNED_LABELS)


def _pens(look: Look, axes: Axes) -> list[_Pen]:
    rng, theme, count = look.layout, look.theme, len(axes.names)
    variant, style = look["scene_variant"], "patterned" if theme.textbook else look["mark_style"]
    colours = rng.sample(theme.series[:MOST_SERIES], count)
    if axes.line_colours < count:
        markers = rng.sample([(shape, hollow) for shape in _POINTERS for hollow in (False, True)], count)
    else:
        markers = [(shape, style == "outlined") for shape in rng.sample(MARKERS, min(count, len(MARKERS)))]
        markers.append(("down", False))
    if theme.textbook:
        colours = [theme.ink] * count
    elif variant == "multi_line":
        colours = [colours[series % axes.line_colours] for series in range(count)]
    elif "stacked" in variant and not axes.awkward:  # so that all of the numbers are white, or all black
        colours = [legible(colour, on(theme.ink)) for colour in colours]
    patterns, pens = rng.fork("patterns").sample(_PATTERNS, count), []
    for series, (colour, pattern) in enumerate(zip(colours, patterns, strict=True)):
        if style == "patterned":
            fill = mix(theme.panel, colour, _SHADE * (pattern == "shaded"))
            pens.append(_Pen(colour, fill, pattern, *markers[series], _DASHES[series % len(_DASHES)]))
        else:
            wash = mix(theme.panel, colour, _WASH) if style == "outlined" else None
            pens.append(_Pen(colour, wash, "", *markers[series], 0))
    return pens


def _swatch(canvas: Canvas, axes: Axes, pen: _Pen, at: Point, joined: bool) -> None:
    x, y = at
    if joined:
        if pen.dash:
            canvas.dashes([(x - 18, y), (x + 18, y)], pen.colour, dash=pen.dash)
        else:
            canvas.rect(Box.at(at, 36, 2), pen.colour)
        _point(canvas, axes, pen, at)
    elif pen.fill:
        _bar(canvas, Box.at((x + 6, y), 22, 18), pen)
    else:
        canvas.rect(Box.at((x + 6, y), 22, 18), pen.colour, radius=3, needed=True)


def _point(canvas: Canvas, axes: Axes, pen: _Pen, at: Point) -> None:
    panel = canvas.theme.panel
    fill, outline = (panel, pen.colour) if pen.hollow else (pen.colour, None)
    if pen.shape in _POINTERS:
        radius = (_POINTER_RADIUS if axes.awkward else _MARKER_RADIUS + 2) - pen.hollow / 2
        canvas.disc(at, radius, panel)
        corners = [polar(at, radius, _POINTERS[pen.shape] + turn) for turn in (0, 120, 240)]
        canvas.polygon(corners, fill, outline, 1.5, needed=True)
    else:
        radius = (_SMALL_RADIUS if axes.awkward else _MARKER_RADIUS) - pen.hollow / 2
        marker(canvas, pen.shape, at, radius, fill, outline, halo=axes.awkward)


def _draw_lines(canvas: Canvas, plot: Plot, state: Table, pens: Sequence[_Pen]) -> None:
    axes = state.axes
    lines = [[plot.at(*spot) for spot in enumerate(state.line(series))] for series in range(len(pens))]
    width, radius = (1.5, _SMALL_RADIUS) if axes.awkward else (2.5, _MARKER_RADIUS)

    def join() -> None:
        for points, pen in zip(lines, pens, strict=True):
            if pen.dash and canvas.paints:
                canvas.dashes(points, pen.colour, width, dash=pen.dash)
            else:
                canvas.polyline(points, pen.colour, width)

    points_on_top = axes.awkward or pens[0].fill  # a line would blur a small or hollow point
    if points_on_top:
        join()
    for series, points in enumerate(lines):
        for period, point in enumerate(points):
            if canvas.paints:
                _point(canvas, axes, pens[series], point)
            canvas.place(mark(period, series), point, size=2 * radius)
    if not points_on_top:
        join()


def _bar(canvas: Canvas, box: Box, pen: _Pen) -> None:
    """A bar whose edges lie where gridlines would, so that it shares each with its neighbour."""
    box = box._replace(x1=box.x1 + 1, y1=box.y1 + 1)
    if pen.fill:
        canvas.rect(box, pen.fill)
        canvas.rect(box, None, pen.colour, 1, needed=True)
    else:
        canvas.rect(box, pen.colour, canvas.theme.panel, 1, needed=True)
    if pen.pattern in HATCHES:
        hatch(canvas, box, pen.pattern, pen.colour)


def _draw_groups(canvas: Canvas, plot: Plot, state: Table, pens: Sequence[_Pen], share: float) -> None:
    width = min(54, int(plot.pitch * share / len(pens) / 2) * 2)
    width, gap = (max(width, _BAR_UNIT), 0) if state.axes.awkward else (width, 2)
    for period, values in enumerate(state.values):
        for series, (value, pen) in enumerate(zip(values, pens, strict=True)):
            bar = plot.bar(period, 0, value, width - gap, width * (series - (len(values) - 1) / 2))
            if state.axes.awkward or pen.fill:
                _bar(canvas, bar, pen)
            else:
                canvas.rect(bar, pen.colour, needed=True)
            canvas.place(mark(period, series), bar)


def _draw_stacks(canvas: Canvas, plot: Plot, state: Table, pens: Sequence[_Pen], share: float) -> None:
    for period, values in enumerate(state.values):
        for series, (value, pen) in enumerate(zip(values, pens, strict=True)):
            base = sum(other for other in values[:series] if other * value > 0)
            segment = plot.bar(period, base, base + value, min(96, plot.pitch * share))
            canvas.place(mark(period, series), segment)
            if state.axes.awkward:
                _bar(canvas, segment, pen)
                continue
            gap = 2 if series else 0
            shown = segment._replace(x0=segment.x0 + gap) if plot.horizontal else segment._replace(y1=segment.y1 - gap)
            _numbered_segment(canvas, shown, pen, str(value), 14 if len(values) > 3 else 16)


def _numbered_segment(canvas: Canvas, box: Box, pen: _Pen, number: str, size: int) -> None:
    if pen.fill:
        _bar(canvas, box, pen)
        canvas.rect(Box.at(box.center, canvas.measure(number, size, bold=True) + 2, size), canvas.theme.panel)
    else:
        canvas.rect(box, pen.colour, needed=True)
    canvas.text(number, box.center, size, None if pen.fill else on(pen.colour), bold=True)
