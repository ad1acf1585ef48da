"""Reads each instrument as a person would: by its numerals, and by counting ticks."""

import math

import numpy as np
import pytest
from scenes.ocr import CAPITALS
from scenes.read_back import middles, within

from trace_tasks_core.draw import Box, bearing, polar


def read_meter(picture):
    """The numerals, how many ticks there are, which of them the needle points at, and the range that is set."""
    pivot = picture.places["pivot"]
    radius = math.dist(pivot, picture.places["needle_tip"]) - 3
    boxes = picture.text_boxes(Box(0, pivot[1] - radius - 70, picture.box.x1, pivot[1] - 20), gap=10)
    numerals = [box for box in boxes if 36 < math.dist(box.center, pivot) - radius < 62 and box.height < 24]
    values = [picture.number(box) for box in sorted(numerals)]
    return values, *needle_position(picture, pivot, radius), switched_range(picture, pivot) or values[-1]


def needle_position(picture, pivot, radius):
    (x, y), angles = pivot, np.radians(np.arange(-85, 85, 0.1))

    def inked(reach):
        xs = np.clip(x + reach * np.sin(angles), 0, picture.box.x1 - 1).astype(int)
        ys = (y - reach * np.cos(angles)).astype(int)
        return np.abs(picture.pixels[ys, xs] - picture.theme.panel).max(axis=1) >= 50

    beyond_the_arc = angles[~inked(radius)]
    angles = angles[abs(angles) < min(abs(beyond_the_arc), default=math.pi) + 0.01]
    ticks, (needle,) = (middles(inked(radius + out)) * math.radians(0.1) * radius for out in (8, -8))
    nearest, second = np.sort(abs(ticks - needle))[:2]
    assert nearest < 1.5, "between ticks"
    assert second > 6
    return len(ticks), int(np.argmin(abs(ticks - needle)))


def switched_range(picture, pivot):
    """The number that the knob's arrow points at, if there is a knob."""
    base = picture.box._replace(y0=round(pivot[1]) + 42)
    arrow = np.argwhere(within(picture.painted(picture.theme.accent), base))[:, ::-1] + (0, base.y0)
    if len(arrow) < 100:
        return None
    middle = arrow.mean(axis=0)
    tail = max(arrow, key=lambda point: math.dist(point, middle))
    target = polar(middle, 72, bearing(tail, middle))
    boxes = picture.text_boxes(Box.at(target, 110, 70), gap=8)
    return picture.number(min(boxes, key=lambda box: math.dist(box.center, target)))


def published_meter(trace):
    ticks = range(trace["first_tick"], trace["last_tick"] + 1)
    numerals = [trace["printed_range"] * tick / ticks[-1] for tick in ticks[:: trace["numbered_every"]]]
    return pytest.approx(numerals), len(ticks), ticks.index(trace["needle_tick"]), trace["full_scale"]


def read_cylinders(picture):
    """For each letter: the top numeral, the number of ticks, and the tick that the meniscus bottoms out on."""
    cylinders, ink = {}, picture.painted(picture.theme.ink)
    for x, level in (map(int, at) for at in picture.placed()):
        # Text never fills a whole stretch of the row that the shortest tick spans.
        ticks = middles(ink[:, x - 17 : x + 1].all(axis=1))[::-1]
        (pitch,) = set(-np.diff(ticks))
        assert pitch >= 10
        surface = (
            level - 8 + np.argmax(np.abs(picture.pixels[level - 8 :, x + 4] - picture.theme.panel).max(axis=1) >= 12)
        )
        (filled,) = np.flatnonzero(abs(ticks - surface) <= 2) + 1
        wall = x - np.argmin(ink[int(ticks[-1]), x::-1])
        capacity = picture.number(Box(wall - 58, ticks[-1] - 11, wall - 4, ticks[-1] + 11))
        letter = picture.characters(Box.at((x, ticks[0] + pitch + 20), 40, 28), CAPITALS)
        cylinders[letter] = capacity, len(ticks), filled
    return cylinders


def published_cylinders(trace):
    return {one["label"]: (one["capacity_ml"], one["divisions"], one["filled"]) for one in trace["cylinders"]}


def read_caliper(picture):
    """The reading in tenths of a millimetre, under each view's heading."""
    readings, ink = {}, picture.painted(picture.theme.ink)
    for edge in {int(y) for _, y in picture.placed()}:
        heading, note = picture.text_boxes(Box(0, edge - 126, picture.box.x1, edge - 94), gap=18)
        millimetres = {"main scale in mm": 1, "main scale in cm": 10}
        unit = millimetres[picture.word(note, millimetres)]
        main, vernier = (middles(ink[edge + down]) for down in (-12, 12))
        misses = abs(vernier[:, None] - main).min(axis=1)
        assert sorted(misses)[0] == 0
        assert sorted(misses)[1] >= 4
        numeral = picture.text_boxes(Box(0, edge - 80, picture.box.x1, edge - 50), gap=18)[0]
        numbered_tick = main[np.argmin(abs(main - numeral.center[0]))]
        whole = unit * picture.number(numeral) + (vernier[0] - numbered_tick) // (main[1] - main[0])
        name = picture.word(heading, ["Jaws closed", "Measuring"])
        readings[name] = round(10 * (whole + np.argmin(misses) / (len(vernier) - 1)))
    return readings


def published_caliper(trace):
    return {"Measuring": trace["shown_tenths"]} | (
        {"Jaws closed": trace["closed_tenths"]} if trace["closed_tenths"] else {}
    )


READERS = {
    "meter_reading": (read_meter, published_meter),
    "poured_volume": (read_cylinders, published_cylinders),
    "caliper_reading": (read_caliper, published_caliper),
}
