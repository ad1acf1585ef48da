"""Tiles of wood, cloth, stone and paper, as tones. Each repeats without a seam, and is made once."""

from collections.abc import Callable
from functools import cache
from hashlib import shake_128
from typing import Any

import numpy as np

TONES = 64
SIDE = 768


def random_bytes(name: str, count: int) -> Any:
    """Bytes that depend on nothing but the name."""
    return np.frombuffer(shake_128(name.encode()).digest(count), np.uint8)


def eased(share: Any) -> Any:
    """0 up to 0, 1 from 1 on, and a smooth step between."""
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


def _clouds(name: str, wide: int, high: int) -> Any:
    """Smooth noise from -1 to 1, whose blotches have about this size."""
    values = random_bytes(name, SIDE // wide * (SIDE // high)).reshape(SIDE // high, -1) / np.float32(127.5) - 1
    for step in (high, wide):
        share = eased(np.arange(step, dtype=np.float32) / step)[:, None]
        rise = np.roll(values, -1, axis=0) - values
        values = (values[:, None] + rise[:, None] * share).reshape(SIDE, -1).T
    return values


def _ridges(values: Any) -> Any:
    """Rises to 1 at each whole number, and falls to 0 halfway between."""
    return np.abs(2 * (values - np.floor(values)) - 1)


def _wood() -> Any:
    rings = _ridges(np.arange(SIDE, dtype=np.float32)[:, None] / 24 + 2.2 * _clouds("rings", 384, 96))
    return 0.2 - 0.55 * rings * rings * rings + 0.35 * _clouds("boards", 768, 48) + 0.35 * _clouds("pores", 48, 2)


def _planks() -> Any:
    row = np.arange(SIDE)[:, None]
    boards = random_bytes("planks", 4)[row // (SIDE // 4)] / np.float32(400) - 0.2
    return np.where(row % (SIDE // 4) < 3, -1, 0.75 * _wood() + boards)


def _cloth() -> Any:
    return 0.45 * _clouds("warp", 2, 24) + 0.45 * _clouds("weft", 24, 2) + 0.15 * _clouds("nap", 96, 96)


def _marble() -> Any:
    veins = _ridges(1.3 * _clouds("veins", 192, 256) + 0.25 * _clouds("bends", 48, 48) + 0.06 * _clouds("frays", 8, 8))
    veins = veins * veins * veins
    return 0.55 - 1.2 * veins * veins * veins + 0.3 * _clouds("haze", 64, 64)


def _speckle() -> Any:
    return 0.6 * _clouds("chips", 3, 3) + 0.35 * _clouds("lumps", 8, 8) + 0.15 * _clouds("stains", 96, 96)


def _plain() -> Any:
    return 0.5 * _clouds("wear", 192, 192) + 0.2 * _clouds("scuffs", 24, 24) + 0.15 * _clouds("matt", 2, 2)


_TEXTURES: dict[str, Callable[[], Any]] = {
    "wood": _wood,
    "planks": _planks,
    "cloth": _cloth,
    "marble": _marble,
    "speckle": _speckle,
    "plain": _plain,
}


@cache
def _tile(texture: str, turned: bool) -> Any:
    tones = np.clip((_TEXTURES[texture]() + 1) * (TONES // 2), 0, TONES - 1).astype(np.uint8)
    return np.ascontiguousarray(tones.T if turned else tones)


def tones(texture: str, xs: Any, ys: Any, *, turned: bool = False) -> Any:
    """A texture's tones, from 0 up to `TONES`, at these columns and rows."""
    return _tile(texture, turned).take(ys % SIDE, axis=0).take(xs % SIDE, axis=1)
