"""Meters as they are built: a fan with a mirror, a quadrant, or a round gauge, with scales one inside another."""

from math import ceil, degrees
from typing import NamedTuple

from trace_tasks_core.draw import NAMED, Box, Canvas, Colour, Look, Point, arc_points, mix, polar, rotated, sin
from trace_tasks_core.draw.frames import canvas_side

from .scales import SHORTEST_ARC, Dial, Scale, Span
from .scene import amount, body_colour, corner_radius, screw

# Each make's arc, as where it starts and how far it sweeps.
_ARCS = {"plain": (-70, 140), "school": (-65, 130), "laboratory": (-90, 90), "industrial": (-135, 270)}
_RING = 84
"""From one scale to the next, with room for ticks and numerals."""
_SHORT, _GUIDE, _NUMBERED = 13, 20, 26
_NEEDLE_PAST = 22
_NUMERAL_SIZE, _SETTING_SIZE = 20, 17
_SWITCH_WIDTH, _SWITCH_HEIGHT, _KNOB = 420, 270, 72
_RIM = 24


class _Arc(NamedTuple):
    pivot: Point
    radius: int
    start: int
    sweep: int

    def angle(self, position: float) -> float:
        return self.start + self.sweep * position


def _tick_length(span: Span, tick: int, guides: bool) -> int:
    if tick % span.divisions == 0:
        return _NUMBERED
    is_guide = tick % 5 == 0 if span.divisions % 5 == 0 else 2 * tick == span.divisions
    return _GUIDE if guides and is_guide else _SHORT


def _ticks(canvas: Canvas, scale: Scale, arc: _Arc, colour: Colour, guides: bool) -> None:
    ticks = [(scale.numerals[-1], _NUMBERED)]
    for span in scale.spans():
        ticks += [(span.value(tick), _tick_length(span, tick, guides)) for tick in range(span.divisions)]
    rays = []
    for value, length in ticks:
        angle = arc.angle(scale.position(value))
        rays.append((polar(arc.pivot, arc.radius, angle), polar(arc.pivot, arc.radius + length, angle)))
    canvas.lines(rays, colour, 2, round_ends=False, needed=True)
    canvas.arc(arc.pivot, arc.radius, arc.angle(0), arc.angle(1), colour, 2)


def _numerals(canvas: Canvas, scale: Scale, arc: _Arc, colour: Colour) -> list[Box]:
    """Each is written on a patch of the face, so that the needle never runs through it."""
    boxes = []
    for value in scale.numerals:
        angle, text = arc.angle(scale.position(value)), amount(value)
        at = polar(arc.pivot, arc.radius + 44 + 10 * abs(sin(angle)), angle)
        canvas.rect(Box.at(at, canvas.measure(text, _NUMERAL_SIZE, bold=True) + 6, 22), canvas.theme.panel)
        boxes.append(canvas.text(text, at, _NUMERAL_SIZE, colour, bold=True))
    if scale.law == "ohms":
        canvas.text("∞", polar(arc.pivot, arc.radius + 20, arc.start), 26, colour)
    before_the_start = arc.start - degrees(42 / arc.radius)
    canvas.text(scale.name, polar(arc.pivot, arc.radius + 10, before_the_start), 22, colour, bold=True)
    return boxes


def _needle(canvas: Canvas, dial: Dial, tick: int, inner: _Arc, length: int) -> None:
    theme, pivot, scale = canvas.theme, inner.pivot, dial.scale
    before, angle, after = (inner.angle(scale.position(scale.value(tick + step))) for step in (-1, 0, 1))
    shoulder = 70 - inner.radius
    half = [(1.2, -length), (1.2, shoulder), (4.5, shoulder + 30), (4.5, 0), (8, 44)]
    outline = [*half, *[(-x, y) for x, y in reversed(half)]]
    canvas.polygon(rotated(outline, angle, pivot), theme.accent, needed=True)
    canvas.disc(pivot, 22, theme.grid, theme.ink, 3)
    beside = [polar(pivot, length, other) for other in (before, after)]
    canvas.place("needle_tip", polar(pivot, length, angle), rivals=beside)
    canvas.place("pivot", pivot)


def _switch(canvas: Canvas, dial: Dial, center: Point) -> None:
    theme = canvas.theme
    canvas.disc(center, _KNOB, theme.panel, theme.ink, 3)
    labels = []
    for position, setting in enumerate(dial.settings):
        angle = (position + 0.5) * 360 / len(dial.settings)
        canvas.disc(polar(center, _KNOB + 11, angle), 4, theme.ink)
        x, y = polar(center, _KNOB + 32, angle)
        anchor = "lm" if angle < 180 else "rm" if angle > 180 else "mm"
        labels.append(canvas.text(setting.label, (x, y), _SETTING_SIZE, anchor=anchor, bold=True, fit=104))
        if position == dial.chosen:
            canvas.polygon(rotated([(-9, -66), (9, -66), (17, 64), (-17, 64)], angle, center), theme.tint(theme.ink))
            canvas.arrow(polar(center, -44, angle), polar(center, _KNOB - 4, angle), theme.accent, 7, needed=True)
    chosen = labels.pop(dial.chosen or 0)
    canvas.place("range", chosen, rivals=labels)
    canvas.place("knob", center)


