"""Reads dice by counting pips, and spinners by their numbers, colours and pegs."""

import math

import numpy as np
from scenes.ocr import CAPITALS
from scipy import ndimage

from trace_tasks_core.draw import NAMED, WHITE, bearing
from trace_tasks_generators.symbolic.dice_and_spinners.dice import DIE_COLOURS
from trace_tasks_generators.symbolic.dice_and_spinners.spinners import MARKS

LEAST_DIE = 900  # pixels
TURN = np.linspace(0, 2 * np.pi, 1440, endpoint=False)


def dice_in(picture, box):
    """The colour and pips of each die in a box: a patch of a die's colour, and the holes in it."""
    found = []
    for name, colour in DIE_COLOURS.items():
        painted = picture.painted(colour, box)
        if painted.sum() < LEAST_DIE:
            continue
        patches, _ = ndimage.label(painted)
        for patch, where in enumerate(ndimage.find_objects(patches), 1):
            if (body := patches[where] == patch).sum() > LEAST_DIE:
                holes = ndimage.minimum_filter(ndimage.binary_fill_holes(body) & ~body, 3)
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


def spinner(picture, name, badge_reach):
    """Clockwise, each sector's number, the steps between pegs that it spans, and its colour.

    The numbers stand at `badge_reach` of the radius.
    """
    spots = np.array([picture.places[f"{name}_{at}"] for at in range(len(picture.placed(f"{name}_")))])
    *center, _ = np.linalg.lstsq(np.c_[2 * spots, np.ones(len(spots))], (spots**2).sum(1), rcond=None)[0]
    radius = math.dist(center, spots[0]) / badge_reach

    def ring(reach):
        return picture.pixels[
            (center[1] - reach * np.cos(TURN)).astype(int), (center[0] + reach * np.sin(TURN)).astype(int)
        ]

    white = (ring(radius + 8) == WHITE).all(axis=1)
    pegs = (white & ~np.roll(white, 1)).sum()
    rim, sectors = ring(radius - 4), []
    for spot in spots:
        onward = np.roll(rim, -round(bearing(center, spot) / 360 * len(TURN)), axis=0)
        same = (onward == onward[0]).all(axis=1)
        steps = round((same.argmin() + same[::-1].argmin()) / len(TURN) * pegs)
        colour = min(MARKS, key=lambda name, seen=onward[0]: np.abs(seen - NAMED[name]).sum())
        badge = min(34, radius * min(0.17, 1.7 / pegs))
        sectors.append({"number": int(picture.characters_on_disc(spot, badge - 3)), "steps": steps, "colour": colour})
    return sectors


def read_two_spinners(picture):
    return [[(one["number"], one["steps"]) for one in spinner(picture, name, 0.68)] for name in ("left", "right")]


READERS = {
    "filtered_pip_total": (read_dice, lambda trace: [[die] for die in trace["dice"]]),
    "extreme_tray": (read_trays, lambda trace: dict(zip(CAPITALS, map(sorted, trace["trays"]), strict=False))),
    "spinner_probability": (lambda picture: spinner(picture, "sector", 0.79), lambda trace: trace["sectors"]),
    "joint_probability": (
        read_two_spinners,
        lambda trace: [[(number, 1) for number in trace[name]] for name in ("left", "right")],
    ),
}
