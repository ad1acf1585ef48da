"""Grain that runs down a slanted plane, as on boards or brushed metal. Each row of pixels is cut from one strip."""

from itertools import pairwise
from typing import Any

import numpy as np

from .canvas import Canvas
from .colours import Colour
from .planes import Plane
from .textures import eased, random_bytes

STRIP = 4096
"""The length of a strip of tones, which lighten or darken a colour by so many levels of 255."""

_OVERHANG = 900  # of the strip on the left, as rows slide along it


def packed(channels: Any) -> Any:
    """Colours whose last axis is red, green and blue, as the canvas stores them."""
    whole = np.clip(channels, 0, 255).astype("<u4")
    return whole[..., 0] | whole[..., 1] << 8 | whole[..., 2] << 16


def streaks(name: str, width: int) -> Any:
    """Smooth noise from -1 to 1 along the strip, with streaks of this width."""
    knots = random_bytes(name, STRIP // width + 2) / 127.5 - 1
    knot, past = np.divmod(np.arange(STRIP), width)
    return knots[knot] + (knots[knot + 1] - knots[knot]) * eased(past / width)


def paint_wall(canvas: Canvas, plane: Plane, colour: Colour, tones: Any) -> None:
    """Cover the whole canvas."""
    strip, slides = _strip(colour, tones), _slides(canvas, plane)
    changes = np.flatnonzero(np.diff(slides)) + 1
    for top, foot in pairwise([0, *changes.tolist(), canvas.height]):
        canvas.pixels[top:foot] = strip[slides[top] :][: canvas.width]


def paint_plate(canvas: Canvas, plane: Plane, width: float, height: float, colour: Colour, tones: Any) -> None:
    """Cover a rectangle around the plane's middle. Its edges are not smoothed, so draw a line over them."""
    strip, slides = _strip(colour, tones), _slides(canvas, plane)
    lefts, rights = _spans(canvas, plane, width, height)
    for row, left, right, slide in zip(canvas.pixels, lefts.tolist(), rights.tolist(), slides.tolist(), strict=True):
        if left < right:
            row[left:right] = strip[left + slide : right + slide]


def _strip(colour: Colour, tones: Any) -> Any:
    return packed(np.array(colour) + tones[:, None])


def _slides(canvas: Canvas, plane: Plane) -> Any:
    """Where along a strip each row of pixels starts, so that the grain follows the plane."""
    return (_OVERHANG - np.arange(canvas.height) * (plane.down[0] / plane.down[1])).astype(np.intp)


def _spans(canvas: Canvas, plane: Plane, width: float, height: float) -> tuple[Any, Any]:
    """Where each row of pixels enters and leaves a rectangle."""
    ys = np.arange(canvas.height) + 0.5 - plane.origin[1]
    (a, b), (c, d) = plane.across, plane.down
    area = a * d - b * c
    sides = [(ys * c + sign * width / 2 * area) / d for sign in (-1, 1)]
    ends = [(ys * a + sign * height / 2 * area) / (b or 1e-9) for sign in (-1, 1)]
    lefts, rights = np.maximum(sides[0], np.minimum(*ends)), np.minimum(sides[1], np.maximum(*ends))
    left, right = (np.clip(edge + plane.origin[0] + 0.5, 0, canvas.width).astype(np.intp) for edge in (lefts, rights))
    return left, right
