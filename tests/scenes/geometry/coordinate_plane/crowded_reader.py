"""Reads a plane with few numbers and many things in one ink: woven curves, lines, and figures with names."""

import math
from collections import Counter
from itertools import pairwise, product
from string import ascii_lowercase

import numpy as np
from scenes.geometry.coordinate_plane.reader import GRID_ENDS, Plane, axis_ends, axis_line, published_motion
from scenes.geometry.coordinate_plane.solvers import NAMES
from scenes.ocr import CAPITALS
from scenes.read_back import middles, runs, scale_of
from scipy import ndimage

from trace_tasks_core.draw import Box, along

PARTED = 4  # pixels between two curves that have finished crossing
MIRRORS, ARROWS = "aehkmnrt", "uvwzs"


class RuledPlane(Plane):
    """The grid that the ruling gives, and the worth of a square that the few numbers give."""

    def __init__(self, picture, axis_colour):
        self.picture, axes = picture, picture.painted(axis_colour)
        in_ink = axis_colour == picture.theme.ink
        counts = axes.sum(axis=0), axes.sum(axis=1)
        self.origin = tuple(axis_line(count) if in_ink else int(np.argsort(count)[-2:].max()) for count in counts)
        ridges = np.abs(np.diff(picture.strength, 2, axis=1)) > 0.3
        self.cell = round(np.median(np.diff(middles(ridges.mean(axis=0) > 0.4))))
        lines = axes[self.origin[1]], axes[:, self.origin[0]]
        (left, right), (top, bottom) = (axis_ends(line, 17 if in_ink else 5) for line in lines)
        (x0, y0), (x1, y1) = self.point((left, bottom)), self.point((right - GRID_ENDS, top + GRID_ENDS))
        self.columns, self.rows = range(x0, x1 + 1), range(y0, y1 + 1)
        self.box = Box(*self.pixel(x0, y1), *self.pixel(x1, y0))
        below, beside = self.numbers()
        self.units = [
            round(abs(scale_of(picture, boxes, axis)[1]) * self.cell) for axis, boxes in enumerate((below, beside))
        ]

    def numbers(self):
        x0, y0, x1, y1 = self.box
        below = self.picture.text_boxes(Box(x0 - 24, y1 + 12, x1 + 24, y1 + 34), gap=6)
        return below, self.picture.text_boxes(Box(x0 - 54, y0 - 14, x0 - 9, y1 + 12))

    def is_plotted(self, colour):
        return colour == (0, 0, 0) if self.picture.theme.textbook else super().is_plotted(colour)

    def tags(self, colour, alphabet):
        """The centre of each lettered disc."""
        mask = self.picture.painted(colour)
        holes, _ = ndimage.label(~mask)
        solid = mask | (np.bincount(holes.ravel()) < 260)[holes]
        cores, count = ndimage.label(ndimage.minimum_filter(solid, 19))
        centers = [(x + 0.5, y + 0.5) for y, x in ndimage.center_of_mass(cores > 0, cores, range(1, count + 1))]
        return {self.picture.characters_on_disc(center, 12.5, alphabet): center for center in centers}

    def inks(self):
        """The colours of what is plotted, the commonest first."""
        counts = self.picture.image.crop(self.box).getcolors(2**16)
        return [colour for _, colour in sorted(counts, reverse=True) if self.is_plotted(colour)]

    def share_inked(self, colour, start, end):
        points = (along(start, end, step / 200) for step in range(200))
        return np.mean([self.picture.colour_at(point) == colour for point in points])


def follow(plane, colour):
    """Each curve's height on every grid line, by one rule: two curves that touch have crossed when they part."""
    ink = np.abs(plane.picture.pixels - colour).sum(axis=2) < 40
    first, last = (plane.pixel(plane.columns[end], 0)[0] for end in (1, -2))
    top, bottom = plane.box.y0 + 4, plane.box.y1 - 4
    spans = [tuple(run) for run in runs(ink[top:bottom, first])]
    curves, touching = [[] for _ in spans], set()
    for x in range(first, last + 1):
        found, before = [tuple(run) for run in runs(ink[top:bottom, x])], list(spans)
        for rank, (low, high) in enumerate(before):
            onward = [run for run in found if run[0] <= high + 1 and run[1] >= low - 1]
            if rank and before[rank - 1] == before[rank]:
                spans[rank] = onward[-1]
            elif before[rank + 1 : rank + 2] == [before[rank]]:
                spans[rank] = onward[0]
            else:
                spans[rank] = max(found, key=lambda run: min(run[1], high) - max(run[0], low))
        for rank, (upper, lower) in enumerate(pairwise(spans)):
            if upper == lower:
                touching.add(rank)
            elif rank in touching and lower[0] - upper[1] >= PARTED:
                touching.remove(rank)
                curves[rank], curves[rank + 1] = curves[rank + 1], curves[rank]
        if (x - first) % plane.cell == 0:
            for curve, span in zip(curves, spans, strict=True):
                curve.append(plane.point((x, top + np.mean(span)))[1])
    return curves