def _sockets(canvas: Canvas, centers: list[Point]) -> None:
    theme = canvas.theme
    for center, colour in zip(centers, (theme.muted, theme.grid if theme.textbook else NAMED["red"]), strict=True):
        canvas.disc(center, 26, colour, theme.ink)
        canvas.disc(center, 10, theme.panel, theme.ink)


def _case(look: Look, face: Box, is_round: bool) -> tuple[Canvas, Point, Point]:
    """A case around a face whose box is given from the pivot. Returns where the pivot and the knob go."""
    theme, corner = look.theme, corner_radius(look)
    knob_below = face.width > 1.4 * face.height
    width = face.width + 2 * _RIM + (0 if knob_below else _SWITCH_WIDTH + _RIM)
    height = face.height + 2 * _RIM + (_SWITCH_HEIGHT if knob_below else 0)
    canvas = look.canvas(canvas_side(width + _RIM), canvas_side(height + _RIM))
    case = look.somewhere(canvas.box.inset(12), width, height)
    canvas.rect(case.moved(6, 8), mix(theme.page, theme.line, 0 if theme.textbook else 0.3), radius=corner)
    canvas.rect(case, body_colour(look), theme.ink, 3, radius=corner)
    knob_first = not knob_below and look.layout.chance()
    left = case.x1 - _RIM - face.width if knob_first else case.x0 + _RIM
    window = Box(left, case.y0 + _RIM, left + face.width, case.y0 + _RIM + face.height)
    if is_round:
        canvas.disc(window.center, face.width / 2 + 12, theme.panel, theme.line, 12)
    else:
        canvas.rect(window, theme.panel, theme.line, 3, radius=corner * 0.6)
    if knob_below:
        across, *socket_places = look.layout.pick(((0.5, 0.12, 0.88), (0.28, 0.68, 0.84), (0.72, 0.16, 0.32)))
        controls = case._replace(y0=window.y1)
        knob, sockets = controls.point(across, 0.5), [controls.point(place, 0.55) for place in socket_places]
    else:
        controls = case._replace(x1=window.x0) if knob_first else case._replace(x0=window.x1)
        knob = controls.point(0.5, look.layout.uniform(0.25, 0.55))
        sockets = [controls.point(x, 0.85) for x in (0.35, 0.65)]
    _sockets(canvas, [(round(x), round(y)) for x, y in sockets])
    for x in (case.x0 + 19, case.x1 - 19):
        for y in (case.y0 + 19, case.y1 - 19) if is_round else (case.y1 - 19,) if knob_below else ():
            screw(canvas, look, (x, y))
    return canvas, (window.x0 - face.x0, window.y0 - face.y0), (round(knob[0]), round(knob[1]))


def draw_multimeter(dial: Dial, tick: int, look: Look) -> Canvas:
    """The needle rests on a tick of the scale in use. Places `pivot`, `needle_tip`, `range` and any `knob`."""
    theme, (start, sweep) = look.theme, _ARCS[look["make"]]
    inner = ceil(degrees(SHORTEST_ARC / sweep))
    radii = [inner + _RING * ring for ring in range(len(dial.scales))]
    is_round, reach = sweep > 180, radii[-1] + _RING
    fan = Box.around([*arc_points((0, 0), reach, start, start + sweep), (76, 70)]).snapped()
    canvas, pivot, knob = _case(look, Box.at((0, 0), 2 * reach) if is_round else fan, is_round)
    if look["make"] == "school":
        canvas.arc(pivot, inner - 28, start, start + sweep, theme.grid, 18)
    arcs = [_Arc(pivot, radius, start, sweep) for radius in radii]
    tinted = theme.readable(NAMED["red"]) if look["make"] != "laboratory" and not theme.textbook else theme.ink
    colours = [tinted if scale.name == "AC" else theme.ink for scale in dial.scales]
    for scale, arc, colour in zip(dial.scales, arcs, colours, strict=True):
        _ticks(canvas, scale, arc, colour, dial.guides)
    _needle(canvas, dial, tick, arcs[0], radii[-1] + _NEEDLE_PAST)
    for scale, arc, colour in zip(dial.scales, arcs, colours, strict=True):
        numerals = _numerals(canvas, scale, arc, colour)
    if dial.settings:
        _switch(canvas, dial, knob)
    else:
        canvas.place("range", numerals[-1], rivals=numerals[:-1])
    return canvas
