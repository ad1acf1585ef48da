"""Reads a coordinate plane by the numbers on its axes: dots, markers, lettered discs, curves and motions."""

import math
from itertools import pairwise, product

import numpy as np
from scenes.ocr import CAPITALS
from scenes.read_back import box_of, runs, scale_of, within
from scipy import ndimage

from trace_tasks_core.draw import Box, contrast, polar

GRID_ENDS = 22  # each axis's arrow goes this far beyond the grid


def axis_line(inked):
    """The middle of the three lines of pixels with the most ink."""
    return int(np.sort(np.argsort(inked)[-3:])[1])


def axis_ends(ink, longest_stroke=17):
    """Where the ink along an axis begins and ends. A stroke of a letter or a digit is too short to count."""
    stretches = [run for run in runs(ink) if np.ptp(run) > longest_stroke]
    return stretches[0][0], stretches[-1][1]


class Plane:
    """The grid that the axes and their numbers give."""

    def __init__(self, picture):
        self.picture, ink = picture, picture.painted(picture.theme.ink)
        self.origin = axis_line(ink.sum(axis=0)), axis_line(ink.sum(axis=1))
        left, right = axis_ends(ink[self.origin[1]])
        top, bottom = axis_ends(ink[:, self.origin[0]])
        self.box = Box(left + 1, top + GRID_ENDS - 2, right - GRID_ENDS + 2, bottom - 2)
        below, beside = self.numbers()
        self.cell = round((below[-1].center[0] - below[0].center[0]) / (len(below) - 1))
        scales = scale_of(picture, below, 0), scale_of(picture, beside, 1)
        self.units = [round(abs(scale[1]) * self.cell) for scale in scales]
        self.columns = [round(picture.number(box) / self.units[0]) for box in below]
        self.rows = range(self.point((left, bottom))[1], self.point((left, self.box.y0))[1] + 1)
        assert picture.number(beside[0]) == self.rows[-1] * self.units[1]

    def numbers(self):
        """The boxes of the numbers below the grid, and of those to its left or else to its right."""
        x0, y0, x1, y1 = self.box
        below = self.picture.text_boxes(Box(x0 - 24, y1 + 12, x1 + 24, y1 + 34), gap=6)
        left = self.picture.text_boxes(Box(x0 - 54, y0 - 14, x0 - 6, y1 + 12))
        right = self.picture.text_boxes(Box(x1 + 8, y0 - 14, x1 + 54, y1 + 12))
        axis_name = [box for box in right if abs(box.center[1] - self.origin[1]) < 12]
        return below, left or [box for box in right if box not in axis_name]

    def pixel(self, x, y):
        return self.origin[0] + x * self.cell, self.origin[1] - y * self.cell

    def point(self, pixel):
        """The nearest grid point."""
        return [round((pixel[0] - self.origin[0]) / self.cell), round((self.origin[1] - pixel[1]) / self.cell)]

    def is_plotted(self, colour):
        return max(colour) - min(colour) > 70 and contrast(colour, self.picture.theme.panel) > 4.4

    def discs(self, radius):
        """The colour of each grid point that has one all round it at this radius."""
        ring = [polar((0, 0), radius, degrees) for degrees in range(20, 360, 45)]
        found = {}
        for point in product(self.columns, self.rows):
            x, y = self.pixel(*point)
            colours = [self.picture.colour_at((x + dx, y + dy)) for dx, dy in ring]
            if len(set(colours)) == 1 and self.is_plotted(colours[0]):
                found[point] = colours[0]
        return found


def read(picture):
    plane = Plane(picture)
    return plane.units, READERS[picture.objective](plane)


def lines(plane):
    """The two dots on each line, by the letter on the disc of the same colour."""
    dots, found = plane.discs(5.5), {}
    for colour in set(dots.values()):
        mask = plane.picture.painted(colour)
        density = ndimage.uniform_filter(mask[::2, ::2].astype(np.float32), 13)
        y, x = np.unravel_index(density.argmax(), density.shape)
        near = Box.at((2 * int(x), 2 * int(y)), 44)
        body = ndimage.binary_opening(ndimage.binary_fill_holes(within(mask, near)), np.ones((9, 9)))
        tag = box_of(body).moved(near.x0, near.y0)
        letter = plane.picture.characters_on_disc(tag.center, 12.5, CAPITALS)
        own = [point for point in dots if dots[point] == colour]
        found[letter] = sorted(list(point) for point in own if math.dist(plane.pixel(*point), tag.center) > 12)
    return found


