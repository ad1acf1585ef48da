"""Reads dials as a person would: finds the ticks, reads the numerals, and counts round to the needle."""

import numpy as np
from PIL import Image
from scenes import ocr
from scenes.read_back import middles
from scipy import ndimage

from trace_tasks_generators.physics.dial_panel.finishes import FACES

BEARINGS = np.arange(0, 360, 0.1)
# For each ring: its colour, radii that cross its ticks, and the radii that hold its numerals.
RINGS = {
    "only": ("ink", (0.905,), (0.4, 0.77)),
    "outer": ("ink", (0.675, 0.708), (0.765, 0.995)),
    "inner": ("red", (0.625,), (0.2, 0.555)),
}


class Dial:
    """One face, with the slant undone. The plate's screws show the slant."""

    def __init__(self, picture, name):
        self.picture, self.paint, box = picture, FACES[picture.look["face"]], picture.places[name]
        corner, below, beside = (np.array(picture.places[f"screw_{number}"]) for number in (1, 2, 3))
        ways = np.array([beside - corner, below - corner]).T
        self.axes = ways * np.sqrt(np.linalg.solve(ways**2, [box.width**2 / 4, box.height**2 / 4]))
        self.hub, self.pixels = np.array(box.center), round(max(box.width, box.height) / 2)

    def share(self, colour, xs, ys):
        """How much of a colour there is at these places on the face, from 0 to 1."""
        columns, rows = np.tensordot(self.axes, [xs, ys], 1) + self.hub.reshape(2, *[1] * np.ndim(xs))
        seen = self.picture.pixels[rows.astype(int), columns.astype(int)] - np.array(self.paint.ground, np.float32)
        wanted = np.subtract(getattr(self.paint, colour), self.paint.ground, dtype=np.float32)
        share = seen @ wanted / (wanted @ wanted)
        return np.where(np.abs(seen - share[..., None] * wanted).max(axis=-1) < 24, share.clip(0, 1), 0)

    def around(self, colour, radius):
        return self.share(colour, radius * np.sin(np.radians(BEARINGS)), -radius * np.cos(np.radians(BEARINGS)))

    def marks(self, colour, *radii, least=0.45):
        """The bearings at which a colour crosses all these circles."""
        inked = np.min([self.around(colour, radius) for radius in radii], axis=0) > least
        inked = ndimage.maximum_filter1d(inked, max(1, 900 // self.pixels), mode="wrap")
        start = int(inked.argmin())
        return np.sort((middles(np.roll(inked, -start)) + start - 0.5) / 10 % 360)

    def hand(self, colour, inner, outer):
        """The bearing along which there is most of a colour."""
        ink = sum(self.around(colour, radius) ** 2 for radius in np.linspace(inner, outer, 12))
        return BEARINGS[ndimage.gaussian_filter1d(ink, 12, mode="wrap").argmax()]

    def numerals(self, colour, inner, outer):
        """Each number that is printed between two radii, with its bearing."""
        side = min(2 * self.pixels, 420)
        ys, xs = (np.indices((side, side)) + 0.5) * 2 / side - 1
        ink, radii = self.share(colour, xs, ys), np.hypot(xs, ys)
        parts, _ = ndimage.label((ink > 0.4) & (radii < 1), np.ones((3, 3)))
        glyphs = (parts > 0) & ~np.isin(parts, parts[(radii < inner) | (radii > outer)])
        page = Image.fromarray((255 * ink * ndimage.maximum_filter(glyphs, 3)).astype(np.uint8)).convert("RGB")
        found = {}
        for rows, columns in ndimage.find_objects(ndimage.label(ndimage.maximum_filter(glyphs, (5, side // 30)))[0]):
            text = ocr.read_characters(
                page, (columns.start - 4, rows.start - 4, columns.stop + 4, rows.stop + 4), self.picture.font
            )
            if text.isdigit():
                found[int(text)] = np.degrees(np.arctan2(xs[rows, columns].mean(), -ys[rows, columns].mean())) % 360
        return found


def apart(first, second):
    return np.abs((first - second + 180) % 360 - 180)


def counted_to(bearing, ticks):
    """How many divisions lie clockwise from the first tick to a bearing."""
    turns = (np.asarray(ticks) - ticks[0]) % 360
    return float(np.interp((bearing - ticks[0]) % 360, [*turns, 360], range(len(ticks) + 1)))


def read_gauge(picture, label, ring, banded=False):
    """A division's worth, and then, as multiples of that, the values at the needle and at a green band's ends."""
    dial, (colour, radii, printed) = Dial(picture, label), RINGS[ring]
    needle = dial.hand("needle", 0.35, 0.66 if ring != "only" else 0.8)
    ticks = dial.marks(colour, *((0.825,) if banded else radii))
    ticks = ticks[np.diff(ticks, prepend=-1) > 0.7]  # a needle may split one in two
    if len(ticks) % 5 != 1:  # the needle hides one
        ticks = np.sort([*ticks, needle])
    ticks = np.roll(ticks, -int((np.diff(ticks, append=ticks[0]) % 360).argmax()) - 1)
    numerals = dial.numerals(colour, *((0.3, 0.73) if banded else printed))
    first, last = (min(numerals, key=lambda number: apart(numerals[number], end)) for end in ticks[[0, -1]])
    step = (last - first) / (len(ticks) - 1)
    bearings = [needle]
    if banded:
        green = dial.around("green", 0.91) > 0.5
        bearings += list(BEARINGS[green != np.roll(green, 1)])
    at_needle, *ends = ((first + step * counted_to(bearing, ticks)) / abs(step) for bearing in bearings)
    return [abs(step), at_needle, *sorted(ends)[:1], *sorted(ends)[-1:]]


def read_pointer(picture, name):
    """A meter's pointer, from 0 up to 10."""
    dial = Dial(picture, name)
    ticks, numerals = dial.marks("ink", 0.635), dial.numerals("ink", 0.7, 0.97)
    assert len(ticks) in (10, 20)
    a_digit = len(ticks) // 10
    places = {digit: apart(ticks, bearing).argmin() / a_digit for digit, bearing in numerals.items()}
    ways = [way for way in (1, -1) if len({(digit - way * place) % 10 for digit, place in places.items()}) == 1]
    (way,), (digit, place) = ways, next(iter(places.items()))
    return (digit + way * (counted_to(dial.hand("needle", 0.25, 0.55), ticks) / a_digit - place)) % 10


def read_altimeter(picture, name):
    """The altitude in feet. Each hand settles the next slower one."""
    dial = Dial(picture, name)
    ticks, zero = dial.marks("ink", 0.915), dial.numerals("ink", 0.5, 0.76)[0]
    assert len(ticks) == 50
    majors = dial.marks("ink", 0.83, 0.93)
    ticks = np.roll(
        ticks,
        -int(apart(ticks, zero if apart(majors, zero).min() > 5 else majors[apart(majors, zero).argmin()]).argmin()),
    )
    hands = dial.hand("needle", 0.4, 0.85), dial.hand("ink", 0.25, 0.48), dial.hand("red", 0.73, 0.8)
    long, short, thin = (counted_to(bearing, ticks) / 5 for bearing in hands)
    feet = round(long * 5) % 50 * 20
    feet += round(short - feet / 1000) % 10 * 1000
    return feet + round(thin - feet / 10000) % 10 * 10000
