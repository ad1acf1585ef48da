"""The one scanline filler behind every shape and glyph.

A crossing is where an edge meets a scanline, as one integer: the scanline, the pixel's column (11 bits, or 12 in a
huge shape), and the step in that pixel (6 bits). So sorting crossings puts them in reading order.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Point
from .stamps import BLOCK, STRIDE, Stamp, cached

__all__ = ["STRIDE", "Floats", "Sheet", "Stamp", "cached", "edges_of", "fill_contours", "fill_edges", "fill_sheet"]

Floats = NDArray[np.float64]
Integers = NDArray[Any]

_SMALL_AREA = 3600  # up to here, Pillow blends a whole mask faster than NumPy blends its edge pixels
_LOW = 24  # a shape up to this height has 16 scanlines a pixel, and a taller one has 4
_STEPS = 64
_STEP_SHIFT = 6
_MOST_COLUMNS, _MOST_LINES = 2048, 8192  # so that a crossing fits in 32 bits, which sort twice as fast as 64
_LINE_SHIFTS = {4: 17, 8: 18}  # by the bytes of a crossing


def edges_of(contours: Sequence[Sequence[Point]]) -> Floats:
    """The rows x0, y0, x1 and y1 of closed outlines' edges."""
    starts = np.fromiter(chain.from_iterable(chain.from_iterable(contours)), np.float64).reshape(-1, 2).T
    counts = np.array([len(contour) for contour in contours])
    following = np.arange(1, starts.shape[1] + 1)
    following[counts.cumsum() - 1] -= counts
    return np.concatenate((starts, starts.take(following, axis=1)))


def fill_contours(contours: Sequence[Sequence[Point]], *, nonzero: bool = False) -> Stamp:
    """Fill closed outlines. Overlaps make holes, unless `nonzero` lets their directions decide."""
    x0, y0, x1, y1 = edges_of(contours)
    return fill_edges(x0, y0, x1, y1, nonzero=nonzero)


