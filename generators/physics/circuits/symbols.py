"""The symbols of the parts, in the American and the international standard."""

from trace_tasks_core.draw import Box, Canvas, Colour, Look, Point, arc_points, polar, rotated

from .board import Kind

_ROUND = 25
_RESISTOR_HALF_LENGTH, _RESISTOR_HALF_BREADTH, _SWITCH_HALF_LENGTH = 36, 13, 27
_ZIGZAG = [(-36.0, 0.0), *[(-30.0 + 12 * turn, 13.0 if turn % 2 else -13.0) for turn in range(6)], (36.0, 0.0)]
_FILAMENT = [(-24.0, 0.0), *arc_points((0, 0), 11, -90, 90), (24.0, 0.0)]
# Each plate's place along the wire, its reach to either side, and its thickness.
_PLATES = {"cells": ((-18, 24, 3), (-6, 11, 4), (6, 24, 3), (18, 11, 4)), "cell": ((-7, 24, 3), (7, 11, 4))}


def half_size(kind: Kind, look: Look) -> tuple[int, int]:
    """How far a symbol reaches along its wire, and across it."""
    if kind == "battery":
        return _PLATES[look["battery_symbol"]][-1][0], _ROUND
    if kind == "resistor":
        return _RESISTOR_HALF_LENGTH, _RESISTOR_HALF_BREADTH
    return _SWITCH_HALF_LENGTH if kind.endswith("switch") else _ROUND - 1, _ROUND


def draw_symbol(canvas: Canvas, look: Look, kind: Kind, center: Point, turn: int, scale: float, colour: Colour) -> None:
    """A symbol on a level wire, or on an upright one with a `turn` of 90."""
    theme = look.theme

    def placed(*points: Point) -> list[Point]:
        return rotated(points, turn, center, scale)

    if kind == "battery":
        for x, reach, width in _PLATES[look["battery_symbol"]]:
            start, end = placed((x, -reach), (x, reach))
            canvas.line(start, end, theme.ink, width, needed=True)
    elif kind == "resistor" and look["resistor_symbol"] == "zigzag":
        canvas.polyline(placed(*_ZIGZAG), colour, 3, needed=True)
    elif kind == "resistor":
        canvas.rect(Box.around(placed((-36, -13), (36, 13))), theme.tint(colour), colour, 3, needed=True)
    elif kind in ("open_switch", "closed_switch"):
        hinge, contact, lifted = placed((-23, 0), (23, 0), (15, -29))
        canvas.line(hinge, lifted if kind == "open_switch" else contact, colour, 5, needed=True)
        for terminal in (hinge, contact):
            canvas.disc(terminal, 7 * scale, theme.panel, theme.ink, 2.5)
    else:
        canvas.disc(center, _ROUND * scale, theme.tint(colour), colour, 3, needed=True)
        if kind != "lamp":
            canvas.text(kind[0].upper(), center, 28 * scale, bold=True)
        elif look["lamp_symbol"] == "filament":
            canvas.polyline(placed(*_FILAMENT), colour, 2.5, needed=True)
        else:
            cross = [(polar((0, 0), 23 * scale, angle), polar((0, 0), -23 * scale, angle)) for angle in (45, 135)]
            canvas.lines(cross, colour, 2.5, origin=center, needed=True)
