"""Altimeters with three hands, and their drawing. Lengths are in radii of the face."""

from dataclasses import dataclass

from trace_tasks_core.draw import Canvas, Look, polar
from trace_tasks_core.draw.planes import MIDDLE, Plane, tick

from .arcs import Arc
from .board import grid_board
from .finishes import FACES
from .hands import Print, hand, paint_hub, paint_prints
from .scene import amount, tip_of

TICKS, TICKS_A_DIGIT = 50, 5
LONG, SHORT, THIN = 1_000, 10_000, 100_000
"""The feet in one turn of each hand."""

_RADIUS = 180
_MINOR, _MAJOR = (0.86, 0.95, 0.015), (0.79, 0.95, 0.028)
_NUMERALS, _TEXT = 0.62, 0.19
_LONG_HAND = ((0.18, 1), (0.4, 0.86), (1, 0.56), (1, -0.2))
_SHORT_HAND = ((0.05, 1), (1, 0.62), (0.5, 0), (0.7, -0.25))
_THIN_HAND = ((0, 1), (1, 0.86), (0.13, 0.86), (0.13, 0))
_LONG_REACH, _SHORT_REACH, _THIN_REACH = 0.89, 0.52, 0.85


@dataclass(frozen=True)
class Altimeter:
    """Its three hands share one scale."""

    feet: int
    arc: Arc

    def position(self, turn: int) -> float:
        """Where the hand that turns once in so many feet stands, from 0 up to 10."""
        return self.feet % turn * 10 / turn

    def bearing(self, turn: int) -> float:
        return self.arc.bearing(self.position(turn) * TICKS_A_DIGIT)

    def by_angle(self, numbered_every: int) -> int:
        """The altitude, for a reader who judges the long hand's angle between two numerals, and counts no ticks."""
        tick = self.arc.by_angle(self.position(LONG) * TICKS_A_DIGIT, numbered_every * TICKS_A_DIGIT)
        return self.feet // LONG * LONG + round(tick) * LONG // TICKS

    def hands(self) -> str:
        thin, short, long = (amount(self.position(turn)) for turn in (THIN, SHORT, LONG))
        return f"the triangle is at {thin}, the short hand at {short} and the long hand at {long}"


@dataclass(frozen=True)
class Flight:
    """An altimeter at each checkpoint, in order. Only every `numbered_every`-th digit is printed."""

    altimeters: tuple[Altimeter, ...]
    numbered_every: int
    slant: int


def _paint_altimeter(canvas: Canvas, look: Look, face: Plane, altimeter: Altimeter, numbered_every: int) -> None:
    paint, arc = FACES[look["face"]], altimeter.arc
    major_every = numbered_every * TICKS_A_DIGIT
    ticks = [tick(arc.bearing(number), *(_MINOR if number % major_every else _MAJOR)) for number in range(TICKS)]
    face.fill(canvas, ticks, paint.ink, needed=True)
    hands = (
        (_THIN_HAND, THIN, _THIN_REACH, 0.07, paint.red),
        (_SHORT_HAND, SHORT, _SHORT_REACH, 0.085, paint.ink),
        (_LONG_HAND, LONG, _LONG_REACH, 0.032, paint.needle),
    )
    tips = []
    for shape, turn, reach, width, colour in hands:
        outline = hand(shape, altimeter.bearing(turn), reach, width)
        face.fill(canvas, [outline], colour, needed=turn == SHORT, shadow=paint.shadow)
        tips.append(polar(MIDDLE, reach, altimeter.bearing(turn)))
    paint_hub(canvas, look, face, 0.075)
    spots = {
        digit: polar(MIDDLE, _NUMERALS, arc.bearing(digit * TICKS_A_DIGIT)) for digit in range(0, 10, numbered_every)
    }
    prints = [Print(str(digit), at, _TEXT, paint.ink) for digit, at in spots.items()]
    paint_prints(canvas, look, face, prints, tips)


def draw_flight(flight: Flight, look: Look) -> Canvas:
    """The altimeters are numbered from 1, and placed by their numbers, with the tips of their long hands."""
    names = [str(number + 1) for number in range(len(flight.altimeters))]
    canvas, faces = grid_board(look, flight.slant, names, _RADIUS)
    for name, altimeter, face in zip(names, flight.altimeters, faces, strict=True):
        canvas.place(name, face.box(1))
        _paint_altimeter(canvas, look, face, altimeter, flight.numbered_every)
        canvas.place(tip_of(name), face.at(polar(MIDDLE, _LONG_REACH, altimeter.bearing(LONG))), size=20)
    return canvas
