"""Reads a specimen from its pixels: SciPy turns it upright, and each feature is fitted to upright templates."""

from functools import cache

import numpy as np
from scipy.ndimage import map_coordinates

from trace_tasks_core import Stream
from trace_tasks_core.draw import Canvas, Look
from trace_tasks_generators.perception.dense_search.designs import FORMS, altered
from trace_tasks_generators.perception.dense_search.field import Field
from trace_tasks_generators.perception.dense_search.painting import Painter
from trace_tasks_generators.perception.dense_search.scene import DENSE_SEARCH

HEADINGS = np.arange(0, 360, 15)
SIDE = 224
HUES = {"0": (1, 0, 0), "1": (1, 1, 0), "2": (0, 1, 0), "3": (0, 0.5, 1)}


@cache
def lattice(radius, step):
    ys, xs = np.mgrid[-radius:radius:step, -radius:radius:step] + 0.5
    inside = np.hypot(xs, ys) < radius - 1
    return xs[inside] + 1j * ys[inside]


def upright(grey, center, radius, headings, step=1):
    """The grey levels of the disc about a center, for each of the headings that it might have."""
    x, y = map(round, center)
    crop = grey[y - radius : y + radius, x - radius : x + radius]
    where = lattice(radius, step) * np.exp(1j * np.radians(headings))[:, None] + (radius - 0.5) * (1 + 1j)
    return map_coordinates(crop, [where.imag, where.real], order=1)


def greys(image):
    return np.asarray(image.convert("L"), np.float32)


@cache
def template(kind, design, radius, theme, palette, ground, step=1):
    field = Field(kind, 0, SIDE, SIDE, radius, 0, (), (), (), ())
    look = Look(DENSE_SEARCH, Stream(0), {"theme": theme, "palette": palette, "ground": ground}, Canvas)
    painter = Painter(field, look)
    painter.canvas.rect(painter.canvas.box, painter.tones.base)
    painter.specimen((SIDE / 2, SIDE / 2), design, 0)
    return upright(greys(painter.canvas.image()), (SIDE / 2, SIDE / 2), radius, [0], step)[0]


def color_at(picture, center, radius):
    """The hue that is nearest to the strongly colored pixels."""
    x, y = map(round, center)
    reach = radius * 2 // 3
    pixels = picture.pixels[y - reach : y + reach, x - reach : x + reach].reshape(-1, 3)
    mean = pixels[np.ptp(pixels, axis=1) > 70].mean(axis=0)
    hue = (mean - mean.min()) / np.ptp(mean)
    return min(HUES, key=lambda color: np.abs(hue - HUES[color]).sum())


def read_specimen(picture, grey, center, kind, radius):
    """Its design and its heading."""
    look = picture.theme.name, picture.look["palette"], picture.look["ground"]
    color = color_at(picture, center, radius)

    def fitted(heading):
        (seen,), design = upright(grey, center, radius, [heading]), color + "0000"

        def misfit(design):
            return np.square(seen - template(kind, design, radius, *look)).sum()

        for feature in (2, 1, 3, 4):
            design = min((altered(design, feature, form) for form in FORMS[feature]), key=misfit)
        return misfit(design), design, int(heading)

    typical = np.mean([template(kind, color + forms, radius, *look, 3) for forms in ("0000", "1111", "3222")], axis=0)
    misfits = np.square(upright(grey, center, radius, HEADINGS, 3) - typical).sum(axis=1)
    return min(map(fitted, HEADINGS[misfits.argsort()[:2]]))[1:]