def named_curves(plane, alphabet):
    colour = plane.inks()[0]
    curves, named = follow(plane, colour), {}
    for name, center in plane.tags(colour, alphabet).items():
        end = 0 if center[0] < plane.origin[0] else -1
        (named[name],) = [curve for curve in curves if curve[end] == plane.point(center)[1]]
    return named


def dots_by_letter(plane):
    """The dots on each lettered straight line, which runs from its letter to its farther dot."""
    colour, dots = plane.inks()[0], plane.discs(6.3)
    tags = plane.tags(colour, CAPITALS)
    dots = [dot for dot in dots if all(math.dist(plane.pixel(*dot), tag) > 16 for tag in tags.values())]

    def is_joined(tag, dot):
        start = along(tag, plane.pixel(*dot), 14 / math.dist(tag, plane.pixel(*dot)))
        return plane.share_inked(colour, start, plane.pixel(*dot)) > 0.8

    return {letter: sorted(list(dot) for dot in dots if is_joined(tag, dot)) for letter, tag in tags.items()}


def dots_by_curve(plane):
    dots, first = plane.discs(5.5), plane.columns[1]
    curves = named_curves(plane, CAPITALS)
    return {name: [[x, y] for x, y in enumerate(curve, first) if (x, y) in dots] for name, curve in curves.items()}


def named_dots(plane, colour, alphabet):
    """Each dot, by the letter of its colour in a square that it touches."""
    found = {}
    for (x, y), own in plane.discs(4.5).items():
        squares = [Box.at(plane.pixel(x + dx, y + dy), 24, 32) for dx, dy in product((-0.5, 0.5), repeat=2)]
        for square in squares if own == colour else ():
            inked = plane.picture.painted(colour, square)
            if inked.any() and not (inked[[0, -1]].any() or inked[:, [0, -1]].any()):
                found[plane.picture.characters(square.snapped(), alphabet)] = [x, y]
    return found


def mirror_through(plane, colour, tag):
    """The grid points on the dashed line that runs through a lettered disc."""
    grid, lines = list(product(plane.columns, plane.rows)), []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        line = [[x, y] for x, y in grid if abs(np.dot(np.subtract(plane.pixel(x, y), tag), (dy, dx))) < 4]
        if len(line) > 8:
            lines.append((plane.share_inked(colour, plane.pixel(*line[0]), plane.pixel(*line[-1])), line))
    return max(lines)[1]


def tip_of(plane, colour, tail):
    near = [(x, y) for x, y in product(plane.columns, plane.rows) if 2 < math.dist((x, y), tail) < 10]
    start = plane.pixel(*tail)
    inked = [end for end in near if plane.picture.colour_at(along(start, plane.pixel(*end), 0.6)) == colour]
    joined = [end for end in inked if plane.share_inked(colour, start, plane.pixel(*end)) > 0.85]
    return list(max(joined, key=lambda end: math.dist(end, tail)))


def figure(plane):
    of_mirrors = plane.inks()[0]
    dots = Counter(colour for colour in plane.discs(4.5).values() if colour != of_mirrors)
    (of_points, _), (of_arrows, _) = dots.most_common(2)
    tails = named_dots(plane, of_arrows, ARROWS)
    return (
        named_dots(plane, of_points, CAPITALS),
        {name: mirror_through(plane, of_mirrors, tag) for name, tag in plane.tags(of_mirrors, ascii_lowercase).items()},
        {name: [tail, tip_of(plane, of_arrows, tail)] for name, tail in tails.items()},
    )


def read(picture):
    if picture.objective == "point_coordinates":
        plane = RuledPlane(picture, picture.theme.ink)
        return plane.units, named_dots(plane, plane.inks()[0], CAPITALS)
    plane = RuledPlane(picture, picture.theme.muted)
    if picture.objective == "transformed_point":
        return plane.units, figure(plane)
    if picture.objective != "line_slope":
        return plane.units, named_curves(plane, NAMES)
    is_woven = len(plane.columns) > len(plane.rows)
    return plane.units, dots_by_curve(plane) if is_woven else dots_by_letter(plane)


def published(trace):
    window = trace.get("window", {"x_unit": 1, "y_unit": 1})
    units = [window["x_unit"], window["y_unit"]]
    if "lines" in trace:
        return units, {letter: line["dots"] for letter, line in zip(CAPITALS, trace["lines"], strict=False)}
    if "curves" in trace:
        return units, {name: curve["heights"] for name, curve in zip(NAMES, trace["curves"], strict=False)}
    points = dict(zip(CAPITALS, trace["points"], strict=False))
    if "mirrors" not in trace:
        return units, points
    mirrors, arrows = (
        {name: published_motion(motion, window)[1] for name, motion in zip(names, trace[sort], strict=False)}
        for names, sort in ((MIRRORS, "mirrors"), (ARROWS, "arrows"))
    )
    return units, (points, mirrors, arrows)
