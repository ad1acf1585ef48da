"""Lays a table out as a chart: straight, or bent into a ring."""

from collections.abc import Sequence

from trace_tasks_core.draw import Box, Canvas, Look, Point, Segment, along, bearing, distance, on, polar
from trace_tasks_core.draw.figure import figure, legend
from trace_tasks_core.draw.hatching import HATCHES, hatch
from trace_tasks_core.draw.plot import Plot, category_plot, rule
from trace_tasks_core.draw.radial import RADIAL_ROOM, RadialPlot, radial_plot, rule_rings
from trace_tasks_core.draw.rulers import Ruler
from trace_tasks_core.topics import period_topic

from .pens import Pen, pick_pens
from .tables import Axes, Table, mark

_POINT_UNIT, _BAR_UNIT = 12, 6
"""The least pixels between one possible value and the next. Points need enough to stay clear of each other."""
_SHORTEST_AXIS = 300
_LEAST_ACROSS, _MOST_ACROSS, _WIDEST_SLOT = 560, 1180, 72
_LEVEL_LABELS, _TURNED_LABELS, _SIDE_LABELS = 140, 200, 188
"""What the labels, the titles and the legend add to the length of the value axis."""
_LEGEND_ROW = 36
_STACK_NUMBER_EVERY = 5
_THINNEST_BAR, _RING_BAR, _RING_FILL = 6, 13, 9


