"""Reads a four-in-a-row board by its discs' colours and, in grey, by their patterns; and the queue of drops."""

import numpy as np
from scenes.games.rim import RIM, named_cells
from scenes.ocr import CAPITALS
from scipy import ndimage

from trace_tasks_core.draw import Box


def read(picture):
    discs = {}
    for name, cell in named_cells(picture).items():
        assert by_colour(picture, cell) == by_pattern(picture, cell)
        discs[name] = by_colour(picture, cell)
    return discs, drops(picture)


def by_colour(picture, cell):
    red, green, blue = picture.colour_at(cell.point(0.5, 0.85))
    return "" if red < 200 or blue > 80 else "Y" if green > 150 else "R"


def by_pattern(picture, cell):
    """A star is lighter than its disc, and a ring's middle is the same as its disc."""
    grey = np.asarray(picture.image.crop(cell.inset(cell.width * 0.28)).convert("L")).astype(int)
    return "" if np.ptp(grey) == 0 else "R" if grey[len(grey) // 2, len(grey) // 2] - grey[0, 0] > 100 else "Y"


def drops(picture):
    """The letters on the red and yellow discs above the board, from the left."""
    above = picture.crop(picture.box._replace(y1=picture.placed()[0].y0 - RIM))
    coloured = (above[..., 0] > 200) & (above[..., 2] < 80)
    discs = [Box(xs.start, ys.start, xs.stop, ys.stop) for ys, xs in ndimage.find_objects(ndimage.label(coloured)[0])]
    return [picture.characters(Box.at(disc.center, 30, 26), CAPITALS) for disc in sorted(discs)]


def published(trace):
    discs = {
        f"{letter}{row + 1}": stack[row : row + 1]
        for letter, stack in zip(CAPITALS, trace["stacks"], strict=False)
        for row in range(trace["rows"])
    }
    return discs, trace["drops"]
