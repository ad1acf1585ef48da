"""A number shown as dots in no familiar pattern, so that they have to be counted."""

from ..seeding import Stream
from .canvas import Canvas
from .colours import Colour
from .geometry import Point, rotated, sin

_SPOTS = [(q + r / 2, r * sin(60)) for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2]


def draw_dots(
    canvas: Canvas, rng: Stream, count: int, center: Point, colour: Colour, *, pitch: float, radius: float
) -> None:
    """Up to 19 dots, whose middles lie at least a pitch apart and within two pitches of the centre."""
    for spot in rotated(rng.sample(_SPOTS, count), rng.below(60), center, pitch):
        canvas.disc(spot, radius, colour, needed=True)
