"""A shape's coverage, ready to paint, and the bounded caches that keep it."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, Protocol, TypeVar

import numpy as np
from PIL import Image

LARGEST_SIDE = 2240
"""Of a canvas."""

STRIDE = LARGEST_SIDE + 32
"""Pixels in a row of every canvas's buffer. Being fixed, it lets a stamp hold flat offsets that suit any canvas."""

BLOCK = 16
"""Pixels in a row that one copy paints."""

_OBJECT_BYTES = 900
_NO_BLOCKS = np.empty(0, np.int32)


class Stamp:
    """A shape's coverage. A small one is a mask; a large one is its solid blocks and its other pixels."""

    __slots__ = ("alphas", "blocks", "core", "height", "left", "mask", "offsets", "top", "width")

    def __init__(
        self, left: int, top: int, width: int, height: int, mask: Image.Image | None = None,
        runs: Sequence[Sequence[int]] = (), offsets: Any = None, alphas: Any = None, blocks: Any = _NO_BLOCKS,
    ) -> None:  # fmt: skip
        """Solid pixels may also be given as `runs` of any length, from one offset up to another."""
        if len(runs):
            solid = np.concatenate([np.arange(start, end) for start, end in runs])
            offsets, alphas = np.concatenate((offsets, solid)), np.concatenate((alphas, np.full(len(solid), 256)))
        self.left, self.top, self.width, self.height = left, top, width, height
        self.mask, self.blocks, self.offsets, self.alphas = mask, blocks, offsets, alphas
        self.core: Any = None if mask is None else mask.im  # the mask as Pillow's C code takes it

    @property
    def runs(self) -> list[tuple[int, int]]:
        """Where each block starts and ends."""
        return [(start, start + BLOCK) for start in self.blocks.tolist()]

    def dense(self) -> Image.Image:
        """The coverage as a mask."""
        if self.mask is not None:
            return self.mask
        flat = np.zeros(self.height * STRIDE, np.uint8)
        flat[self.offsets] = np.minimum(self.alphas, 255)
        flat[self.blocks[:, None] + np.arange(BLOCK)] = 255
        return Image.fromarray(flat.reshape(self.height, STRIDE)[:, : self.width])

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        if self.mask is not None:
            return _OBJECT_BYTES + self.width * self.height
        return _OBJECT_BYTES + int(self.blocks.nbytes + self.offsets.nbytes + self.alphas.nbytes)


class _Weighed(Protocol):
    @property
    def size(self) -> int: ...


P = ParamSpec("P")
Kept = TypeVar("Kept", bound=_Weighed)


class Cache:
    """A decorator that remembers results by their positional arguments, in about `megabytes` of memory.

    It has two generations: when the young one is full, the old one is dropped, along with all not used since.
    Threads need no lock, as the worst that a race can do is to make a result twice.
    """

    def __init__(self, megabytes: float) -> None:
        self._generation_bytes = megabytes * 1e6 / 2
        self._young: dict[Any, Any] = {}
        self._old: dict[Any, Any] = {}
        self._young_bytes = 0

    def __call__(self, make: Callable[P, Kept]) -> Callable[P, Kept]:
        @wraps(make)
        def lookup(*arguments: P.args, **unused: P.kwargs) -> Kept:
            key = (make, arguments)
            return self._young.get(key) or self._keep(key, self._old.pop(key, None) or make(*arguments, **unused))

        return lookup

    def _keep(self, key: Any, result: Kept) -> Kept:
        if self._young_bytes > self._generation_bytes:
            self._old, self._young, self._young_bytes = self._young, {}, 0
        self._young_bytes += result.size
        self._young[key] = result
        return result


cached = Cache(megabytes=96)
"""The cache of every shape that is not text."""