def fill_edges(x0: Floats, y0: Floats, x1: Floats, y1: Floats, *, nonzero: bool) -> Stamp:
    """Fill the area inside edges, with 4 or 16 scanlines a pixel and 64 steps along each."""
    left, top = int(x0[x0.argmin()] // 1), int(y0[y0.argmin()] // 1)
    width, height = int(x0[x0.argmax()] // 1) - left + 2, int(y0[y0.argmax()] // 1) - top + 1
    if width > STRIDE or height > STRIDE:
        raise ValueError(f"A shape of {width}x{height} pixels is larger than any canvas; clip it first.")
    scanlines = 16 if height <= _LOW else 4
    kind = np.int32 if width <= _MOST_COLUMNS and height * scanlines <= _MOST_LINES else np.int64
    crossings = _crossings(x0 - left, x1 - x0, (y0 - top) * scanlines, (y1 - top) * scanlines, nonzero, None, kind)
    rows = crossings // (scanlines << _LINE_SHIFTS[crossings.itemsize])
    if width * height <= _SMALL_AREA:
        return Stamp(left, top, width, height, _mask(crossings, rows, scanlines, width, height))
    blocks, offsets, alphas = _sparse(crossings, rows, scanlines)
    return Stamp(left, top, width, height, offsets=offsets, alphas=alphas, blocks=blocks)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Small shapes, one below another on a mask. `boxes` has each one's left, top, width, height and first row."""

    mask: Image.Image
    boxes: Integers

    def stamp(self, index: int) -> Stamp:
        """One of the shapes."""
        left, top, width, height, row = self.boxes[index].tolist()
        return Stamp(left, top, width, height, self.mask.crop((0, row, width, row + height)))

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return (self.mask.width + 8) * self.mask.height + self.boxes.nbytes


def fill_sheet(edges: Floats, counts: Integers) -> Sheet:
    """Fill many small shapes, of `counts` edges each, as `fill_edges` would with `nonzero`.

    Starting NumPy's loops costs more than running them over one glyph, so a batch is several times cheaper.
    """
    x0, y0, x1, y1 = edges
    firsts = counts.cumsum() - counts
    lefts, tops = np.floor(np.minimum.reduceat(edges[:2], firsts, axis=1)).astype(np.int64)
    rights, feet = np.floor(np.maximum.reduceat(edges[:2], firsts, axis=1)).astype(np.int64)
    widths, heights = rights - lefts + 2, feet - tops + 1
    scanlines = np.where(heights <= _LOW, 16, 4)
    lines = heights * scanlines
    if lines.sum() > _MOST_LINES or (widths * heights).max() > _SMALL_AREA:
        raise ValueError("These shapes are too many or too large for one sheet; fill them one at a time.")
    first_lines = lines.cumsum() - lines
    left, top, scale, first_line = np.array((lefts, tops, scanlines, first_lines), np.float64).repeat(counts, axis=1)
    crossings = _crossings(x0 - left, x1 - x0, (y0 - top) * scale, (y1 - top) * scale, True, first_line)
    by_row = scanlines.repeat(heights)
    rows = np.arange(len(by_row)).repeat(by_row).take(crossings >> _LINE_SHIFTS[crossings.itemsize])
    mask = _mask(crossings, rows, by_row[:, None], int(widths.max()), len(by_row))
    return Sheet(mask, np.array((lefts, tops, widths, heights, heights.cumsum() - heights), np.int16).T)


def _crossings(
    x: Floats, dx: Floats, y0: Floats, y1: Floats, nonzero: bool, first_line: Floats | None, kind: type = np.int32
) -> Integers:
    """The sorted crossings, which enter and leave the shape by turns. Heights are given in scanlines."""
    y0, y1 = y0 - 0.5, y1 - 0.5
    line0, line1 = np.ceil(y0), np.ceil(y1)
    spans = np.abs(line1 - line0)
    slopes = dx * _STEPS / (y1 - y0 + (spans == 0) * 1e9)
    counts, ends = spans.astype(np.intp), spans.cumsum()
    lines = (np.minimum(line0, line1) - ends + spans).repeat(counts)
    lines += np.arange(ends[-1])
    xs = lines - y0.repeat(counts)
    xs *= slopes.repeat(counts)
    xs += (x * _STEPS + 0.5).repeat(counts)
    if first_line is not None:
        lines += first_line.repeat(counts)
    crossings: Integers = lines.astype(kind)
    crossings <<= _LINE_SHIFTS[crossings.itemsize]
    crossings += xs.astype(np.int32)
    if not nonzero:
        crossings.sort()
        return crossings
    crossings <<= 1  # the lowest bit takes the edge's direction through the sort
    crossings += (line1 > line0).astype(np.int32).repeat(counts)
    crossings.sort()
    turns = (crossings & 1) * 2 - 1
    winding = turns.cumsum(dtype=np.int32)
    outermost = crossings.compress((winding == 0) | (winding == turns))
    outermost >>= 1
    return outermost


def _changes(crossings: Integers, rows: Integers, width: int) -> tuple[Integers, Integers]:
    """Each crossing changes the coverage over its own pixel and the next: those pixels, and the changes."""
    column_mask = (1 << _LINE_SHIFTS[crossings.itemsize] - _STEP_SHIFT) - 1
    cells = rows * width + (crossings >> _STEP_SHIFT & column_mask)
    late = crossings & _STEPS - 1
    changes = np.concatenate((_STEPS - late, late))
    changes[1::2] *= -1
    return np.concatenate((cells, cells + 1)), changes


def _mask(crossings: Integers, rows: Integers, scanlines: int | Integers, width: int, height: int) -> Image.Image:
    cells, changes = _changes(crossings, rows, width)
    covered = np.bincount(cells, changes, width * height)[: width * height].cumsum().reshape(height, width)
    levels = covered * (255.5 / (_STEPS * scanlines))
    return Image.frombytes("L", (width, height), levels.astype(np.uint8).tobytes())


def _sparse(crossings: Integers, rows: Integers, scanlines: int) -> tuple[Integers, Integers, Integers]:
    """The offsets of solid blocks, the offsets of all other pixels, and those pixels' coverage out of 256."""
    events, changes = _changes(crossings, rows, STRIDE)
    events <<= 8
    events += changes + 128
    events.sort()
    alphas = ((events[:-1] & 255) - 128).cumsum(dtype=np.int32) // (scanlines // 4)
    starts = events >> 8
    lengths = starts[1:] - starts[:-1]
    runs = (lengths * alphas != 0).nonzero()[0]
    starts, lengths, alphas = starts.take(runs), lengths.take(runs), alphas.take(runs)
    solid = ((alphas == 256) & (lengths >= BLOCK)).nonzero()[0]
    solid_starts, solid_lengths = starts.take(solid), lengths.take(solid)
    # A run's last block lies flush with its end, and overlaps the one before.
    last_blocks = solid_starts + solid_lengths - BLOCK
    blocks = np.concatenate((_spread(solid_starts, (solid_lengths - 1) // BLOCK, BLOCK), last_blocks))
    lengths[solid] = 0
    return blocks, _spread(starts, lengths, 1), alphas.astype(np.uint16).repeat(lengths)


def _spread(starts: Integers, counts: Integers, step: int) -> Integers:
    """`count` offsets from each start, a step apart."""
    offsets: Integers = (starts - (counts.cumsum(dtype=np.int32) - counts) * step).repeat(counts)
    offsets += np.arange(0, len(offsets) * step, step, dtype=np.int32)
    return offsets
