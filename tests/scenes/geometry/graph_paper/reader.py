"""Reads the polygons on graph paper as their sides, in squares of the ruling."""

from itertools import combinations, pairwise, product
from math import dist

import networkx as nx
import numpy as np
from scenes.ocr import CAPITALS
from scenes.read_back import runs, within

from trace_tasks_core.draw import Box, along, contrast, polar


def read(picture):
    xs, ys = ruling(picture.strength), ruling(picture.strength.T)[::-1]
    pixel = {(column, row): (x, y) for (column, x), (row, y) in product(enumerate(xs), enumerate(ys))}
    corners = {point: colour for point, at in pixel.items() if (colour := dot_colour(picture, at))}
    sides = nx.Graph()
    for a, b in combinations(corners, 2):
        if all(picture.colour_at(point) == corners[a] for point in clear_of_rings(pixel[a], pixel[b], xs.step)):
            sides.add_edge(a, b)
    shapes = {
        Box.around(map(pixel.get, part)): from_its_corner(sides.subgraph(part).edges)
        for part in nx.connected_components(sides)
    }
    if picture.objective != "congruent_copy":
        return sorted(shapes.values())
    return {title(picture, box, xs.step): shape for box, shape in shapes.items()}


def clear_of_rings(start, end, cell):
    """Points along a side, without those that a ring around either end would cover."""
    points, ring = [along(start, end, share) for share in np.linspace(0.04, 0.96, 24)], max(12, cell // 3)
    return [point for point in points if all(abs(dist(point, at) - ring) > 4 for at in (start, end))]


def ruling(grey):
    """The pixel of each upright line: those that are one pixel wide, and evenly spaced."""
    rows = grey[::7]
    thin = (rows[:, 1:-1] != rows[:, :-2]) & (rows[:, :-2] == rows[:, 2:])
    lines = np.flatnonzero(thin.mean(axis=0) > 0.3) + 1
    cell = int(np.median(np.diff(lines)))
    return range(np.bincount(lines % cell).argmax(), grey.shape[1], cell)


def dot_colour(picture, at):
    """The colour of the dot that marks a corner. A side is too thin to pass for one."""
    if not picture.box.inset(6).holds(Box.at(at, 0)):
        return None
    colours = {picture.colour_at(polar(at, 4.2, degrees)) for degrees in range(20, 360, 45)}
    colour = colours.pop()
    return colour if not colours and contrast(colour, picture.theme.panel) > 4 else None


def title(picture, shape, cell):
    """What is written on the tab at the top left of the frame around a shape."""
    for across, down in product((4, 3, 2, 1), repeat=2):
        left, top = shape.x0 - across * cell + 5, shape.y0 - down * cell + 5
        if (
            left > 0
            and top > 0
            and picture.colour_at((left + 5, top + 14)) in (picture.theme.muted, picture.theme.accent)
        ):
            above_text = within(
                picture.painted(picture.colour_at((left + 5, top + 14))), Box(left + 8, top - 3, left + 140, top - 2)
            )
            tab = Box(left + 4, top - 2, left + 12 + runs(above_text[0])[0][1], top + 23)
            return picture.word(tab, ["Original", *CAPITALS])
    return None


def from_its_corner(sides):
    left, bottom = np.min(list(sides), axis=(0, 1)).tolist()
    return sorted(sorted((x - left, y - bottom) for x, y in side) for side in sides)


def outline(corners):
    return from_its_corner(list(pairwise([*corners, corners[0]])))


def published(trace):
    if "original" in trace:
        return {
            title: outline(shape)
            for title, shape in zip(["Original", *CAPITALS], [trace["original"], *trace["options"]], strict=False)
        }
    return sorted(map(outline, trace.get("shapes") or [trace["corners"], *trace["others"]]))
