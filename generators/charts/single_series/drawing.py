"""Draws a series on its plot: as bars, or as points that may be joined or stand on stems."""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point
from trace_tasks_core.draw.hatching import HATCHES, hatch
from trace_tasks_core.draw.plot import Plot, marker
from trace_tasks_core.draw.radial import RadialPlot

MARK_STYLES = ("solid", "outlined", "hatched", "two_tone")

_PLAIN_HATCHES = ("rising", "falling")
_CROWDED_PITCH, _CROWDED_UNIT = 24, 8
"""Where marks or possible values are fewer pixels apart than these, points and lines are finer."""
_THINNEST_BAR = 6
_RING_BAR, _RING_POINT = 5, 3.5


class _Pen(NamedTuple):
    """How one chart's marks are drawn. Only an outlined mark has a `fill`, and `pattern` may be empty."""

    colour: Colour
    below_zero: Colour
    fill: Colour | None
    pattern: str

    def of(self, value: int) -> Colour:
        return self.below_zero if value < 0 else self.colour


def mark_id(index: int) -> str:
    """The name under which a mark is placed."""
    return f"mark_{index}"


def _is_crowded(plot: Plot) -> bool:
    length = plot.box.width if plot.horizontal else plot.box.height
    return plot.pitch < _CROWDED_PITCH or length < _CROWDED_UNIT * plot.scale.lines * plot.scale.parts


def _pen(look: Look, colour: Colour, crowded: bool) -> _Pen:
    theme, style, rng = look.theme, look["mark_style"], look.layout.fork("pen")
    if style == "hatched" or (style == "two_tone" and theme.textbook):
        return _Pen(colour, colour, theme.panel, rng.pick(_PLAIN_HATCHES if crowded else HATCHES[:4]))
    if style == "outlined":
        return _Pen(colour, colour, theme.tint(colour), "")
    is_two_tone = style == "two_tone" and look["scene_variant"] not in ("line", "area")
    others = [other for other in theme.series[:4] if other != colour]
    return _Pen(colour, rng.pick(others) if is_two_tone else colour, None, "")


def fill_area(canvas: Canvas, plot: Plot | RadialPlot, values: Sequence[int], wash: Colour) -> None:
    """Fill between the series and the base."""
    last = len(values) - 1
    corners = range(last, 0, -1) if isinstance(plot, RadialPlot) else [last]
    points = [plot.at(index, value) for index, value in enumerate(values)]
    canvas.polygon([plot.at(0, plot.base), *points, *(plot.at(index, plot.base) for index in corners)], wash)


def draw_marks(canvas: Canvas, look: Look, plot: Plot, values: Sequence[int], colour: Colour, printable: bool) -> None:
    """Draw and place every mark. If `printable`, some charts also print each value at its mark."""
    variant, rng, crowded = look["scene_variant"], look.layout, _is_crowded(plot)
    joined, bars, pen = variant in ("line", "area"), variant.endswith("bar"), _pen(look, colour, crowded)
    thickness, corner = min(72, plot.pitch * rng.uniform(0.55, 0.8)), rng.pick((0, 3))
    shape, radius = rng.pick(("circle", "circle", "square", "diamond")), 7 if joined else rng.pick((8, 9))
    fits = canvas.measure(str(plot.scale.maximum), 14) + 6 < plot.pitch
    printed = rng.chance(0.3) and printable and fits and not joined
    stem, line = 4, 3
    if crowded:
        corner, radius, stem, line = 0, min(5, int(plot.pitch / 2)), 2, 2
        thickness = max(thickness, _THINNEST_BAR)
    bar_end = (radius, thickness) if plot.horizontal else (thickness, radius)
    points = [plot.at(index, value) for index, value in enumerate(values)]
    if variant == "dot" and plot.label_every > 1:  # a faint line ties each loose point to its tick
        for index, point in enumerate(points):
            canvas.line(plot.at(index, plot.scale.minimum), point, canvas.theme.grid, 1)
    # A line or a stem runs under a hollow point, and over a solid one, where it makes no difference to the eye.
    if joined and pen.fill:
        canvas.polyline(points, colour, line)
    for index, (value, point) in enumerate(zip(values, points, strict=True)):
        ink, stalk = pen.of(value), plot.bar(index, plot.base, value, stem) if variant == "lollipop" else None
        if bars:
            _bar(canvas, plot.bar(index, plot.base, value, thickness), ink, pen, corner)
        elif pen.fill:
            _stem(canvas, stalk, ink)
            marker(canvas, shape, point, radius - 0.5, pen.fill, ink, halo=True)
        else:
            marker(canvas, shape, point, radius, ink, halo=crowded)
            _stem(canvas, stalk, ink)
        canvas.place(mark_id(index), point, size=bar_end if bars else 2 * radius, spacing=plot.spacing)
        if printed:
            _print(canvas, plot, point, value, 11 if bars else 21)
    if joined and not pen.fill:
        canvas.polyline(points, colour, line)


def draw_ring_marks(canvas: Canvas, look: Look, plot: RadialPlot, values: Sequence[int], colour: Colour) -> None:
    """The same on a ring, where bars are too thin for a pattern, and points are round, as they have no upright."""
    variant, pen = look["scene_variant"], _pen(look, colour, crowded=True)
    bars, points = variant.endswith("bar"), [plot.at(index, value) for index, value in enumerate(values)]
    if variant in ("line", "area"):
        canvas.polyline(points, colour, 1.5)
    elif variant != "dot" and canvas.paints:
        for ink in dict.fromkeys(map(pen.of, values)):
            stems = [(plot.at(at, plot.base), points[at]) for at, value in enumerate(values) if pen.of(value) == ink]
            canvas.lines(stems, ink, _RING_BAR if bars else 1.5, round_ends=False, needed=bars)
    for index, (value, point) in enumerate(zip(values, points, strict=True)):
        if not bars:
            ink = pen.of(value)
            canvas.disc(point, _RING_POINT + 0.5, canvas.theme.panel)
            canvas.disc(point, _RING_POINT, pen.fill or ink, ink if pen.fill else None, 1.5, needed=True)
        canvas.place(mark_id(index), point, size=2 * _RING_POINT)


def _bar(canvas: Canvas, box: Box, ink: Colour, pen: _Pen, corner: int) -> None:
    if not pen.fill:
        canvas.rect(box, ink, radius=corner, needed=True)
        return
    canvas.rect(box, pen.fill)
    canvas.rect(box, None, ink, 1 if pen.pattern or min(box.width, box.height) <= _THINNEST_BAR else 2, needed=True)
    if pen.pattern:
        hatch(canvas, box, pen.pattern, ink)


def _stem(canvas: Canvas, box: Box | None, ink: Colour) -> None:
    if box:
        canvas.rect(box, ink)


def _print(canvas: Canvas, plot: Plot, point: Point, value: int, lift: int) -> None:
    (x, y), width = point, canvas.measure(str(value), 14) + 4
    at = (x + 4 + width / 2, y) if plot.horizontal else (x, y - lift)
    canvas.rect(Box.at(at, width, 14), canvas.theme.panel)
    canvas.text(str(value), at, 14)
