"""Reads a scatter plot by visiting every crossing of its grid: the values there, and the letter or the group."""

from itertools import product

import numpy as np
from PIL import ImageOps
from scenes.charts.axes_and_keys import legend, value_axis
from scenes.ocr import CAPITALS, DIGITS, read_characters
from scenes.read_back import middles, within
from scipy import ndimage

from trace_tasks_core.draw import Box, polar

LETTERED = ("bounded_extreme_label", "largest_residual_label", "point_value")
REACH = 8


def read(picture):
    plot, groups = picture.places["plot"], {colour: name for name, colour in legend(picture).items()}
    across, up = gridlines(picture, 0), gridlines(picture, 1)
    points = set()
    for spot in product(across, up):
        values = across[spot[0]], up[spot[1]]
        if picture.objective in LETTERED:
            if all(is_marked(picture, polar(spot, 11.5, degrees)) for degrees in range(20, 360, 45)):
                points.add((*values, picture.characters_on_disc(spot, 9.5, CAPITALS), None))
        elif all(is_marked(picture, (spot[0] + dx, spot[1] + dy)) for dx, dy in product((-2, 2), repeat=2)):
            points.add((*values, None, groups.get(picture.colour_at(spot))))
    ends = []
    for x in (plot.x0 + 2, plot.x1 - 3):
        dashes = middles(within(picture.strength, plot._replace(x0=x, x1=x + 1))[:, 0] > 0.8)
        ends += [up[min(up, key=lambda y, dash=dash: abs(y - plot.y0 - dash))] for dash in dashes]
    return points, ends


def is_marked(picture, point):
    return np.abs(np.subtract(picture.colour_at(point), picture.theme.panel)).sum() > 130


def gridlines(picture, axis):
    """The value of each gridline inside the frame, by its pixel."""
    plot, scale = picture.places["plot"], value_axis(picture, axis)
    inner = within(picture.strength, plot.inset(4))
    along_edge = inner[0] if axis == 0 else inner[:, -1]
    lines = plot[axis] + 4 + middles((along_edge > 0.18) & (along_edge < 0.5))
    count = round((plot[axis + 2] - plot[axis]) / np.median(np.diff(lines)))
    pixels = np.linspace(plot[axis], plot[axis + 2], count + 1)
    step = round(abs(scale[1]) * (pixels[1] - pixels[0]))
    return {round(pixel): step * round(scale(pixel) / step) for pixel in pixels[1:-1]}


def read_cloud(picture, rungs):
    """The same on a fine grid, where each crossing of the rungs is held against each marker."""
    plot, markers = picture.places["plot"], sample_markers(picture)
    xs, ys = (np.linspace(plot[axis], plot[axis + 2], rungs + 1).astype(int) for axis in (0, 1))
    across, up = rung_reader(picture, 0, xs), rung_reader(picture, 1, ys)
    points = set()
    for name, marker in markers.items():
        shape = ndimage.binary_fill_holes(np.abs(marker - marker[0, 0]).sum(axis=2) > 120)
        errors = sum(
            np.abs(picture.pixels[np.ix_(ys + dy - REACH, xs + dx - REACH)] - marker[dy, dx]).sum(axis=2)
            for dy, dx in np.argwhere(shape)
        )
        for row, column in np.argwhere(errors < 30 * shape.sum()):
            x, y = xs[column], ys[row]
            points.add((across(x), up(y), letter_above(picture, x, y), name))
    ends = []
    for x in (plot.x0 + 2, plot.x1 - 3):
        dashes = middles(within(picture.strength, plot._replace(x0=x, x1=x + 1))[:, 0] > 0.75)
        ends += [up(min(ys, key=lambda y, dash=dash: abs(y + 0.5 - plot.y0 - dash))) for dash in dashes]
    return points, ends


def sample_markers(picture):
    """Each group's marker from the legend or, without one, the plot's usual marker where no line is near."""

    def around(x, y):
        return picture.crop(Box(x - REACH, y - REACH, x + REACH + 1, y + REACH + 1))

    if keys := picture.placed("legend_"):
        names = [picture.word(key._replace(x0=key.x0 + 39).inset(-2)) for key in keys]
        return {name: around(key.x0 + 18, round(key.center[1])) for name, key in zip(names, keys, strict=True)}
    crops = [around(*spot) for spot in picture.placed("point_")]
    clear = [crop for crop in crops if (crop[-1] == crop[-1, 0]).all() and (crop[:, 0] == crop[-1, 0]).all()]
    return {None: np.median(clear, axis=0)}


def rung_reader(picture, axis, pixels):
    """The function from a rung's pixel to its value. Numbers here may be long, or negative."""
    plot = picture.places["plot"]
    below = Box(plot.x0 - 24, plot.y1 + 8, plot.x1 + 22, plot.y1 + 27)
    beside = Box(plot.x0 - 60, plot.y0 - 12, plot.x0 - 3, plot.y1 + 8)
    numbers = [box for box in picture.text_boxes(beside if axis else below) if box.x1 > plot.x0 - 16]
    values = [int(picture.characters(box, DIGITS + "-")) for box in numbers]
    scale = np.poly1d(np.polyfit([box.center[axis] for box in numbers], values, 1))
    unit = round(abs(scale[1]) * (pixels[1] - pixels[0]))
    return lambda pixel: unit * round(scale(pixel) / unit)


def letter_above(picture, x, y):
    box = Box.at((x, y - 17), 20, 18)
    is_lettered = picture.objective in LETTERED and picture.painted(picture.theme.ink, box).sum() > 8
    if not is_lettered:
        return None
    patch = ImageOps.expand(picture.image.crop(box.snapped()), 4, picture.colour_at((box.x0, box.y0)))
    letter = read_characters(patch, (0, 0, *patch.size), picture.font, CAPITALS)
    return letter if letter.isalpha() and (picture.crop(box)[0] == picture.crop(box)[0, 0]).all() else None


def published(trace):
    names = trace.get("names") or trace.get("grouping", {}).get("names") or [None]
    letters = dict(enumerate(CAPITALS)) if "rank" in trace or "asked" in trace else {}
    points = {(dot["x"], dot["y"], letters.get(at), names[dot["group"]]) for at, dot in enumerate(trace["points"])}
    return points, [trace[end] for end in ("line_start", "line_end") if end in trace]
