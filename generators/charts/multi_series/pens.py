"""How each series is drawn. They differ in colour, and also in pattern or marker where colour is not enough."""

from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, legible, mix, on, polar
from trace_tasks_core.draw.hatching import HATCHES, hatch
from trace_tasks_core.draw.plot import MARKERS, marker

from .tables import MOST_SERIES, Axes

MARK_STYLES = ("solid", "outlined", "patterned")

_SHADES = {"darkest": 0.8, "dark": 0.5, "light": 0.2}
_PATTERNS = ("dark", "light", *HATCHES[:4])
"""None is blank, as a blank bar could be taken for the gap between two others."""
_RING_PATTERNS = (*_SHADES, "blank", "crossed", "dotted")
"""None has a slant, as bars on a ring lean every way."""
_WASH = 0.35
_DASHES = (0, 7, 3)
_POINTERS = {"up": 0, "right": 90, "down": 180, "left": 270}
"""Triangles that differ only in the way that they point, with their bearings."""
_RADIUS, _SMALL_RADIUS = 8, 4.5
_POINTER_REACH = 4 / 3
"""In radii, to a triangle's tip."""


class Pen(NamedTuple):
    """A bar with a `fill` has an outline in the `colour`. A `dash` of 0 is a full line."""

    colour: Colour
    fill: Colour | None
    pattern: str
    dash: int
    shape: str
    hollow: bool
    radius: float

    def point(self, canvas: Canvas, at: Point) -> None:
        """A marker, which clears the lines around it if it is small."""
        panel = canvas.theme.panel
        fill, outline = (panel, self.colour) if self.hollow else (self.colour, None)
        if self.shape not in _POINTERS:
            marker(canvas, self.shape, at, self.radius - self.hollow / 2, fill, outline, halo=self.radius < _RADIUS)
            return
        reach = self.radius * _POINTER_REACH - self.hollow / 2
        canvas.disc(at, reach, panel)
        corners = [polar(at, reach, _POINTERS[self.shape] + turn) for turn in (0, 120, 240)]
        canvas.polygon(corners, fill, outline, 1.5, needed=True)

    def bar(self, canvas: Canvas, box: Box) -> None:
        """A bar whose edges lie where gridlines would, so that it shares each with its neighbour."""
        box, panel = box._replace(x1=box.x1 + 1, y1=box.y1 + 1), canvas.theme.panel
        canvas.rect(box, panel)
        if self.fill:
            canvas.rect(box, None, self.colour, 1, needed=True)
        canvas.rect(box.inset(1), self.fill or self.colour, needed=not self.fill)
        if self.pattern in HATCHES:
            hatch(canvas, box, self.pattern, self.colour)

    def swatch(self, canvas: Canvas, at: Point, joined: bool) -> None:
        """The sample in the legend."""
        x, y = at
        if joined and self.dash:
            canvas.dashes([(x - 18, y), (x + 18, y)], self.colour, dash=self.dash)
        elif joined:
            canvas.rect(Box.at(at, 36, 2), self.colour)
        elif self.fill:
            self.bar(canvas, Box.at((x + 6, y), 22, 18))
        else:
            canvas.rect(Box.at((x + 6, y), 22, 18), self.colour, radius=3, needed=True)
        if joined:
            self.point(canvas, at)


def pick_pens(look: Look, axes: Axes) -> list[Pen]:
    """A pen for each series. Where lines share colours, their markers look alike too."""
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
    patterns, pens = rng.fork("patterns").sample(_RING_PATTERNS if axes.radial else _PATTERNS, count), []
    for series, (colour, pattern) in enumerate(zip(colours, patterns, strict=True)):
        pen = Pen(colour, None, "", 0, *markers[series], _SMALL_RADIUS if axes.awkward else _RADIUS)
        if style == "patterned":
            fill = mix(theme.panel, colour, _SHADES.get(pattern, 0))
            pen = pen._replace(fill=fill, pattern=pattern, dash=_DASHES[series % len(_DASHES)])
        elif style == "outlined":
            pen = pen._replace(fill=mix(theme.panel, colour, _WASH))
        pens.append(pen)
    return pens
