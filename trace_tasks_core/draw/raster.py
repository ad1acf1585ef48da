"""The one scanline filler behind every shape and glyph, and the bounded cache of what it has filled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .geometry import Point

P = ParamSpec("P")
Floats = NDArray[np.float64]

STRIDE = 1600
"""Pixels in a row of every canvas's buffer. Being fixed, it lets a stamp hold flat offsets that suit any canvas."""

_SMALL_AREA = 3600  # up to here, Pillow blends a whole mask faster than NumPy blends its edge pixels
_LONG_RUN = 20
_CACHE_BYTES = 48 << 20


@dataclass(frozen=True, slots=True)
class Stamp:
    """A shape's coverage. A small one is a mask; a large one is its solid runs and its other pixels."""

    left: int
    top: int
    width: int
    height: int
    mask: Image.Image | None = None
    runs: Sequence[Sequence[int]] = ()
    offsets: Any = None
    alphas: Any = None

    def dense(self) -> Image.Image:
        """The coverage as a mask."""
        if self.mask is not None:
            return self.mask
        flat = np.zeros(self.height * STRIDE, np.uint8)
        flat[self.offsets] = np.minimum(self.alphas, 255)
        for start, end in self.runs:
            flat[start:end] = 255
        return Image.fromarray(flat.reshape(self.height, STRIDE)[:, : self.width])

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return 900 + (self.width * self.height if self.mask else 12 * len(self.offsets) + 140 * len(self.runs))


class _Cache:
    """Two generations: when the young one is full, the old one is dropped, along with all not used since."""

    def __init__(self) -> None:
        self.young: dict[Any, Stamp] = {}
        self.old: dict[Any, Stamp] = {}
        self.size = 0

    def keep(self, key: Any, stamp: Stamp) -> Stamp:
        if self.size > _CACHE_BYTES:
            self.old, self.young, self.size = self.young, {}, 0
        self.size += stamp.size
        self.young[key] = stamp
        return stamp


_cache = _Cache()


def cached(make: Callable[P, Stamp]) -> Callable[P, Stamp]:
    """Remember a function's stamps by its positional arguments."""

    @wraps(make)
    def lookup(*arguments: P.args, **unused: P.kwargs) -> Stamp:
        key = (make, arguments)
        return _cache.young.get(key) or _cache.keep(key, _cache.old.get(key) or make(*arguments, **unused))

    return lookup


def fill_contours(contours: Sequence[Sequence[Point]], *, nonzero: bool = False) -> Stamp:
    """Fill closed outlines. Overlaps make holes, unless `nonzero` lets their directions decide."""
    starts = np.array([point for contour in contours for point in contour], np.float64)
    following: list[int] = []
    for contour in contours:
        first = len(following)
        following += [*range(first + 1, first + len(contour)), first]
    xs, ys = starts[:, 0], starts[:, 1]
    return fill_edges(xs, ys, xs[following], ys[following], nonzero=nonzero)


def fill_edges(x0: Floats, y0: Floats, x1: Floats, y1: Floats, *, nonzero: bool) -> Stamp:
    """Fill the area inside edges, with 4 or 16 scanlines a pixel and 64 steps along each."""
    left, top = int(x0.min() // 1), int(y0.min() // 1)
    width, height = int(x0.max() // 1) - left + 2, int(y0.max() // 1) - top + 1
    if width > STRIDE or height > STRIDE:
        raise ValueError(f"A shape of {width}x{height} pixels is larger than any canvas; clip it first.")
    shift = 4 if height <= 24 else 2
    y0, y1 = (y0 - top) * (1 << shift) - 0.5, (y1 - top) * (1 << shift) - 0.5
    line0, line1 = np.ceil(y0).astype(np.int64), np.ceil(y1).astype(np.int64)
    counts = np.abs(line1 - line0)
    slopes = (x1 - x0) * 64 / (y1 - y0 + (counts == 0) * 1e9)
    ends = counts.cumsum()
    lines = np.arange(ends[-1]) + (np.minimum(line0, line1) - ends + counts).repeat(counts)
    xs = ((x0 - left) * 64 + 0.5).repeat(counts) + slopes.repeat(counts) * (lines - y0.repeat(counts))
    crossings = (lines << 17) + xs.astype(np.int64)
    if nonzero:
        signed = crossings * 2 + (line1 > line0).repeat(counts)
        signed.sort()
        turns = (signed & 1) * 2 - 1
        winding = turns.cumsum()
        crossings = signed[(winding == 0) | (winding == turns)] >> 1
    else:
        crossings.sort()
    # Sorted crossings enter and leave by turns. Each changes the coverage over its own pixel and the next.
    small = width * height <= _SMALL_AREA
    cells = (crossings >> 17 + shift) * (width if small else STRIDE) + (crossings >> 6 & 2047)
    late = crossings & 63
    early = 64 - late
    late[1::2] *= -1
    early[1::2] *= -1
    cells, changes = np.concatenate((cells, cells + 1)), np.concatenate((early, late))
    if small:
        levels = np.bincount(cells, changes, width * height).cumsum() * (255.5 / (64 << shift))
        mask = Image.frombuffer("L", (width, height), levels.astype(np.uint8).tobytes(), "raw", "L", 0, 1)
        return Stamp(left, top, width, height, mask)
    events = (cells * 256 + changes + 128).astype(np.int32)
    events.sort()
    alphas = ((events[:-1] & 255) - 128).cumsum() >> shift - 2
    starts = (events >> 8).astype(np.int64)
    lengths, starts = starts[1:] - starts[:-1], starts[:-1]
    long = ((lengths >= _LONG_RUN) & (alphas == 256)).nonzero()[0]
    runs = list(zip(starts[long].tolist(), starts[long + 1].tolist(), strict=True))
    lengths[long] = 0
    kept = (lengths * alphas).nonzero()[0]
    lengths = lengths[kept]
    ends = lengths.cumsum()
    offsets = (starts[kept] - ends + lengths).repeat(lengths)
    offsets += np.arange(len(offsets))
    return Stamp(left, top, width, height, None, runs, offsets, alphas[kept].astype(np.uint32).repeat(lengths))