def graphs(plane):
    """The values of the function with round markers, then of the one with square markers."""
    markers = plane.discs(5.5)

    def is_square(point):
        x, y = plane.pixel(*point)
        return all(plane.picture.colour_at((x + dx, y + dy)) == markers[point] for dx, dy in product((-7, 6), repeat=2))

    return [[y for x, y in sorted(markers) if is_square((x, y)) == square] for square in (False, True)]


def turning_points(plane):
    """The ends, peaks and troughs of the curve."""
    colour = next(iter(plane.discs(4.5).values()))
    mask = plane.picture.painted(colour)
    heights = {}
    for column in plane.columns:
        if (ys := np.flatnonzero(mask[:, plane.pixel(column, 0)[0]])).size:
            heights[column] = round((plane.origin[1] - ys.mean()) / plane.cell, 1)
    xs, slopes = list(heights), np.diff(list(heights.values()))
    turns = [x for x, (before, after) in zip(xs[1:-1], pairwise(slopes), strict=True) if before * after < 0]
    return [[x, round(heights[x])] for x in (xs[0], *turns, xs[-1])]


def lettered_points(plane):
    """Where each letter's disc stands."""
    discs = plane.discs(12.5)
    letters = {point: plane.picture.characters_on_disc(plane.pixel(*point), 12.5, CAPITALS) for point in discs}
    (colour,) = [discs[point] for point in discs if letters[point] == "A"]
    return {letters[point]: list(point) for point in discs if discs[point] == colour}


def points_and_motions(plane):
    points = lettered_points(plane)
    x, y = plane.pixel(*points["A"])
    of_points = plane.picture.colour_at((x - 13, y))
    counts = plane.picture.image.crop(plane.box).getcolors(2**16)
    others = [colour for count, colour in counts if count > 200 and colour != of_points and plane.is_plotted(colour)]
    solid = [colour for colour in others if ndimage.minimum_filter(plane.picture.painted(colour)[::2], (1, 3)).any()]
    return points, sorted(motion(plane, colour) for colour in solid)


def motion(plane, colour):
    """A ring and its centre, a dashed line and the grid points on it, or an arrow and its ends."""
    spots = np.argwhere(plane.picture.painted(colour))[:, ::-1] + 0.5
    if np.ptp(spots, axis=0).max() < 36:
        return "ring", [plane.point(spots.mean(axis=0))]
    middle = spots.mean(axis=0)
    lengthwise, sideways = np.linalg.svd(spots - middle, full_matrices=False)[2]
    along, aside = (spots - middle) @ lengthwise, np.abs((spots - middle) @ sideways)
    if aside.max() < 5:
        grid = product(plane.columns, plane.rows)
        return "mirror", [list(point) for point in grid if abs((plane.pixel(*point) - middle) @ sideways) < 3]
    ends = [plane.point(spots[end]) for end in (along.argmin(), along.argmax())]
    head_is_last = along[aside.argmax()] > (along.min() + along.max()) / 2
    return "arrow", ends if head_is_last else ends[::-1]


def published_motion(motion, window):
    (x, y), (dx, dy) = motion["anchor"], motion["step"]
    if motion["kind"] == "reflect":
        grid = product(range(window["left"], window["right"] + 1), range(window["bottom"], window["top"] + 1))
        return "mirror", [[u, v] for u, v in grid if (u - x) * dy == (v - y) * dx]
    return ("arrow", [[x, y], [x + dx, y + dy]]) if motion["kind"] == "translate" else ("ring", [[x, y]])


READERS = {
    "line_slope": lines,
    "function_composition": graphs,
    "solution_count": turning_points,
    "transformed_point": points_and_motions,
}


def published(trace):
    if "graphs" in trace:
        return [1, 1], trace["graphs"]
    units = [trace["window"]["x_unit"], trace["window"]["y_unit"]]
    if "lines" in trace:
        return units, {letter: sorted(line["dots"]) for letter, line in zip(CAPITALS, trace["lines"], strict=False)}
    if "turns" in trace:
        return units, trace["turns"]
    motions = sorted(published_motion(one, trace["window"]) for one in trace["motions"])
    return units, (dict(zip(CAPITALS, trace["points"], strict=False)), motions)
