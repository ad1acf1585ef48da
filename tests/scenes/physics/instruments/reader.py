"""Reads each instrument as a person would: by its numerals, and by counting ticks."""

import math

import numpy as np
import pytest
from scenes.ocr import CAPITALS, DIGITS
from scenes.read_back import middles, runs, within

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


def read_multimeter(picture):
    """The setting, and of the scale that it names: the numerals, the divisions between them, and the needle's tick."""
    (x, y), knob, label = (picture.places[name] for name in ("pivot", "knob", "range"))
    angles = np.radians(np.arange(-140, 140, 0.05))

    def inked(reach):
        xs = np.clip(x + reach * np.sin(angles), 0, picture.box.x1 - 1).astype(int)
        ys = np.clip(y - reach * np.cos(angles), 0, picture.box.y1 - 1).astype(int)
        return np.abs(picture.pixels[ys, xs] - picture.theme.panel).max(axis=1) >= 50

    arrow = np.argwhere(picture.painted(picture.theme.accent, Box.at(knob, 100)))[:, ::-1] - 50
    pointed = polar(knob, 108, bearing((0, 0), arrow.mean(axis=0)))
    assert label.inset(-14).holds(Box.at(pointed, 0)), "the switch points elsewhere"
    setting = picture.characters(label.inset(-3, 0), DIGITS + ".ACDVmΩ×")
    outer = round(math.dist((x, y), picture.places["needle_tip"])) - 22
    upper_left = (angles > -1) & (angles < 0)
    radii = [radius for radius in range(outer, outer - 200, -84) if inked(radius)[upper_left].mean() > 0.9][::-1]
    radius = radii[{"D": 0, "A": 1, "Ω": 2}[setting[0]]]
    start, end = max(runs(inked(radius)), key=lambda run: run[1] - run[0])
    start += 120 * (setting[0] == "Ω")  # past the sign for infinity

    def marks(out):
        found = middles(inked(radius + out))
        return found[(found > start - 2) & (found < end + 2)][:: -1 if setting[0] == "Ω" else 1]

    ticks, (needle,) = marks(8), marks(-4)
    pixel = 1 / (math.radians(0.05) * radius)
    nearest, second = np.sort(abs(ticks - needle))[:2] / pixel
    assert nearest < 1.5, "between ticks"
    assert second > 5.5
    numbered = [mark for mark in marks(23) if abs(mark - needle) > 3 * pixel]
    numerals = []
    for degrees in (math.degrees(angles[int(mark)]) for mark in numbered):
        at = polar((x, y), radius + 44 + 10 * abs(math.sin(math.radians(degrees))), degrees)
        numerals.append(picture.number(Box.at(at, 54, 28)))
    divisions = np.diff([np.argmin(abs(ticks - mark)) for mark in numbered]).tolist()
    return setting, numerals, divisions, int(np.argmin(abs(ticks - needle)))


def published_multimeter(trace):
    dial = trace["multimeter"]
    name, unit, number = dial["settings"][dial["chosen"]].values()
    (scale,) = [scale for scale in dial["scales"] if scale["name"] == name]
    setting = f"Ω×{number:g}" if name == "Ω" else f"{name}{number:g}{unit}"
    return setting, list(scale["numerals"]), list(scale["divisions"]), trace["needle_tick"]


def read_cylinders(picture):
    """For each letter: the top numeral, the number of ticks, and the tick that the meniscus bottoms out on."""
    cylinders, ink = {}, picture.painted(picture.theme.ink)
    side = 1 if picture.look["make"] == "industrial" else -1
    for x, level in (map(int, at) for at in picture.placed()):
        # Text never fills a whole stretch of the row that the shortest tick spans.
        ticks = middles(ink[:, x : x + 17 * side : side].all(axis=1))[::-1]
        assert min(-np.diff(ticks)) >= 6
        below = picture.pixels[level - 8 :, x - 4 * side]
        surface = level - 8 + np.argmax(np.abs(below - picture.theme.panel).max(axis=1) >= 12)
        (filled,) = np.flatnonzero(abs(ticks - surface) <= 2) + 1
        wall = x + side * np.argmin(ink[int(ticks[-1]), x::side])
        capacity = picture.number(Box.at((wall + side * 33, ticks[-1]), 52, 22))
        letter = picture.characters(Box.at((x, 2 * ticks[0] - ticks[1] + 21), 40, 28), CAPITALS)
        cylinders[letter] = capacity, len(ticks), filled
    return cylinders


def published_cylinders(trace):
    return {one["label"]: (one["capacity_ml"], one["divisions"], one["filled"]) for one in trace["cylinders"]}


def read_caliper(picture):
    """The reading in hundredths of a millimetre, under each view's heading."""
    readings = {}
    notes = {
        f"main scale in {unit}{fineness}": millimetres
        for unit, millimetres in (("mm", 1), ("cm", 10))
        for fineness in ("", ", vernier 0.05 mm", ", vernier 0.02 mm")
    }
    for zero, edge in (map(int, at) for name, at in picture.places.items() if name.endswith("zero")):
        ink = picture.painted(picture.colour_at((zero, edge + 12)))
        heading, note = picture.text_boxes(Box(0, edge - 126, picture.box.x1, edge - 94), gap=18)
        rows = (edge, edge + 196) if picture.box.x1 > 1120 else (edge,)
        mains, verniers = ([tick_marks(ink, row, down) for row in rows] for down in (-12, 12))
        misses = np.concatenate(
            [abs(ours[:, None] - main).min(axis=1) for ours, main in zip(verniers, mains, strict=True)]
        )
        assert sorted(misses)[0] == 0
        assert sorted(misses)[1] >= 4
        main, division = mains[0], 100 if len(mains[0]) == len(tick_marks(ink, edge, -26)) else 50
        numbered = next(x for x in tick_marks(ink, edge, -42) if heading.x0 + 12 < x)
        numeral = 100 * notes[picture.word(note, notes)] * picture.number(Box.at((numbered, edge - 65), 56, 28))
        passed = (verniers[0][0] - numbered) // (main[1] - main[0])
        name = picture.word(heading, ["Jaws closed", "Measuring"])
        readings[name] = round(numeral + division * (passed + np.argmin(misses) / (len(misses) - 1)))
    return readings


def tick_marks(ink, edge, down):
    """Where ticks cross a line so far below the edge between the two scales. A view's frame is wider than a tick."""
    found = runs(ink[edge + down])
    return found[found[:, 1] - found[:, 0] == 2].mean(axis=1)


def published_caliper(trace):
    views = {"Measuring": "shown"} | ({} if trace["closed_tenths"] is None else {"Jaws closed": "closed"})
    return {name: 10 * trace[f"{view}_tenths"] + trace[f"{view}_hundredths"] for name, view in views.items()}


READERS = {
    "meter_reading": (read_meter, published_meter),
    "poured_volume": (read_cylinders, published_cylinders),
    "caliper_reading": (read_caliper, published_caliper),
}
