"""Reads a real clock from its pixels, once they are pulled back onto a flat, upright dial.

The pulling back uses the scene's own camera. That cannot hide a fault: the flat dial must still show 60 ticks and the
right numerals, and no smooth map changes how many ticks lie between a numeral and a hand.
"""

import math

import numpy as np
from scenes.ocr import likest
from scenes.symbolic.clock.reader import ANGLES, NUMERALS, middle, off, time_of
from scipy import ndimage

from trace_tasks_generators.symbolic.clock.camera import Camera
from trace_tasks_generators.symbolic.clock.dials import View
from trace_tasks_generators.symbolic.clock.makes import MINUTE_REACH

ROMAN = ["I", "II", "III", "IIII", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"]
ARABIC_SQUEEZE, ROMAN_SQUEEZE = 0.85, 0.65
INKED = 0.2  # a shadow is fainter
FAINT_PRINT = 0.65  # rings and sub-dials are fainter


class FlatDial:
    """The ink at any point of a dial, from 0 to 1. `hub` and `tip` are the ends of its minute hand."""

    def __init__(self, image, view, hub, tip, minute):
        self.view = View(**{**view, "numerals": tuple(view.get("numerals", range(1, 13)))})
        unit = Camera(self.view)
        scale = math.dist(hub, tip) / math.dist(unit.at(0, 0), unit.at(MINUTE_REACH, 6 * minute))
        self.camera = Camera(self.view, tuple(np.subtract(hub, scale * np.array(unit.at(0, 0)))), scale)
        self.box = [round(edge) for edge in (*np.subtract(hub, 1.4 * scale), *np.add(hub, 1.4 * scale))]
        self.grey = np.asarray(image.crop(self.box).convert("L"), float)
        self.face = np.median(self._grey(*self._circles(0.6, 0.82)))
        self.full = np.abs(self._grey(*self._circles(0.03, 0.1)) - self.face).max()

    def _grey(self, x, y):
        across, down = self.camera.project(x, y)
        return ndimage.map_coordinates(self.grey, (down - self.box[1] - 0.5, across - self.box[0] - 0.5), order=1)

    def _circles(self, inner, outer):
        radii, turns = np.linspace(inner, outer, 24)[:, None], np.radians(ANGLES)
        return radii * np.sin(turns), -radii * np.cos(turns)

    def ink(self, x, y):
        return np.abs(self._grey(x, y) - self.face) / self.full

    def band(self, inner, outer):
        return self.ink(*self._circles(inner, outer))


def ticks_on(dial):
    """The bearing of each tick."""
    inked = np.roll(dial.band(0.915, 0.94).mean(axis=0) > INKED, 6)
    labels, count = ndimage.label(inked)
    return [at / 2 - 3 for (at,) in ndimage.center_of_mass(inked, labels, range(1, count + 1))]


def numeral_at(dial, hour, font):
    """The hours that the numeral at an hour's place is most like, in Arabic and in Roman."""
    turn, (down, across) = np.radians(30 * hour), np.mgrid[-0.2:0.2:0.008, -0.3:0.3:0.008]
    sine, cosine = np.sin(turn), np.cos(turn)

    def patch(x, y):
        x, y = x + 0.68 * sine, y - 0.68 * cosine
        reach, bearing = np.hypot(x, y), np.degrees(np.arctan2(x, -y))
        near = off(bearing, 30 * hour) < (14 if len(dial.view.numerals) == 12 else 22)
        ink = dial.ink(x, y)
        beside_ornaments = (reach > 0.56) | ((reach > 0.45) & (ink > FAINT_PRINT))
        return np.clip(ink - INKED, 0, 1) * (near & beside_ornaments & (reach < 0.815))

    arabic = likest(patch(across * ARABIC_SQUEEZE, down), font, NUMERALS, limit=1)
    narrow = across * ROMAN_SQUEEZE
    roman = likest(patch(narrow * cosine - down * sine, narrow * sine + down * cosine), "slab", ROMAN, limit=1)
    return int(arabic), ROMAN.index(roman) + 1


def _peak(ink, reach):
    """The middle of the strongest hand, which lies within `reach` degrees either side."""
    strongest = ANGLES[ndimage.uniform_filter1d(ink, 2 * reach + 1, mode="wrap").argmax()]
    return middle(np.clip(ink - ink.max() / 2, 0, 1) * (off(ANGLES, strongest) <= reach))


def hands_on(dial):
    """The bearings of the hour hand, the minute hand and any thin one."""
    # Only a hand inks nearly all of its bearing, and only the minute hand is both long and in the main ink.
    long = np.sort(dial.band(0.3, 0.8), axis=0)[8] * (dial.band(0.815, 0.835).mean(axis=0) > INKED / 2)
    minute = _peak(np.sort(dial.band(0.4, 0.8), axis=0)[6] * (long > 0), 3)
    inner = np.sort(dial.band(0.24, 0.48), axis=0)[8]
    hour = _peak(inner * (off(ANGLES, minute) > 11), 12)
    thin = long * (off(ANGLES, hour) > 12) * (off(ANGLES, minute) > 12)
    return hour, minute, _peak(thin, 2) if thin.max() > INKED else None


def read_real(image, view, hub, tip, minute, font):
    """The time, and the tick of any thin hand. The ticks and two numerals that no hand crosses are checked too."""
    dial = FlatDial(image, view, hub, tip, minute)
    hour, minute, thin = hands_on(dial)
    ticks = ticks_on(dial)
    assert len(ticks) == 60 and off(np.array(ticks), np.arange(60) * 6).max() < 1.5
    angles = np.array([hour, minute] if thin is None else [hour, minute, thin])
    uncrossed = [numeral for numeral in dial.view.numerals if off(angles, 30 * numeral).min() > 25]
    for numeral in uncrossed[-2:]:
        assert numeral in numeral_at(dial, numeral, font)
    time = time_of(hour, minute)
    assert off(hour, time / 2) < 5, "the hour hand moves with the minutes"
    return time, None if thin is None else round(thin / 6) % 60
