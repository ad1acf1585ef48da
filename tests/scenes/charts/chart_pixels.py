"""Reads marks off a chart's pixels, knowing only where the plot and its categories are."""

import numpy as np
from scipy import ndimage

# Lines and stems are too thin to hold this disc; points and bars are not.
CORE = np.hypot(*np.mgrid[-4:5, -4:5]) <= 4.1


def places(row):
    return {thing["id"]: thing["coords"] for thing in row["render_map"]["things"]}


def gridlines(image, box, horizontal):
    """How far from the baseline each gridline is, seen at the plot's edge, where no mark is."""
    pixels, (x0, y0, x1, y1) = np.asarray(image, dtype=int), map(int, box)
    edge = pixels[y0 + 2, x0 + 2 : x1 + 2] if horizontal else pixels[y0 - 2 : y1 - 2, x1 - 3][::-1]
    return np.flatnonzero(np.abs(edge - edge[1]).sum(axis=1) > 60) + 2.5


def lanes(image, box, across, horizontal):
    """For each category, a strip of pixels 13 wide whose first axis runs from the baseline outwards."""
    pixels, (x0, y0, x1, y1) = np.asarray(image), map(int, box)
    if horizontal:
        return [pixels[y - 6 : y + 7, x0 - 12 : x1 + 12].swapaxes(0, 1).astype(int) for y in map(int, across)]
    return [pixels[y0 - 12 : y1 + 12, x - 6 : x + 7][::-1].astype(int) for x in map(int, across)]


def mark_colour(strips):
    """The colour, among those that fill a solid patch, that is furthest from the background."""
    tall = np.concatenate(strips)
    packed = tall @ [1, 256, 65536]
    solid = ndimage.minimum_filter(packed, 7) == ndimage.maximum_filter(packed, 7)
    colours, background = tall[solid], strips[0][-1, 0]
    return colours[np.abs(colours - background).sum(axis=1).argmax()]


def solid_rows(strip, colour, core=CORE):
    """The distances from the baseline at which the strip's middle is deep inside a patch of this colour."""
    inside = np.abs(strip - colour).max(axis=2) < 24
    return np.flatnonzero(ndimage.binary_erosion(inside, core)[:, 5:8].any(axis=1)) + 0.5 - 12


def reach(strip, colour, bar):
    """How many pixels from the baseline a bar ends, or a point is centred."""
    rows = solid_rows(strip, colour)
    return rows[-1] + 4.5 if bar else rows[rows > rows[-1] - 12].mean()
