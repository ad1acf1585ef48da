"""A page as a phone or a flatbed scanner would capture it: slanted, in surroundings, and in uneven light."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil, floor
from typing import Any

from ..seeding import Stream
from .colours import Colour, mix, rgb
from .geometry import Box, cos, sin
from .lighting import Glare, Lighting, Shade
from .pictures import Picture
from .resampling import shrunk, warped
from .surroundings import Ground, Shadow, Surroundings
from .textures import SIDE
from .view import SIDE_STEP, Perspective, Sides, View, unstretched_frame

MOST_TILT = 2.4
"""In degrees, for any level or upright line of a page. More would blur "left of", and fatten the box of a row."""

_DESKS = (
    ("wood", "#a9763f", "#dfb67c"),
    ("wood", "#3f2616", "#7d5233"),
    ("wood", "#c4a67c", "#efdcb9"),
    ("planks", "#6b3f22", "#b97f4b"),
    ("planks", "#6f6a62", "#b9b2a5"),
    ("cloth", "#27364d", "#506788"),
    ("cloth", "#978c78", "#d5cbb6"),
    ("cloth", "#55222a", "#8e4149"),
    ("marble", "#8d8f94", "#e6e4e0"),
    ("speckle", "#26272b", "#6c6c70"),
    ("speckle", "#8a5f33", "#d2a56b"),
    ("plain", "#1f4637", "#37705a"),
    ("plain", "#a9adb2", "#cfd2d4"),
    ("plain", "#1d1d20", "#3c3b3e"),
)
_LIDS = (
    ("plain", "#f0f1f3", "#fbfbfc"),
    ("plain", "#d3d6db", "#e4e6ea"),
    ("plain", "#a2a4a8", "#b4b6ba"),
    ("plain", "#101012", "#232326"),
)
_PAPER, _BEZEL = rgb("#fbfaf7"), rgb("#0a0a0c")
_LAMPS = ((1, 0.975, 0.93), (1, 0.985, 0.96), (1, 1, 1), (0.96, 0.98, 1), (0.975, 1, 0.975))
_PAPER_TONES = ((1, 0.985, 0.94), (1, 0.97, 0.915), (0.985, 0.985, 0.975), (0.97, 0.98, 1), (0.96, 0.955, 0.94))
_MILD = 0.5  # with more uneven light than this share, a heatmap's band in the shade can match the next in the light
_OVERSCAN = 3  # pixels beyond the frame that blending and rounding may read


@dataclass(frozen=True)
class Slant:
    """A turn in degrees, and the shares by which the page's right and bottom edges are farther than its middle."""

    turn: float
    lean_x: float = 0
    lean_y: float = 0

    def of(self, page: Sides) -> Perspective:
        """The map that puts the page's middle at the origin. Its farthest corner keeps its width, so text does too."""
        x, y = page[0] / 2, page[1] / 2
        # A lean tilts the lines at the page's edges, the more so the longer the other side is.
        spare = sin(MOST_TILT - abs(self.turn)) * (1 - abs(self.lean_x) - abs(self.lean_y))
        lean_x, lean_y = _within(self.lean_x, spare * x / y), _within(self.lean_y, spare * y / x)
        zoom = 1 + abs(lean_x) + abs(lean_y)
        s, c = zoom * sin(self.turn), zoom * cos(self.turn)
        depth = (lean_x / x, lean_y / y, 1 - lean_x - lean_y)
        return Perspective((c, -s, s * y - c * x), (s, c, -s * x - c * y), depth)


@dataclass(frozen=True)
class Pose:
    """How a sheet lies in the frame.

    `border` is the sheet's width around the page. `margins` are the least room beside the sheet, for both sides
    together, and `seat` is the share of the room that lies to its left, and above it.
    """

    slant: Slant
    border: int
    margins: Sides
    seat: tuple[float, float] = (0.5, 0.5)

    def views(self, page: Sides, max_pixels: int | None) -> tuple[View, View]:
        """At full size, and within the budget. The frame grows around the page, and takes up any change of shape."""
        slanted = self.slant.of(page)
        sheet = slanted.box(Box(0, 0, *page).inset(-self.border))
        final = full = _stepped(sheet.width + self.margins[0]), _stepped(sheet.height + self.margins[1])
        if max_pixels is not None and full[0] * full[1] > max_pixels:
            final, scale = unstretched_frame(full, max_pixels)
            full = round(final[0] / scale), round(final[1] / scale)
        left, top = (full[0] - sheet.width) * self.seat[0], (full[1] - sheet.height) * self.seat[1]
        onto = slanted.shifted(left - sheet.x0, top - sheet.y0)
        return View(page, full, onto), View(page, final, onto.scaled(final[0] / full[0], final[1] / full[1]))


@dataclass(frozen=True)
class Capture:
    """All that a seed decides about a photo or a scan."""

    pose: Pose
    surroundings: Surroundings
    lighting: Lighting

    def taken(self, page: Any, max_pixels: int | None, rng: Stream) -> tuple[View, Picture]:
        """The picture of a page's pixels. It is warped at full size, where blending costs small text nothing."""
        full, final = self.pose.views((page.shape[1], page.shape[0]), max_pixels)
        back = full.onto.inverse()
        x0, y0, x1, y1 = back.box(Box(0, 0, *full.frame)).inset(-_OVERSCAN)
        seen = Box(floor(x0), floor(y0), ceil(x1), ceil(y1))
        pixels = warped(
            self.surroundings.staged(page, self.pose.border, seen), back.shifted(-seen.x0, -seen.y0), full.frame
        )
        if final.frame != full.frame:
            pixels = shrunk(Picture(pixels).shared(), final.frame).copy()
        grain = ceil(self.lighting.grain * final.frame[0] / full.frame[0])  # shrinking would have averaged it
        replace(self.lighting, grain=grain).shine_on(pixels, rng)
        return final, Picture(pixels)


