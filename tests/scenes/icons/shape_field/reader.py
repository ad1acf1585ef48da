"""Reads a field of icons: each one's size, pattern, colour and shape, and where it lies among the others."""

import numpy as np
import pytest
from scenes.icons.silhouettes import colour_of, relative_size, shape_of
from scipy import ndimage

from trace_tasks_core.draw import NAMED

SMALL = 0.8  # a small icon is less than this share of a large one


def read(picture):
    boxes = [picture.places[f"icon_{at}"].inset(-1).snapped() for at in range(len(picture.placed("icon_")))]
    bodies = [body(picture, box) for box in boxes]
    scales = [relative_size(mask) for mask in bodies]
    icons = []
    for box, mask, scale in zip(boxes, bodies, scales, strict=True):
        pixels = picture.crop(box)
        colour = colour_of(pixels)
        size = "large" if scale > SMALL * max(scales) else "small"
        icons.append({"size": size, "pattern": pattern(pixels, colour), "color": colour, "shape": shape_of(mask)})
    return icons, picture.objective != "attribute_count" and spread([box.center for box in boxes])


def body(picture, box):
    """All that lies inside the largest outline in the box."""
    pixels = picture.crop(box)
    if picture.look["finish"] == "sticker":  # its halo is no part of it
        edge = np.abs(pixels - np.multiply(NAMED[colour_of(pixels)], 0.4)).sum(axis=2) < 90
    else:
        edge = np.abs(pixels - picture.theme.panel).sum(axis=2) > 150
    parts, _ = ndimage.label(ndimage.binary_fill_holes(edge))
    return parts == np.bincount(parts[parts > 0]).argmax()


def pattern(pixels, colour):
    """Stripes cut the colour into pieces, and dots make holes in it."""
    painted = np.abs(pixels - NAMED[colour]).sum(axis=2) < 40
    if (ndimage.binary_fill_holes(painted) & ~painted).sum() > 8:
        return "dotted"
    pieces = np.bincount(ndimage.label(painted)[0].ravel())[1:]
    return "striped" if (pieces > 20).sum() > 1 else "solid"


def spread(points):
    """The coordinates as shares of the widest extent, counted from the least."""
    offsets = np.subtract(points, np.min(points, axis=0))
    return (offsets / offsets.max()).ravel().tolist()


def published(trace):
    spots = [(spot["x"], spot["y"]) for spot in trace["layout"]["spots"]] if "layout" in trace else None
    return trace["icons"], spots is not None and pytest.approx(spread(spots), abs=0.005)
