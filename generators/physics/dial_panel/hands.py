"""Needles, and the printing that they pass beneath. Lengths are in radii of the face."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trace_tasks_core.draw import Canvas, Colour, Look, Point, polar, rotated, to_segment
from trace_tasks_core.draw.planes import MIDDLE, Contour, Plane, circle

from .finishes import FACES, METALS

# The right half of each needle, from its tip to its tail: how wide it is, and how far along it that is.
_NEEDLES = {
    "tapered": ((0.2, 1), (1, 0), (1.15, -0.26)),
    "spade": ((0.2, 1), (0.34, 0.66), (1.7, 0.5), (0.55, 0.42), (0.65, -0.12), (1.6, -0.2), (1.2, -0.28)),
    "knife": ((0.22, 1), (0.3, 0.62), (0.85, 0.56), (0.85, -0.1), (1.7, -0.14), (1.7, -0.26)),
}


class Print(NamedTuple):
    """A numeral or a unit on a face."""

    text: str
    at: Point
    size: float
    colour: Colour


def hand(half: Sequence[Point], bearing: float, length: float, width: float) -> Contour:
    """The outline of a hand, from its right half."""
    right = [(wide * width, -along * length) for wide, along in half]
    return tuple(rotated([*right, *((-x, y) for x, y in reversed(right))], bearing))


def paint_hub(canvas: Canvas, look: Look, face: Plane, radius: float) -> None:
    """The cap that holds the hands."""
    metal = METALS[look["bezel"]]
    face.fill(canvas, [circle(radius)], FACES[look["face"]].needle)
    face.fill(canvas, [circle(radius * 0.62)], metal.plain)
    face.fill(canvas, [circle(radius * 0.25, (-radius * 0.15, -radius * 0.2))], metal.bright)


def paint_needle(canvas: Canvas, look: Look, face: Plane, bearing: float, length: float, width: float) -> Point:
    """A needle in the look's shape, with its hub. Returns its tip, on the face."""
    paint = FACES[look["face"]]
    outline = hand(_NEEDLES[look["needle"]], bearing, length, width)
    face.fill(canvas, [outline], paint.needle, needed=True, shadow=paint.shadow)
    paint_hub(canvas, look, face, 2.4 * width)
    return polar(MIDDLE, length, bearing)


def paint_prints(canvas: Canvas, look: Look, face: Plane, prints: Iterable[Print], tips: Sequence[Point]) -> None:
    """Printing goes on last, with a halo where a hand passes, so that no numeral is ever hidden."""
    for text, at, size, colour in prints:
        crossed = any(to_segment(at, MIDDLE, tip) < size * (0.7 + 0.3 * len(text)) for tip in tips)
        face.write(canvas, text, at, size, colour, FACES[look["face"]].ground if crossed else None)
