"""What lies around a page: its own border, its shadow, and a desk or a scanner's lid."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .colours import Colour
from .geometry import Box
from .resampling import flag_edges
from .textures import TONES, eased, tones

_COLOUR_BYTES = np.uint32(0xFFFFFF)
_SHADES = 48
_SHARP_SHADOW = 7  # farther from the sheet, the ground is too soft to show steps when it is warped without blending
_LOWER_SHEET, _CONTACT_SHADE = (238, 236, 230), 0.75


@dataclass(frozen=True)
class Ground:
    """A texture between two colours, from some place in its tile."""

    texture: str
    darkest: Colour
    lightest: Colour
    turned: bool
    origin: tuple[int, int]


@dataclass(frozen=True)
class Shadow:
    """How far the sheet's shadow is shifted, how wide its soft edge is, and the share of the light that it takes."""

    shift: tuple[float, float]
    softness: float
    depth: float


@dataclass(frozen=True)
class Surroundings:
    """The border is a printer's margin or a tablet's bezel. `beneath` is how far a second sheet is out of line."""

    ground: Ground
    shadow: Shadow
    border_colour: Colour
    beneath: tuple[int, int] | None = None

    def staged(self, page: Any, border: int, seen: Box) -> Any:
        """The part `seen` of the page's own plane, ready to be warped. It holds the page and its border."""
        stage = np.empty((int(seen.height), int(seen.width)), "<u4")
        height, width = page.shape

        def part(box: Box) -> Any:
            x0, y0, x1, y1 = (max(int(side), 0) for side in box.moved(-seen.x0, -seen.y0))
            return stage[y0:y1, x0:x1]

        printed = Box(0, 0, width, height)
        sheet = printed.inset(-border)
        lower, palette = sheet.moved(*self.beneath or (0, 0)), self._palette()
        for strip in _around(sheet, seen):
            part(strip)[:] = palette.take(self._shaded_tones(strip, sheet.union(lower)))
        if self.beneath:
            part(lower)[:] = _packed(np.array(_LOWER_SHEET))
            part(sheet.inset(-1))[:] = _packed(np.array(_LOWER_SHEET) * _CONTACT_SHADE)
        for strip in _around(printed, sheet):
            part(strip)[:] = _packed(np.array(self.border_colour))
        np.bitwise_and(page, _COLOUR_BYTES, out=part(printed))
        flag_edges(part(sheet.union(lower).inset(-_SHARP_SHADOW)))
        return stage

    def _palette(self) -> Any:
        """The ground's colour for each shade and tone."""
        darkest, lightest = np.array(self.ground.darkest), np.array(self.ground.lightest)
        colours = darkest + (lightest - darkest) * (np.arange(TONES)[:, None] / TONES)
        light = 1 - self.shadow.depth * np.arange(_SHADES + 1) / _SHADES
        return _packed(light[:, None, None] * colours).ravel()

    def _shaded_tones(self, strip: Box, sheets: Box) -> Any:
        ground, softness = self.ground, self.shadow.softness
        xs, ys = np.arange(int(strip.x0), int(strip.x1)), np.arange(int(strip.y0), int(strip.y1))
        cast = sheets.moved(*self.shadow.shift)
        across = eased(np.minimum(xs - cast.x0, cast.x1 - xs) / softness + 0.7).astype(np.float32)
        down = eased(np.minimum(ys - cast.y0, cast.y1 - ys) / softness + 0.7).astype(np.float32)
        shades = (down[:, None] * _SHADES * across).astype(np.int16)
        return shades * TONES + tones(
            ground.texture, xs + ground.origin[0], ys + ground.origin[1], turned=ground.turned
        )


def _around(inner: Box, outer: Box) -> list[Box]:
    """Four strips that cover what the outer box has beyond the inner one."""
    beside = outer._replace(y0=inner.y0, y1=inner.y1)
    above, below = outer._replace(y1=inner.y0), outer._replace(y0=inner.y1)
    return [above, below, beside._replace(x1=inner.x0), beside._replace(x0=inner.x1)]


def _packed(colours: Any) -> Any:
    whole = colours.astype("<u4")
    return whole[..., 0] | whole[..., 1] << 8 | whole[..., 2] << 16
