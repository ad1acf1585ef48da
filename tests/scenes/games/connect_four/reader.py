"""Reads a four-in-a-row board by its discs' colours, patterns or dots; and the queue of drops, through any chutes."""

import numpy as np
from scenes.games.rim import RIM, named_cells
from scenes.ocr import CAPITALS
from scenes.read_back import distances, middles
from scipy import ndimage

from trace_tasks_core.draw import Box
from trace_tasks_generators.games.connect_four.chutes import FAN, INLETS, LAYER


def read(picture):
    cells = named_cells(picture)
    dots = {name: dots_on(picture, cell) for name, cell in cells.items()}
    if any(dots.values()):
        return {name: "YR"[count % 2] if count else "" for name, count in dots.items()}, []
    discs = {name: by_pattern(picture, cell) for name, cell in cells.items()}
    assert picture.theme.textbook or discs == {name: by_colour(picture, cell) for name, cell in cells.items()}
    return discs, drops(picture)


def dots_on(picture, cell):
    black = (picture.crop(cell).max(axis=2) < 10) & (distances(cell, cell.center) < 0.355 * cell.width)
    return ndimage.label(black, np.ones((3, 3)))[1]


def by_colour(picture, cell):
    red, green, blue = picture.colour_at(cell.point(0.5, 0.76))
    return "" if red < 200 or blue > 80 else "Y" if green > 150 else "R"


def by_pattern(picture, cell):
    """A star is lighter than its disc, and a ring's middle is the same as its disc."""
    grey = np.asarray(picture.image.crop(cell.inset(cell.width * 0.28)).convert("L")).astype(int)
    return "" if np.ptp(grey) == 0 else "R" if grey[len(grey) // 2, len(grey) // 2] - grey[0, 0] > 100 else "Y"


def drops(picture):
    """The columns that the red and yellow discs above the board go to, from the left."""
    above = picture.crop(picture.box._replace(y1=picture.placed()[0].y0 - RIM))
    coloured = (above[..., 0] > 200) & (above[..., 2] < 80)
    patches = ndimage.find_objects(ndimage.label(coloured)[0])
    discs = [Box(xs.start, ys.start, xs.stop, ys.stop) for ys, xs in patches if ys.stop - ys.start > 40]
    labels = [picture.characters_on_disc(disc.center, 17, CAPITALS) for disc in sorted(discs)]
    if not discs or (outlets := chute_outlets(picture, discs[0].y1)) is None:
        return labels
    return [outlets[int(picture.characters_on_disc(disc.center, 17)) - 1] for disc in sorted(discs)]


def chute_outlets(picture, queue_foot):
    """The column of each inlet from the left, found by climbing the braid. None if there is no room for one."""
    cells, ink = picture.placed(), picture.strength > 0.4
    columns = list(CAPITALS[: len({cell.x0 for cell in cells})])
    lowest = round(cells[0].y0 - RIM - FAN)
    layers = range(lowest, queue_foot + INLETS + 40, -LAYER)
    for foot in layers:
        lanes = (middles(ink[foot]) + middles(ink[foot - LAYER])) / 2
        for lane, between in enumerate((lanes[:-1] + lanes[1:]) / 2):
            if ink[foot - LAYER // 2, round(between) - 2 : round(between) + 2].any():
                columns[lane], columns[lane + 1] = columns[lane + 1], columns[lane]
    return columns if layers else None


def published(trace):
    discs = {
        f"{letter}{row + 1}": stack[row : row + 1]
        for letter, stack in zip(CAPITALS, trace["stacks"], strict=False)
        for row in range(trace["rows"])
    }
    return discs, trace["drops"]
