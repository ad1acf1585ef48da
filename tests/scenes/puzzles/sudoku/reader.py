"""Reads a sudoku: each cell's digit, dots, ring, or letter or question mark on a patch, and the boxes."""

from functools import cache
from math import isqrt

import networkx as nx
import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from scenes.ocr import CAPITALS, DIAGONALS, STROKE, ink_in
from scenes.puzzles.sudoku.solvers import units
from scipy import ndimage

from trace_tasks_core.draw import Box, along, contrast
from trace_tasks_generators.puzzles.sudoku.handwriting import SLANTS, handwritten

RING = "()"


def read(picture):
    centers = [picture.places[f"cell_{cell}"] for cell in range(len(picture.places))]
    pitch = centers[1][0] - centers[0][0]
    return [entry(picture, center, pitch) for center in centers], boxes(picture, centers)


def stands_out(picture, point, ratio=3):
    return contrast(picture.colour_at(point), picture.theme.panel) >= ratio


def boxes(picture, centers):
    """The parts that are left when neighbours with a heavy line between them are cut apart."""
    size = isqrt(len(centers))
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(size, size))
    grid.remove_edges_from([(a, b) for a, b in grid.edges if stands_out(picture, along(centers[a], centers[b]), 4)])
    return sorted(map(sorted, nx.connected_components(grid)))


def entry(picture, center, pitch):
    x, y = center
    beside = [(x + across * pitch, y + down * pitch) for across in (-0.2, 0.2) for down in (-0.12, 0, 0.12)]
    if all(stands_out(picture, point) for point in beside):
        return picture.word(Box.at(center, 0.5 * pitch), "?" + CAPITALS[:9])
    box = Box.at(center, 0.76 * pitch)
    ink = ink_in(picture.image, box)
    heights = [ys.stop - ys.start for ys, _ in ndimage.find_objects(ndimage.label(ink > STROKE, DIAGONALS)[0])]
    if max(heights, default=0) < 0.15 * pitch:
        return len(heights)
    if min(max(heights), (ink > STROKE).any(axis=0).sum()) > 0.54 * pitch:
        return RING
    if (
        picture.look["digits"] in ("pencilled", "ballpoint")
        and not picture.painted(picture.theme.ink, box.inset(0.15 * pitch)).any()
    ):
        return max(models(), key=lambda model: model[1] @ outline(ink))[0]
    return int(picture.characters(box))


def outline(ink):
    """The ink at one height, round its middle, and blurred."""
    image = Image.fromarray((255 * (ink > STROKE)).astype(np.uint8))
    found = Box(*image.getbbox())
    framed = image.crop(Box.at(found.center, 2 * found.height, 1.2 * found.height))
    shape = np.asarray(framed.resize((40, 24)).filter(ImageFilter.GaussianBlur(1.2)), float).ravel()
    return shape / np.linalg.norm(shape)


@cache
def models():
    """Each handwritten number, as Pillow draws its lines."""
    found = []
    for number in range(1, 13):
        for slant in SLANTS:
            image = Image.new("L", (200, 200))
            for segment in handwritten(number, 80, slant):
                ImageDraw.Draw(image).line([(100 + x, 100 + y) for x, y in segment], 255, 6)
            found.append((number, outline(np.asarray(image) / 255)))
    return found


def published(trace):
    marks = dict(zip(trace.get("lettered", []), CAPITALS, strict=False)) | {trace.get("marked"): "?"}
    marks |= dict.fromkeys(trace.get("rings", []), RING)
    return [marks.get(cell, digit) for cell, digit in enumerate(trace["grid"])], sorted(units(trace, "box"))
