"""Reads marks off a chart's pixels, knowing only where the plot and its categories are."""

import numpy as np
from scipy import ndimage

# Lines and stems are too thin to hold this disc; points and bars are not.
CORE = np.hypot(*np.mgrid[-4:5, -4:5]) <= 4.1


def lanes(image, box, across, horizontal):
    """For each category, a strip of pixels 13 wide whose first axis runs from the baseline outwards."""
    pixels, (x0, y0, x1, y1) = np.asarray(image, dtype=int), map(int, box)
    if horizontal:
        return [pixels[y - 6 : y + 7, x0 - 12 : x1 + 12].swapaxes(0, 1) for y in map(int, across)]
    return [pixels[y0 - 12 : y1 + 12, x - 6 : x + 7][::-1] for x in map(int, across)]


def mark_colour(strips):
    """The colour, among those that fill a solid patch, that is furthest from the background."""
    tall = np.concatenate(strips)
    packed = tall @ [1, 256, 65536]
    solid = ndimage.minimum_filter(packed, footprint=CORE) == ndimage.maximum_filter(packed, footprint=CORE)
    colours, background = np.unique(tall[solid], axis=0), strips[0][-1, 0]
    return colours[np.abs(colours - background).sum(axis=1).argmax()]


def solid_rows(strip, colour):
    """The distances from the baseline at which the strip's middle is deep inside a patch of this colour."""
    inside = np.abs(strip - colour).max(axis=2) < 24
    return np.flatnonzero(ndimage.binary_erosion(inside, CORE)[:, 5:8].any(axis=1)) + 0.5 - 12


def reach(strip, colour, bar):
    """How many pixels from the baseline a bar ends, or a point is centred."""
    rows = solid_rows(strip, colour)
    return rows[-1] + 4.5 if bar else rows[rows > rows[-1] - 12].mean()