def draw_chart(state: Table, look: Look) -> Canvas:
    """The chart in its frame, with every mark placed. A ring has no room for groups, so all its bars are stacked."""
    axes, variant, rng = state.axes, look["scene_variant"], look.layout
    joined = variant == "multi_line"
    stacked = not joined if axes.radial else "stacked" in variant
    topic = axes.topic or period_topic(rng, axes.label_pool)
    size = _awkward_room(axes, variant) if axes.awkward else _plain_room(axes, variant)
    canvas, room = figure(look, f"{topic.title} by {axes.label_pool}", *size, large=axes.awkward)
    pens, panel = pick_pens(look, axes), canvas.theme.panel
    room = legend(canvas, look, room, axes.names, lambda series, at: pens[series].swatch(canvas, at, joined))
    scale, titles = _stack_scale(state) if stacked else axes.scale, (axes.label_pool.capitalize(), topic.unit)
    if axes.radial:
        ring = radial_plot(canvas, room, axes.labels, scale, titles, axes.label_every)
        canvas.place("plot", ring.box)
        rule_rings(canvas, ring, panel)
        (_draw_lines if joined else _draw_ring_stacks)(canvas, ring, state, pens)
        return canvas
    plot = category_plot(canvas, room, axes.labels, scale, titles, "horizontal" in variant, axes.label_every)
    canvas.place("plot", plot.box)
    rule(canvas, plot, slots=joined or axes.label_every > 1, ground=panel if axes.awkward else None)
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
    if axes.radial:
        return RADIAL_ROOM[0], RADIAL_ROOM[1] + _LEGEND_ROW
    scale, stacked = axes.scale, "stacked" in variant
    if stacked:
        length = scale._replace(minimum=0, maximum=scale.step * axes.stack_lines).least_length
    else:
        length = scale.lines * scale.parts * (_POINT_UNIT if variant == "multi_line" else _BAR_UNIT)
    across = min(_MOST_ACROSS, max(_LEAST_ACROSS, len(axes.labels) * _WIDEST_SLOT // (1 + stacked)))
    if "horizontal" in variant:
        return max(_LEAST_ACROSS, length + _SIDE_LABELS), across + 100
    return across + 100, max(_SHORTEST_AXIS, length) + (_LEVEL_LABELS if axes.label_every > 1 else _TURNED_LABELS)


def _draw_lines(canvas: Canvas, plot: Plot | RadialPlot, state: Table, pens: Sequence[Pen]) -> None:
    lines = [[_whole(plot.at(*spot)) for spot in enumerate(state.line(series))] for series in range(len(pens))]
    width = 1.5 if state.axes.awkward else 2.5
    points_on_top = state.axes.awkward or pens[0].fill  # a line would blur a small or hollow point
    if points_on_top:
        _join(canvas, lines, pens, width)
    for series, (points, pen) in enumerate(zip(lines, pens, strict=True)):
        for period, point in enumerate(points):
            if canvas.paints:
                pen.point(canvas, point)
            canvas.place(mark(period, series), point, size=2 * pen.radius)
    if not points_on_top:
        _join(canvas, lines, pens, width)


def _whole(point: Point) -> Point:
    return round(point[0]), round(point[1])


def _join(canvas: Canvas, lines: Sequence[Sequence[Point]], pens: Sequence[Pen], width: float) -> None:
    for points, pen in zip(lines, pens, strict=True):
        if pen.dash:
            canvas.dashes(points, pen.colour, width, dash=pen.dash)
        else:
            canvas.polyline(points, pen.colour, width)


def _draw_groups(canvas: Canvas, plot: Plot, state: Table, pens: Sequence[Pen], share: float) -> None:
    width = min(54, int(plot.pitch * share / len(pens) / 2) * 2)
    width, gap = (max(width, _THINNEST_BAR), 0) if state.axes.awkward else (width, 2)
    for period, values in enumerate(state.values):
        for series, (value, pen) in enumerate(zip(values, pens, strict=True)):
            bar = plot.bar(period, 0, value, width - gap, width * (series - (len(values) - 1) / 2))
            if state.axes.awkward or pen.fill:
                pen.bar(canvas, bar)
            else:
                canvas.rect(bar, pen.colour, needed=True)
            canvas.place(mark(period, series), bar)


def _draw_stacks(canvas: Canvas, plot: Plot, state: Table, pens: Sequence[Pen], share: float) -> None:
    for period, values in enumerate(state.values):
        for series, (value, pen) in enumerate(zip(values, pens, strict=True)):
            segment = plot.bar(period, *state.stacked(period, series), min(96, plot.pitch * share))
            canvas.place(mark(period, series), segment)
            if state.axes.awkward:
                pen.bar(canvas, segment)
                continue
            gap = 2 if series else 0
            shown = segment._replace(x0=segment.x0 + gap) if plot.horizontal else segment._replace(y1=segment.y1 - gap)
            _numbered_segment(canvas, shown, pen, str(value), 14 if len(values) > 3 else 16)


def _numbered_segment(canvas: Canvas, box: Box, pen: Pen, number: str, size: int) -> None:
    if pen.fill:
        pen.bar(canvas, box)
        canvas.rect(Box.at(box.center, canvas.measure(number, size, bold=True) + 2, size), canvas.theme.panel)
    else:
        canvas.rect(box, pen.colour, needed=True)
    canvas.text(number, box.center, size, None if pen.fill else on(pen.colour), bold=True)


def _draw_ring_stacks(canvas: Canvas, ring: RadialPlot, state: Table, pens: Sequence[Pen]) -> None:
    """Neighbours are parted by one pixel, of the page or of their outlines, that is centred on their boundary."""
    for series, pen in enumerate(pens):
        segments = []
        for period in range(len(state.values)):
            start, end = (ring.at(period, value) for value in state.stacked(period, series))
            segments.append((start, end))
            canvas.place(mark(period, series), along(start, end), size=min(_RING_BAR, distance(start, end)))
        if not canvas.paints:
            continue
        inner = [_trimmed(segment, 0.5) for segment in segments]
        outer = [_trimmed(segment, -0.5) for segment in segments] if pen.fill else inner
        canvas.lines(outer, pen.colour, _RING_BAR, round_ends=False, needed=True)
        if pen.fill:
            canvas.lines(inner, pen.fill, _RING_FILL, round_ends=False)
        if pen.pattern in HATCHES:
            for segment in inner:
                hatch(canvas, _corners(segment, _RING_FILL), pen.pattern, pen.colour)


def _trimmed(segment: Segment, pixels: float) -> Segment:
    share = pixels / distance(*segment)
    return along(*segment, share), along(*segment, 1 - share)


def _corners(segment: Segment, width: float) -> list[Point]:
    (start, end), heading = segment, bearing(*segment)
    return [polar(at, width / 2, heading + turn) for at, turn in ((start, 90), (end, 90), (end, -90), (start, -90))]