_PHOTO = Pose(Slant(1.9, 0.01, -0.026), border=20, margins=(60, 60))
_SCAN = Pose(Slant(1.2), border=18, margins=(24, 24))

ROOMIEST = {"photo": _PHOTO, "scan": _SCAN}
"""The limits of each kind's poses, and so those that leave a page the least of a pixel budget."""


def _within(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))


def _stepped(length: float) -> int:
    return ceil(length / SIDE_STEP) * SIDE_STEP


def _either_way(rng: Stream, least: float, most: float) -> float:
    return rng.pick((-1, 1)) * rng.uniform(least, most)


def _margins(rng: Stream, roomiest: Pose) -> Sides:
    across, down = (rng.integer(most // 3, most) for most in roomiest.margins)
    return across, down


def _ground(rng: Stream, choices: tuple[tuple[str, str, str], ...], off_colour: float) -> Ground:
    texture, darkest, lightest = rng.pick(choices)
    cast: Colour = (rng.below(256), rng.below(256), rng.below(256))
    ends = (mix(rgb(code), cast, off_colour) for code in (darkest, lightest))
    return Ground(texture, next(ends), next(ends), rng.chance(), (rng.below(SIDE), rng.below(SIDE)))


def _photo(rng: Stream, dark: bool, coloured: bool) -> Capture:
    """A sheet on a desk. A dark page is on a tablet's screen, or is printed with a white margin."""
    most = _PHOTO.slant
    slant = Slant(_either_way(rng, 0.4, most.turn), _either_way(rng, 0, most.lean_x), rng.uniform(0.3, 1) * most.lean_y)
    away = rng.uniform(0, 360)  # from the lamp
    on_tablet, has_margin, stacked = rng.chance(0.6) and dark, rng.chance(0.3) or dark, rng.chance(0.3)
    height = rng.uniform(7, 11) if on_tablet else rng.uniform(2, 6)
    surroundings = Surroundings(
        _ground(rng, _DESKS, off_colour=0.05),
        Shadow((height * sin(away), -height * cos(away)), 4 + 2.5 * height, rng.uniform(0.35, 0.6)),
        border_colour=_BEZEL if on_tablet else _PAPER,
        beneath=(round(_either_way(rng, 4, 12)), round(_either_way(rng, 4, 12))) if stacked and not on_tablet else None,
    )
    lighting = _lamp_light(rng, away, _MILD if coloured else 1, on_paper=not on_tablet)
    border, seat = rng.integer(12, _PHOTO.border) * has_margin, (rng.uniform(0.25, 0.75), rng.uniform(0.25, 0.75))
    return Capture(Pose(slant, border, _margins(rng, _PHOTO), seat), surroundings, lighting)


def _lamp_light(rng: Stream, away: float, strength: float, *, on_paper: bool) -> Lighting:
    """Light that falls off along a bearing, glare on the lamp's side, and often the shadow of an arm."""
    edge, arm_depth = rng.uniform(0.1, 0.7), strength * rng.uniform(0.04, 0.07) * rng.chance(0.6)
    arm = Shade(rng.uniform(100, 260), edge, edge + rng.uniform(0.12, 0.4), arm_depth)
    spot = (-0.6 * sin(away) + rng.uniform(-0.3, 0.3), 0.6 * cos(away) + rng.uniform(-0.3, 0.3))
    return Lighting(
        tint=rng.pick(_LAMPS),
        shades=(Shade(away, -1.3, 1.3, strength * rng.uniform(0.05, 0.09)), arm),
        veil=rng.uniform(0, 3),
        grain=rng.pick((6, 8, 10)),
        fibres=0.012 * on_paper,
        vignette=strength * rng.uniform(0.02, 0.06),
        glare=Glare(spot, (rng.uniform(0.4, 0.9), rng.uniform(0.4, 0.9)), strength * rng.uniform(10, 20)),
    )


def _scan(rng: Stream, dark: bool, coloured: bool) -> Capture:
    """A sheet under a scanner's lid, pushed towards one corner of the glass, and lifting off it along one edge."""
    surroundings = Surroundings(
        _ground(rng, _LIDS, off_colour=0.01),
        Shadow((rng.uniform(-1, 1), _either_way(rng, 1, 3)), rng.uniform(5, 10), rng.uniform(0.35, 0.6)),
        border_colour=_PAPER,
    )
    depth = rng.uniform(0.03, 0.13) * (_MILD if coloured else 1)
    lifted = Shade(rng.pick((0, 90, 180, 270)), rng.uniform(0.7, 0.85), 1.05, depth)
    lighting = Lighting(
        tint=rng.pick(_PAPER_TONES),
        shades=(Shade(rng.pick((90, 270)), -1, 1, rng.uniform(0, 0.03)), lifted),
        veil=rng.uniform(2, 9),
        grain=rng.pick((6, 8, 10)),
        fibres=rng.uniform(0.015, 0.035),
        streaks=rng.uniform(0, 0.025),
    )
    seat = 0.5 + _either_way(rng, 0.2, 0.4), 0.5 + _either_way(rng, 0.2, 0.4)
    slant, border = Slant(_either_way(rng, 0.25, _SCAN.slant.turn)), rng.integer(10, _SCAN.border) * dark
    return Capture(Pose(slant, border, _margins(rng, _SCAN), seat), surroundings, lighting)


CAPTURES: dict[str, Callable[[Stream, bool, bool], Capture]] = {"photo": _photo, "scan": _scan}
"""Each picks a capture, given whether the page is dark, and whether its answers may rest on colours."""
