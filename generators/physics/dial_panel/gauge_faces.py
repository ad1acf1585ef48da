"""Draws gauges. Lengths are in radii of the face."""

from typing import NamedTuple

from trace_tasks_core.draw import Canvas, Colour, Look, distance, polar
from trace_tasks_core.draw.planes import MIDDLE, Plane, band, reach_of, tick

from .board import grid_board
from .finishes import FACES
from .gauges import Gauge, Gauges, Scale
from .hands import Print, paint_needle, paint_prints
from .scene import amount, tip_of


class _Track(NamedTuple):
    """Ticks stand on a circle of radius `base`, and point outwards if `length`, a minor tick's, is positive."""

    base: float
    length: float
    text: float
    unit_at: float
    needle: float


_TRACKS = {
    "only": _Track(0.93, -0.085, 0.14, 0.6, 0.88),
    "outer": _Track(0.66, 0.055, 0.106, 0.8, 0.7),
    "inner": _Track(0.66, -0.055, 0.106, 0.45, 0.7),
}
_BANDED = _Track(0.86, -0.07, 0.17, 0.66, 0.85)
_BAND = (0.86, 0.96)
_GUIDE, _MAJOR = 1.35, 1.75  # in minor ticks
_TICK_PIXELS, _TEXT_GAP = 2.4, 0.03


def _paint_scale(canvas: Canvas, face: Plane, track: _Track, scale: Scale, colour: Colour, width: float) -> list[Print]:
    """Paint a scale's ticks, and return its unit and its numerals."""
    arc, ticks = scale.arc, []
    prints = [Print(scale.unit, polar(MIDDLE, track.unit_at, arc.start + arc.sweep / 2 + 180), track.text, colour)]
    for division in range(arc.divisions + 1):
        past, bearing = division % scale.numbered_every, arc.bearing(division)
        length = _MAJOR if past == 0 else _GUIDE if scale.guides and 2 * past == scale.numbered_every else 1
        inner, outer = sorted((track.base, track.base + track.length * length))
        ticks.append(tick(bearing, inner, outer, width if past else 1.6 * width))
        if past == 0:
            numeral = amount(scale.value(division))
            clear = _TEXT_GAP + reach_of(numeral, track.text, bearing)
            radius = outer + clear if track.length > 0 else inner - clear
            prints.append(Print(numeral, polar(MIDDLE, radius, bearing), track.text, colour))
    face.fill(canvas, ticks, colour, needed=True)
    return prints


def _paint_gauge(canvas: Canvas, look: Look, face: Plane, gauge: Gauge, width: float) -> None:
    """`width` is that of a tick. An inner scale is red."""
    paint, arc, track = FACES[look["face"]], gauge.scale.arc, _TRACKS[gauge.ring]
    if gauge.band and gauge.band.painted:
        track = _BANDED
        green = band(arc.bearing(gauge.band.low), arc.bearing(gauge.band.high), *_BAND)
        face.fill(canvas, [green], paint.green, needed=True)
    prints = _paint_scale(canvas, face, track, gauge.scale, paint.red if gauge.ring == "inner" else paint.ink, width)
    if gauge.second:
        ring, colour = ("outer", paint.ink) if gauge.ring == "inner" else ("inner", paint.red)
        prints += _paint_scale(canvas, face, _TRACKS[ring], gauge.second, colour, width)
    baseline = band(arc.start, arc.start + arc.sweep, track.base - width / 2, track.base + width / 2)
    face.fill(canvas, [baseline], paint.ink)

    tip = paint_needle(canvas, look, face, arc.bearing(gauge.needle), track.needle, 0.005 + 2 * width)
    paint_prints(canvas, look, face, prints, [tip])
    beside = (face.at(polar(MIDDLE, track.needle, arc.bearing(gauge.needle + side))) for side in (-1, 1))
    canvas.place(tip_of(gauge.label), face.at(tip), spacing=max(distance(face.at(tip), other) for other in beside))


def draw_gauges(panel: Gauges, look: Look) -> Canvas:
    """Each gauge is placed by its letter, with its needle's tip."""
    canvas, faces = grid_board(look, panel.slant, [gauge.tag for gauge in panel.gauges], panel.radius)
    for gauge, face in zip(panel.gauges, faces, strict=True):
        canvas.place(gauge.label, face.box(1))
        _paint_gauge(canvas, look, face, gauge, _TICK_PIXELS / panel.radius)
    return canvas
