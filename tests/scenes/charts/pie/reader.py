"""Reads a pie: clockwise, each slice's name, its size as measured along the rim, and what is printed for it."""

import math

import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import distances, within
from scipy import ndimage

from trace_tasks_core.draw import Box, bearing

SAMPLES = 1000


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


def given_amount(picture):
    if "given" not in picture.places:
        return None
    last = picture.text_boxes(picture.places["given"].inset(-3), gap=24)[-1]
    return int(picture.characters(last, DIGITS + ":").rpartition(":")[2])


def colour_towards(picture, degrees):
    disc = picture.places["disc"]
    (x, y), radius, angle = disc.center, disc.width / 2 - 6, math.radians(degrees)
    return picture.colour_at((x + radius * math.sin(angle), y - radius * math.cos(angle)))


def slice_colour(picture, name):
    """The colour of the swatch beside a name, or of the slice that its leader line comes from."""
    if picture.look["naming"] == "legend":
        return picture.colour_at((name.x0 - 40, name.center[1]))
    disc = picture.places["disc"]
    around = name.inset(-70, -70).snapped()
    beyond_rim = distances(around, disc.center) - disc.width / 2
    inked = np.abs(picture.crop(around) - picture.theme.panel).sum(axis=2) > 150
    lines, _ = ndimage.label(inked & (beyond_rim > 3), np.ones((3, 3)))
    end = name.x0 - 9 if name.center[0] > disc.center[0] else name.x1 + 9
    leader = lines == within(lines, Box.at((end - around.x0, name.center[1] - around.y0), 4)).max()
    y, x = np.unravel_index(np.where(leader, beyond_rim, np.inf).argmin(), leader.shape)
    return colour_towards(picture, bearing(disc.center, (around.x0 + x, around.y0 + y)))


def from_first_name(slices):
    first = slices.index(min(slices))
    return slices[first:] + slices[:first]


def published(trace):
    printed = ["?" if at == trace["missing"] else f"{share}%" for at, share in enumerate(trace["shares"])]
    shown = [None] * len(printed) if trace["rank"] else printed
    slices = list(zip(trace["names"], trace["shares"], shown, strict=True))
    return from_first_name(slices), trace["given"] and trace["given"]["amount"]
