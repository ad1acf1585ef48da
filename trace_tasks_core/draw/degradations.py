"""Seeded damage for robustness studies. Nothing moves, so annotations stay true."""

from collections.abc import Callable
from hashlib import shake_128
from io import BytesIO

import numpy as np
from PIL import Image, ImageFilter

from ..seeding import Stream
from .surface import Surface


def _jpeg(image: Image.Image, rng: Stream) -> Image.Image:
    file = BytesIO()
    image.save(file, "JPEG", quality=rng.integer(15, 50), subsampling="4:2:0")
    return Image.open(file).convert("RGB")


def _blur(image: Image.Image, rng: Stream) -> Image.Image:
    return image.filter(ImageFilter.GaussianBlur(rng.integer(3, 6) / 4))


def _noise(image: Image.Image, rng: Stream) -> Image.Image:
    pixels = np.asarray(image, np.int16)
    raw = np.frombuffer(shake_128(str(rng.word()).encode()).digest(pixels.size), np.uint8).reshape(pixels.shape)
    triangular = (raw >> 4).astype(np.int16) - (raw & 15)
    return Image.fromarray((pixels + triangular * rng.integer(1, 3)).clip(0, 255).astype(np.uint8))


def _low_resolution(image: Image.Image, rng: Stream) -> Image.Image:
    eighths = rng.integer(4, 6)
    small = image.resize((image.width * eighths // 8, image.height * eighths // 8), Image.Resampling.BOX)
    return small.resize(image.size, Image.Resampling.BILINEAR)


_KINDS: dict[str, Callable[[Image.Image, Stream], Image.Image]] = {
    "jpeg": _jpeg,
    "blur": _blur,
    "noise": _noise,
    "low_resolution": _low_resolution,
}


def degrade(surface: Surface, kind: str, rng: Stream) -> None:
    """Damage the picture in place, at a random strength. `mixed` picks one of the other kinds."""
    damage = rng.pick(list(_KINDS.values())) if kind == "mixed" else _KINDS[kind]
    surface.replace(damage(surface.image(), rng))
