"""Names an icon's shape and colour from its pixels."""

from functools import cache
from itertools import product

import numpy as np
from PIL import Image
from scenes.read_back import box_of

from trace_tasks_core.draw import BLACK, NAMED, WHITE, Canvas
from trace_tasks_core.draw.icons import COLOURS, SHAPES, draw_icon
from trace_tasks_core.draw.themes import get_theme

FINE = 48


def colour_of(pixels):
    """The commonest named colour."""
    counts = {colour: count for count, colour in Image.fromarray(pixels.astype(np.uint8)).getcolors(pixels.size)}
    return max(COLOURS, key=lambda name: counts.get(NAMED[name], 0))


def shape_of(mask):
    """The shape whose lone specimen the mask overlaps most, with both stretched to a square."""
    seen = stretched(mask)
    return max(SHAPES, key=lambda shape: (seen & outline(shape)).sum() / (seen | outline(shape)).sum())


def posed_shape_of(mask, shapes, step):
    """The shape and the pose that the mask overlaps most, among turns that are some degrees apart."""
    names, outlines = posed_outlines(shapes, step)
    seen = stretched(mask, FINE)
    return names[((outlines & seen).sum(axis=(1, 2)) / (outlines | seen).sum(axis=(1, 2))).argmax()]


@cache
def posed_outlines(shapes, step):
    """Specimens are mirrored and turned as pictures, so that the kit's own way of posing is put to the test."""
    names, outlines = [], []
    for shape, turn, mirrored in product(shapes, range(0, 360, step), (False, True)):
        upright = Image.fromarray(specimen(shape)[:, :: -1 if mirrored else 1])
        names.append((shape, turn, mirrored))
        outlines.append(stretched(np.asarray(upright.rotate(-turn)), FINE))
    return names, np.array(outlines)


def relative_size(mask):
    """The mask's height, as a share of its shape's specimen's."""
    return box_of(mask).height / box_of(specimen(shape_of(mask))).height


@cache
def outline(shape):
    return stretched(specimen(shape))


def stretched(mask, side=32):
    return np.asarray(Image.fromarray(mask).crop(box_of(mask)).resize((side, side)))


@cache
def specimen(shape):
    canvas = Canvas(224, 224, get_theme("snow"), "open", WHITE)
    draw_icon(canvas, shape, (112, 112), 40, BLACK, BLACK)
    return np.asarray(canvas.image())[..., 0] < 128
