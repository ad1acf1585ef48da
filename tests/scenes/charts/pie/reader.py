"""Reads a pie: clockwise, each slice's name, its size as measured along the rim, and what is printed for it."""

import math
from collections import Counter

import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import runs, within
from scipy import ndimage

from trace_tasks_core.draw import Box, bearing

SAMPLES = 1000
INSIDE_TICKS = 0.9
DEPTH = 20


def read(picture):
    disc = picture.places["disc"]
    rim = [colour_towards(picture, degrees) for degrees in np.arange(0, 360, 360 / SAMPLES).tolist()]
    named = {slice_colour(picture, box): picture.word(box.inset(-2)) for box in picture.placed("name_")}
    seam = sum(colour not in named for colour in rim) / len(named)
    printed = {
        colour_towards(picture, bearing(disc.center, box.center)): picture.characters(box.inset(-2), DIGITS + "%?")
        for box in picture.placed("share_")
    }
    slices = [
        (named[colour], round(100 * (rim.count(colour) + seam) / SAMPLES), printed.get(colour))
        for colour in dict.fromkeys(rim)
        if colour in named
    ]
    return from_first_name(slices), given_amount(picture)


def read_ticks(picture):
    """The same for a ticked pie, whose sizes are the numbers of gaps between the ticks."""
    disc, turns = picture.places["disc"], np.linspace(0, 2 * np.pi, 6 * SAMPLES, endpoint=False)

    def ring(reach):
        xs = disc.center[0] + reach * disc.width / 2 * np.sin(turns) - 0.5
        ys = disc.center[1] - reach * disc.height / 2 * np.cos(turns) - 0.5
        planes = picture.pixels.transpose(2, 0, 1).astype(float)
        return np.stack([ndimage.map_coordinates(plane, [ys, xs], order=1) for plane in planes], axis=1)

    named = {slice_colour(picture, box, 24): picture.word(box.inset(-2)) for box in picture.placed("name_")}
    fills = ring(INSIDE_TICKS)
    names = [named.get(tuple(colour)) for colour in fills.round().astype(int).tolist()]
    clear = (np.abs(ring(0.98) - fills).max(axis=1) < 30) & np.array(list(map(bool, names)))
    first = int(np.argmin(clear))
    gaps = [(start, end) for start, end in runs(np.roll(clear, -first)) + first if end - start > 4]
    steps = Counter(names[(start + end) // 2 % len(names)] for start, end in gaps)
    return from_first_name([(name, count, None) for name, count in steps.items()]), given_amount(picture)


def given_amount(picture):
    if "given" not in picture.places:
        return None
    last = picture.text_boxes(picture.places["given"].inset(-3), gap=24)[-1]
    return int(picture.characters(last, DIGITS + ":").rpartition(":")[2])


def colour_towards(picture, degrees, inset=6):
    disc = picture.places["disc"]
    (x, y), reach, angle = disc.center, (1 - inset / disc.width * 2) / 2, math.radians(degrees)
    return picture.colour_at((x + reach * disc.width * math.sin(angle), y - reach * disc.height * math.cos(angle)))


def slice_colour(picture, name, inset=6):
    """The colour of the swatch beside a name, or of the slice that its leader line comes from."""
    if picture.look["naming"] == "legend":
        return picture.colour_at((name.x0 - 39, name.center[1]))
    disc = picture.places["disc"]
    around = name.inset(-70, -70).snapped()
    tilt = disc.height / disc.width
    ys, xs = np.mgrid[around.y0 : around.y1, around.x0 : around.x1] + 0.5
    across, down = xs - disc.center[0], ys - disc.center[1]
    down = (down - np.clip(down, 0, DEPTH * (tilt < 0.99))) / tilt
    beyond_rim = np.hypot(across, down) - disc.width / 2
    inked = np.abs(picture.crop(around) - picture.theme.panel).sum(axis=2) > 150
    lines, _ = ndimage.label(inked & (beyond_rim > 4), np.ones((3, 3)))
    end = name.x0 - 9 if name.center[0] > disc.center[0] else name.x1 + 9
    leader = lines == within(lines, Box.at((end - around.x0, name.center[1] - around.y0), 4)).max()
    y, x = np.unravel_index(np.where(leader, beyond_rim, np.inf).argmin(), leader.shape)
    return colour_towards(picture, bearing((0, 0), (across[y, x], down[y, x])), inset)


def from_first_name(slices):
    first = slices.index(min(slices))
    return slices[first:] + slices[:first]


def published(trace):
    printed = ["?" if at == trace["missing"] else f"{share}%" for at, share in enumerate(trace["shares"])]
    shown = [None] * len(printed) if trace["rank"] or trace["rim"] else printed
    slices = list(zip(trace["names"], trace["shares"], shown, strict=True))
    return from_first_name(slices), trace["given"] and trace["given"]["amount"]
