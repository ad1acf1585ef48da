"""Reads dice by counting pips, and spinners by their numbers, colours and pegs."""

import math
from itertools import repeat

import numpy as np
from scenes.ocr import CAPITALS
from scenes.read_back import distances
from scipy import ndimage

from trace_tasks_core.draw import NAMED, WHITE, Box, bearing, mix
from trace_tasks_generators.symbolic.dice_and_spinners.dice import DIE_COLOURS
from trace_tasks_generators.symbolic.dice_and_spinners.scene import FINISHES
from trace_tasks_generators.symbolic.dice_and_spinners.spinners import MARKS

LEAST_DIE = 350  # pixels
TURN = np.linspace(0, 2 * np.pi, 2880, endpoint=False)


def is_face(patch):
    """A pip has no hole, and an outline is nearly all hole."""
    area = patch.sum()
    return area > LEAST_DIE and area < ndimage.binary_fill_holes(patch).sum() < 2 * area


def dice_in(picture, box):
    """The colour and pips of each die in a box: a patch of a die's colour, and the holes in it.

    A cube's sides are shaded, so only its top has that colour.
    """
    found = []
    for name, colour in DIE_COLOURS.items():
        patches, _ = ndimage.label(picture.painted(colour, box))
        for patch, where in enumerate(ndimage.find_objects(patches), 1):
            if is_face(body := patches[where] == patch):
                holes = ndimage.minimum_filter(ndimage.binary_fill_holes(body) & ~body, 2)
                found.append({"colour": name, "pips": ndimage.label(holes)[1]})
    return found


def read_dice(picture):
    return [dice_in(picture, picture.places[f"die_{at}"]) for at in range(len(picture.placed("die_")))]


def read_trays(picture):
    return {
        picture.characters_on_disc((card.x0 + 28, card.y0 + 26), 14, CAPITALS): sorted(
            die["pips"] for die in dice_in(picture, card)
        )
        for card in picture.placed("option_")
    }


def dots_on(picture, spot):
    """How many dots lie on the disc around a number's place. A numeral is too tall to be one."""
    box = Box.at(spot, 48)
    dark = (picture.crop(box).max(axis=2) < 100) & (distances(box, spot) < 23)
    blots = ndimage.find_objects(ndimage.label(dark)[0])
    return len(blots) if all(rows.stop - rows.start < 8 for rows, _ in blots) else 0


def spinner(picture, name, badge_reach):
    """Clockwise, each sector's number, the steps between pegs that it spans, and its colour.

    Numerals stand at `badge_reach` of the radius.
    """
    spots = np.array([picture.places[f"{name}_{at}"] for at in range(len(picture.placed(f"{name}_")))])
    *center, _ = np.linalg.lstsq(np.c_[2 * spots, np.ones(len(spots))], (spots**2).sum(1), rcond=None)[0]
    radius = round(math.dist(center, spots[0]) / (0.79 if dots_on(picture, spots[0]) else badge_reach) / 24) * 24

    def ring(reach):
        return picture.pixels[
            (center[1] - reach * np.cos(TURN)).astype(int), (center[0] + reach * np.sin(TURN)).astype(int)
        ]

    finish = FINISHES[picture.look["finish"]]
    on_peg = np.abs(ring(radius + 8) - finish.pegs).sum(axis=1) < np.abs(ring(radius + 8) - finish.rim).sum(axis=1)
    pegs = (on_peg & ~np.roll(on_peg, 1)).sum()
    fills = {name: mix(NAMED[name], WHITE, finish.paleness) for name in MARKS}
    rim, sectors = ring(radius - 4), []
    for spot in spots:
        onward = np.roll(rim, -round(bearing(center, spot) / 360 * len(TURN)), axis=0)
        same = (onward == onward[0]).all(axis=1)
        spoke = 5 / (2 * np.pi * radius)
        steps = round(((same.argmin() + same[::-1].argmin()) / len(TURN) + spoke) * pegs)
        colour = next(name for name, fill in fills.items() if (onward[0] == fill).all())
        sectors.append({"steps": steps, "colour": colour})
    badge = min(34, radius * min(0.17, 1.7 * min(sector["steps"] for sector in sectors) / pegs))
    for sector, spot in zip(sectors, spots, strict=True):
        sector["number"] = dots_on(picture, spot) or int(picture.characters_on_disc(spot, badge - 3))
    return sectors


def read_two_spinners(picture):
    return [[(one["number"], one["steps"]) for one in spinner(picture, name, 0.68)] for name in ("left", "right")]


def two_spinners(trace):
    return [list(zip(trace[side], trace[f"{side}_steps"] or repeat(1), strict=False)) for side in ("left", "right")]


READERS = {
    "top_face": (read_dice, lambda trace: [[die] for die in trace["dice"]]),
    "filtered_pip_total": (read_dice, lambda trace: [[die] for die in trace["dice"]]),
    "extreme_tray": (read_trays, lambda trace: dict(zip(CAPITALS, map(sorted, trace["trays"]), strict=False))),
    "spinner_probability": (lambda picture: spinner(picture, "sector", 0.79), lambda trace: trace["sectors"]),
    "joint_probability": (read_two_spinners, two_spinners),
}
