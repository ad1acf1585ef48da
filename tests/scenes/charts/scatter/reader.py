"""Reads a scatter plot by visiting every crossing of its grid: the values there, and the letter or the group."""

from itertools import product

import numpy as np
from scenes.charts.axes_and_keys import legend, value_axis
from scenes.ocr import CAPITALS
from scenes.read_back import middles, within

from trace_tasks_core.draw import polar

LETTERED = ("bounded_extreme_label", "largest_residual_label")


def read(picture):
    plot, groups = picture.places["plot"], {colour: name for name, colour in legend(picture).items()}
    across, up = gridlines(picture, 0), gridlines(picture, 1)
    points = set()
    for spot in product(across, up):
        values = across[spot[0]], up[spot[1]]
        if picture.objective in LETTERED:
            if all(is_marked(picture, polar(spot, 11.5, degrees)) for degrees in range(20, 360, 45)):
                points.add((*values, picture.characters_on_disc(spot, 9.5, CAPITALS)))
        elif all(is_marked(picture, (spot[0] + dx, spot[1] + dy)) for dx, dy in product((-2, 2), repeat=2)):
            points.add((*values, groups.get(picture.colour_at(spot))))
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


def published(trace):
    lettered = "line_start" in trace or ("x_bound" in trace and "names" not in trace)
    points = {
        (dot["x"], dot["y"], CAPITALS[at] if lettered else trace.get("names", [None])[dot["group"]])
        for at, dot in enumerate(trace["points"])
    }
    return points, [trace[end] for end in ("line_start", "line_end") if end in trace]
