"""Draws the dials of utility meters. Lengths are in radii of the face."""

from trace_tasks_core.draw import Canvas, Look, polar
from trace_tasks_core.draw.planes import MIDDLE, Plane, circle, tick

from .board import row_board
from .finishes import FACES
from .hands import paint_needle
from .registers import STEP, TURN, Dial, Meters
from .scene import tip_of

_RADIUS = 110
_PLAIN, _NUMBERED = (0.58, 0.68, 0.024), (0.54, 0.68, 0.042)  # where a tick starts and ends, and its width
_NUMERALS, _POINTER = 0.83, 0.61
_TEXT = 0.25
_RING = (circle(0.68), circle(0.665)[::-1])


def _paint_dial(canvas: Canvas, look: Look, face: Plane, dial: Dial, name: str) -> None:
    ink = FACES[look["face"]].ink
    face.fill(canvas, _RING, ink)
    positions, numbered = range(0, TURN, TURN // dial.arc.divisions), [digit * STEP for digit in dial.numerals]
    ticks = [tick(dial.bearing(at), *(_NUMBERED if at in numbered else _PLAIN)) for at in positions]
    face.fill(canvas, ticks, ink, needed=True)
    for digit in dial.numerals:
        face.write(canvas, str(digit), polar(MIDDLE, _NUMERALS, dial.bearing(digit * STEP)), _TEXT, ink)
    tip = paint_needle(canvas, look, face, dial.bearing(dial.pointer), _POINTER, 0.05)
    canvas.place(name, face.box(1))
    canvas.place(tip_of(name), face.at(tip), size=16)


def draw_meters(panel: Meters, look: Look) -> Canvas:
    """Each dial is placed by its name, with its pointer's tip."""
    labels, dials = [meter.label for meter in panel.meters], len(panel.meters[0].dials)
    canvas, faces = row_board(look, panel.slant, labels, dials, _RADIUS)
    for row, meter in enumerate(panel.meters):
        for place, dial in enumerate(meter.dials):
            _paint_dial(canvas, look, faces[row * dials + place], dial, meter.name_of(place))
    return canvas
