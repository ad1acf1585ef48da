"""Reads a maze: the open sides of each cell, its bridges, and the letters and the star in cells and at exits."""

import numpy as np
from scenes.ocr import CAPITALS

from trace_tasks_core.draw import along, bearing, contrast, distance, polar

BRIDGE_BIT = 16


def read(picture):
    centers = [picture.places[f"cell_{cell}"] for cell in range(len(picture.places))]
    columns = next(cell for cell in range(1, len(centers)) if centers[cell][0] < centers[cell - 1][0])
    pitch = centers[1][0] - centers[0][0]
    grid = np.reshape(centers, (-1, columns, 2))
    framed = np.pad(grid, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd").tolist()
    openings, signs = [], {}
    for cell, center in enumerate(centers):
        y, x = divmod(cell, columns)
        around = [framed[y][x + 1], framed[y + 1][x + 2], framed[y + 2][x + 1], framed[y + 1][x]]
        outer = [y == 0, x == columns - 1, y == len(grid) - 1, x == 0]
        open_sides = [side for side in range(4) if is_open(picture, center, around, side, outer[side])]
        sign = token(picture, center, pitch)
        bridge = len(open_sides) == 4 and not sign and has_rails(picture, center, around)
        openings.append(sum(2**side for side in open_sides) + BRIDGE_BIT * bridge)
        if sign:
            signs[sign] = cell
        for side in open_sides:
            if outer[side] and picture.objective == "reachable_exit":
                signs[exit_letter(picture, center, around[side])] = cell, side
    return columns, openings, signs


def stands_out(picture, point):
    return contrast(picture.colour_at(point), picture.theme.panel) > 3


def is_open(picture, center, around, side, outer):
    """Looks halfway to the next cell. In the outer wall it looks a little aside, where an entrance's arrow is not."""
    aside = np.subtract(around[side - 1], center) * 0.18 if outer else (0, 0)
    shares = (0.42, 0.45, 0.5) if picture.look["walls"] in ("arcade", "garden", "ribbon") else (0.5,)
    points = [(x + aside[0], y + aside[1]) for x, y in (along(center, around[side], share) for share in shares)]
    if picture.look["walls"] == "ribbon":
        return all(picture.colour_at(point) == picture.theme.panel for point in points[1:])
    return not any(stands_out(picture, point) for point in points)


def has_rails(picture, center, around):
    railed = [any(stands_out(picture, along(center, other, k / 100)) for k in range(24, 44, 2)) for other in around]
    return (railed[0] and railed[2]) or (railed[1] and railed[3])


def token(picture, center, pitch):
    """The letter on a disc in a cell, or a star, which leaves the floor showing between its points."""

    def ringed(radius):
        return all(stands_out(picture, polar(center, radius, degrees)) for degrees in range(0, 360, 36))

    radius = min(21, 0.26 * pitch)
    if ringed(radius):
        return picture.characters_on_disc(center, radius, CAPITALS)
    return "★" if ringed(4) else ""


def exit_letter(picture, center, beyond):
    """The letter on the disc just outside a gap in the outer wall."""
    heading, gap = bearing(center, beyond), distance(center, beyond) / 2
    far = next(far for far in range(62, 30, -1) if stands_out(picture, polar(center, gap + far, heading)))
    radius = far / 2 - 4
    return picture.characters_on_disc(polar(center, gap + radius + 8, heading), radius - 3, CAPITALS)


def published(trace):
    openings, exits = list(trace["maze"]["openings"]), [(gap["cell"], gap["side"]) for gap in trace.get("exits", [])]
    entrance = [(trace["entrance"]["cell"], trace["entrance"]["side"])] if "entrance" in trace else []
    for cell, side in exits + entrance:
        openings[cell] += 2**side
    signs = dict(zip(CAPITALS, exits or trace.get("lettered", []), strict=False))
    signs |= {sign: trace[name] for sign, name in (("S", "start"), ("★", "goal")) if name in trace}
    return trace["maze"]["columns"], openings, signs
