"""Moves pixels: a perspective warp, and shrinking. Both work on arrays of packed colours, one word a pixel."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from .view import Perspective, Sides

_BAND_ROWS = 48  # few enough that a band's arrays stay in the processor's cache
_SPARE_BYTE, _EDGE = 3, np.uint32(1 << 24)
_RED_BLUE, _GREEN = np.uint32(0xFF00FF), np.uint32(0xFF00)
_STEP_BITS = 4
_STEPS = 1 << _STEP_BITS  # of a pixel, along each axis
_SHARING_ROWS = 4


def shrunk(image: Image.Image, sides: Sides) -> Any:
    """A picture's pixels at a smaller size. The filter is a polynomial, so no C library's sine has a say."""
    small = image.resize(sides, Image.Resampling.BICUBIC)
    return np.frombuffer(small.tobytes("raw", "RGBX"), "<u4").reshape(sides[1], sides[0])


def flag_edges(pixels: Any) -> None:
    """Flag, in its spare byte, each pixel that differs from one to its right or below. Only those need blending.

    The spare bytes must be zero.
    """
    for top in range(0, len(pixels) - 1, _BAND_ROWS):
        band = pixels[top : top + _BAND_ROWS + 1]
        across = band[:, :-1] != band[:, 1:]
        differs = across[:-1] | across[1:] | (band[:-1, :-1] != band[1:, :-1])
        band.view(np.uint8)[:-1, _SPARE_BYTE:-4:4] = differs


def warped(source: Any, back: Perspective, sides: Sides) -> Any:
    """A frame filled from the source, where `back` says that each of its points lies. That must be inside.

    Flagged pixels are blended bilinearly and the others copied. Most of a page is flat, so this costs a fraction of
    Pillow's transform, and it uses only arithmetic that IEEE 754 fixes. `back` must be close to a shift: a few rows
    share the positions that are worked out for their middle, which is then wrong by a tenth of a pixel.
    """
    width, height = sides
    stride, flat = source.shape[1], source.ravel()
    square = np.array([0, 1, stride, stride + 1])[:, None]
    below = np.arange(_SHARING_ROWS)[:, None] * stride
    to_middle = 0.5 / _STEPS - 0.5  # a pixel stands for its middle, and the half step makes rounding down fair
    back = back.shifted(to_middle, to_middle - (_SHARING_ROWS - 1) / 2).scaled(_STEPS, _STEPS)
    xs, ys = np.arange(width) + 0.5, np.arange(0, height, _SHARING_ROWS)[:, None, None] + _SHARING_ROWS / 2
    lines = [
        ((xs * a).astype(np.float32), (ys * b + c).astype(np.float32))
        for a, b, c in (back.across, back.down, back.depth)
    ]
    frame = np.empty((len(ys), _SHARING_ROWS, width), "<u4")
    for top in range(0, len(ys), _BAND_ROWS // _SHARING_ROWS):
        groups = slice(top, top + _BAND_ROWS // _SHARING_ROWS)
        across, down, depth = (by_column + by_row[groups] for by_column, by_row in lines)
        x, y = (across / depth).astype(np.int32), (down / depth).astype(np.int32)
        offsets = (((y >> _STEP_BITS) * stride + (x >> _STEP_BITS)).astype(np.intp) + below).ravel()
        steps = ((y & _STEPS - 1) << _STEP_BITS | x & _STEPS - 1).astype(np.uint8).repeat(_SHARING_ROWS, axis=1)
        band = flat.take(offsets, out=frame[groups].ravel(), mode="clip")
        edges = np.flatnonzero(band >= _EDGE)
        band[edges] = _blend(flat.take(offsets.take(edges) + square, mode="clip"), steps.take(edges))
    return frame.reshape(-1, width)[:height]


@cache
def _weights() -> Any:
    """What each pixel of a square counts for, out of 256, at each number of steps down and across."""
    down, across = np.divmod(np.arange(_STEPS * _STEPS, dtype="<u4"), np.uint32(_STEPS))
    return np.array([row * column for row in (_STEPS - down, down) for column in (_STEPS - across, across)])


def _blend(squares: Any, steps: Any) -> Any:
    """Mix the four pixels of each square. Red and blue lie 16 bits apart, so one product serves both."""
    weights = _weights().take(steps, axis=1)
    red_blue = ((squares & _RED_BLUE) * weights).sum(axis=0, dtype=np.uint32)
    green = ((squares & _GREEN) * weights).sum(axis=0, dtype=np.uint32)
    return red_blue >> 8 & _RED_BLUE | green >> 8 & _GREEN
