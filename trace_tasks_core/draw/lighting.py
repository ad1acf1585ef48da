"""Uneven light, glare, the paper's tone and grain. They are kept mild, as answers may rest on colours."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..seeding import Stream
from .geometry import Point, cos, sin
from .textures import SIDE, TONES, eased, random_bytes, tones

_BLOCK = 4  # light is worked out once for a square of pixels this wide
_BAND_ROWS = 32
_SPECKS = 1 << 16
_WHOLE = 256
_RARE = 32  # of 256 specks are dark, and as many are light
_EACH_CHANNEL = np.uint64(1 | 1 << 16 | 1 << 32)


@dataclass(frozen=True)
class Shade:
    """Takes a share `depth` of the light towards a bearing, fading in between two distances from the middle.

    Places and distances are in halves of the picture's sides, so its edges are at -1 and 1.
    """

    bearing: float
    start: float
    end: float
    depth: float


@dataclass(frozen=True)
class Glare:
    """A soft oval that adds up to `levels` to black."""

    center: Point
    radii: tuple[float, float]
    levels: float


@dataclass(frozen=True)
class Lighting:
    """`tint` is the share of red, green and blue that paper and lamp leave. `veil` and `grain` are in levels of 255.

    `vignette`, `fibres` and `streaks` are the shares of the light that the corners, the paper and a sensor may take.
    """

    tint: tuple[float, float, float]
    shades: tuple[Shade, ...]
    veil: float
    grain: int
    fibres: float
    vignette: float = 0
    streaks: float = 0
    glare: Glare | None = None

    def shine_on(self, pixels: Any, rng: Stream) -> None:
        """Light the pixels in place. Their sides are multiples of 32."""
        height, width = pixels.shape
        gains, lifts = self._fields(width // _BLOCK, height // _BLOCK, rng)
        grain = _grain(self.grain)
        specks = _BAND_ROWS // 2 * width  # two rows share their grain, which halves the PNG's size and cost
        for top in range(0, height, _BAND_ROWS):
            rows, blocks = slice(top, top + _BAND_ROWS), slice(top // _BLOCK, (top + _BAND_ROWS) // _BLOCK)
            # Each channel gets 16 bits, whose upper byte is the result. The gains leave room for all that is added.
            band = pixels[rows].view(np.uint8).astype("<u2").reshape(-1, _BLOCK // 2, 2, 4 * width)
            band *= gains[blocks].repeat(_BLOCK, axis=1).view("<u2")[:, None, None]
            start = 2 * rng.below((len(grain) - specks) // 2)
            added = grain[start : start + specks].reshape(-1, _BLOCK // 2, width)
            band += (added + lifts[blocks].repeat(_BLOCK, axis=1)[:, None]).view("<u2")[:, :, None]
            band >>= 8
            pixels[rows].view(np.uint8)[:] = band.reshape(_BAND_ROWS, -1)

    def _fields(self, columns: int, rows: int, rng: Stream) -> tuple[Any, Any]:
        """For each block, what its channels are multiplied by and what is added to them, packed in 64 bits."""
        x = (np.arange(columns, dtype=np.float32) * 2 + 1) / columns - 1
        y = (np.arange(rows, dtype=np.float32)[:, None] * 2 + 1) / rows - 1
        light = 1 - (x * x * (self.vignette / 2) + y * y * (self.vignette / 2))
        for shade in self.shades:
            if shade.depth:
                span = shade.end - shade.start
                faded = (x * sin(shade.bearing) - shade.start) / span - y * (cos(shade.bearing) / span)
                light *= 1 - shade.depth * eased(faded)
        xs, ys = np.arange(columns) + rng.below(SIDE), np.arange(rows) + rng.below(SIDE)
        light *= 1 - tones("speckle", 2 * xs, 2 * ys) * np.float32(self.fibres / TONES)
        light *= 1 - tones("cloth", xs, ys[:1]) * np.float32(self.streaks / TONES)
        lift = np.full_like(light, self.veil)
        if glare := self.glare:
            across, down = (x - glare.center[0]) / glare.radii[0], (y - glare.center[1]) / glare.radii[1]
            spot = eased(1 - np.sqrt(across * across + down * down))
            lift += glare.levels * spot
            light += (1 - light) * spot
        light *= _WHOLE - (lift + self.grain) * (_WHOLE / 255)
        gains = np.zeros((rows, columns, 4), "<u2")
        for channel, share in enumerate(self.tint):
            gains[..., channel] = light * share
        return gains.view("<u8")[..., 0], (lift * _WHOLE).astype("<u2") * _EACH_CHANNEL


@cache
def _grain(levels: int) -> Any:
    """Grey specks two pixels wide: a few at 0, a few at `levels`, and the rest halfway. More values compress worse."""
    raw = random_bytes("grain", _SPECKS)
    halves = (raw >= _RARE).astype("<u8") + (raw >= _WHOLE - _RARE)
    return (halves * levels // 2 * _WHOLE * _EACH_CHANNEL).repeat(2)
