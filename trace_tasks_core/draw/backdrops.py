"""Illustrated backdrops for pictograms, by day and by night, and the things that belong in each."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
from PIL import Image

from ..seeding import Stream
from .canvas import Canvas
from .colours import WHITE, Colour, mix, rgb
from .geometry import Box, Point, sin
from .pictogram_set import names_in
from .surface import PATCH
from .themes import get_theme

DAY_RIM, NIGHT_RIM = rgb("#2b2438"), rgb("#f6f3ea")
"""Each has 3:1 or more against every pixel of the backdrops by day, or by night."""

HORIZON, SEABED = 0.3, 0.8
"""How far down the park's sky ends, and the aquarium's open water."""

_BAND = 6  # a gradient's steps, in pixels: too fine to see, and far cheaper to paint and to compress
_PLANK = 10


class _Sheet(NamedTuple):
    canvas: Canvas
    box: Box
    colours: tuple[Colour, ...]
    rng: Stream
    rows: int

    def fade(self, top: float, foot: float, upper: Colour, lower: Colour) -> None:
        first, last = round(top * self.box.y1), round(foot * self.box.y1)
        for y in range(first, last, _BAND):
            colour = mix(upper, lower, (y - first) / (last - first))
            self.canvas.paint_box(0, y, int(self.box.x1), min(y + _BAND, last), colour)

    def hills(self, down: float, swell: float, colour: Colour) -> None:
        """Fill all below a rolling line, which rises from `down` by up to `swell` of the height."""
        turns, phase, steps = self.rng.uniform(300, 620), self.rng.uniform(0, 360), 48
        rises = [sin(phase + turns * i / steps) * 0.35 + sin(2.3 * turns * i / steps) * 0.15 for i in range(steps + 1)]
        ridge = [self.box.point(i / steps, down - swell * (0.5 + rise)) for i, rise in enumerate(rises)]
        foot = ceil(down * self.box.y1) + 1
        self.canvas.polygon([*ridge, (self.box.x1, foot), (0, foot)], colour)
        self.canvas.paint_box(0, foot, int(self.box.x1), int(self.box.y1), colour)

    def spots(self, spacing: int, top: float = 0, foot: float = 1) -> Iterator[Point]:
        """Random whole-pixel points between two heights, one for each square of this side."""
        for _ in range(round(self.box.x1 * self.box.y1 * (foot - top) / (spacing * spacing))):
            x, y = self.box.point(self.rng.uniform(), self.rng.uniform(top, foot))
            yield round(x), round(y)


def _aquarium(sheet: _Sheet) -> None:
    canvas, box, (shallow, deep, reef, weed, far_sand, sand), rng, _ = sheet
    sheet.fade(0, SEABED, shallow, deep)
    for at in sheet.spots(110, 0.03, 0.6):
        canvas.disc(at, rng.integer(3, 7), stroke=mix(shallow, WHITE, 0.16), width=1.5)
    sheet.hills(SEABED - 0.06, 0.16, reef)
    for x, y in sheet.spots(20, SEABED - 0.01, SEABED):
        height, phase = box.y1 * rng.uniform(0.14, 0.36), rng.uniform(0, 360)
        spine = [(x + 9 * sin(phase + 40 * i), y - height * i / 14, 9 - i * i / 23) for i in range(15)]
        left, right = ([(across + side * half, down) for across, down, half in spine] for side in (-1, 1))
        canvas.polygon(left + right[::-1], weed)
    sheet.hills(SEABED, 0.04, far_sand)
    sheet.hills(SEABED + 0.11, 0.06, sand)
    for at in sheet.spots(42, SEABED + 0.11):
        canvas.disc(at, rng.integer(3, 5), far_sand, radius_y=2)


def _park(sheet: _Sheet) -> None:
    canvas, _, (zenith, haze, cloud, far, grass, near), rng, _ = sheet
    sheet.fade(0, HORIZON, zenith, haze)
    for x, y in sheet.spots(170, 0.04, HORIZON - 0.12):
        for dx, dy, radius in ((-30, 0, 26), (0, -9, 28), (34, 1, 30)):
            canvas.disc((x + dx, y + dy), radius, cloud, radius_y=radius // 2)
    sheet.hills(HORIZON - 0.03, 0.1, mix(far, haze, 0.55))
    sheet.hills(HORIZON, 0.05, far)
    sheet.hills(rng.uniform(0.5, 0.6), 0.1, grass)
    sheet.hills(rng.uniform(0.78, 0.88), 0.1, near)
    tuft = (((-2, 0), (-5, -6)), ((0, 0), (0, -8)), ((2, 0), (5, -6)))
    for at in sheet.spots(64, HORIZON + 0.03):
        canvas.lines(tuft, mix(near, DAY_RIM, 0.1), 1.5, origin=at)


def _space(sheet: _Sheet) -> None:
    canvas, _, (zenith, glow, star, far, ground), rng, _ = sheet
    sheet.fade(0, 0.94, zenith, glow)
    for at in sheet.spots(46):
        canvas.disc(at, rng.pick((1, 1, 1.5, 2)), star)
    for at in sheet.spots(190):
        canvas.lines((((-5, 0), (5, 0)), ((0, -5), (0, 5))), star, 1.5, origin=at)
    sheet.hills(0.9, 0.09, far)
    sheet.hills(0.94, 0.05, ground)
    for at in sheet.spots(50, 0.96, 0.99):
        radius = rng.pick((9, 13, 18))
        canvas.disc(at, radius, far, radius_y=radius // 3)


def shelf_top(height: float, rows: int, row: int) -> int:
    """The y on which things stand in a row of the shelves, counted from 0 at the top."""
    return round(height * (row + 1) / rows) - _PLANK


def _shelves(sheet: _Sheet) -> None:
    canvas, box, (wall, stripe, wood, edge), rng, rows = sheet
    canvas.rect(box, wall)
    stripe_width = rng.integer(14, 36)
    for x in range(0, int(box.x1), 2 * stripe_width):
        canvas.rect(Box(x, 0, x + stripe_width, box.y1), stripe)
    for row in range(rows):
        y = shelf_top(box.y1, rows, row)
        canvas.rect(Box(0, y, box.x1, y + _PLANK + 5), mix(stripe, DAY_RIM, 0.12))
        canvas.rect(Box(0, y, box.x1, y + _PLANK), wood)
        canvas.rect(Box(0, y, box.x1, y + 3), edge)


def _stickers(sheet: _Sheet) -> None:
    canvas, box, (first, second, third), rng, _ = sheet
    papers = rng.shuffled((first, second, third))
    canvas.rect(box, papers[0])
    sheet.hills(rng.uniform(0.3, 0.42), 0.14, papers[1])
    sheet.hills(rng.uniform(0.68, 0.8), 0.14, papers[2])
    dot, step = mix(mix(first, second, 0.5), DAY_RIM, 0.2), rng.integer(36, 46)
    for row, y in enumerate(range(step // 2, int(box.y1), step)):
        for x in range(step // 4 + row % 2 * step // 2, int(box.x1), step):
            canvas.paint_box(x, y, x + 2, y + 2, dot)


def _picnic(sheet: _Sheet) -> None:
    canvas, box, (cloth, *dyes), rng, _ = sheet
    dye, check = rng.pick(dyes), rng.integer(34, 56)
    canvas.rect(box, cloth)
    columns, woven = range(-rng.below(check), int(box.x1), 2 * check), mix(cloth, dye, 0.5)
    for x in columns:
        canvas.rect(Box(x, 0, x + check, box.y1), woven)
    for y in range(-rng.below(check), int(box.y1), 2 * check):
        canvas.rect(Box(0, y, box.x1, y + check), woven)
        for x in columns:
            canvas.paint_box(x, y, x + check, y + check, dye)


# Each setting's painter, and its colours by day and by night.
_PAINTERS: dict[str, tuple[Callable[[_Sheet], None], str, str]] = {
    "aquarium": (_aquarium, "c9f1f7 86cfe8 7cc3dc 78c7b4 e6d3a3 f3e4bb", "12507a 0b2748 0a2140 0f4650 2f3a52 3b445c"),
    "park": (_park, "a9dcf7 e6f5f7 f8fcff c3e3a4 b0da8e 9fd081", "141a42 3d3a72 353a6c 234a4c 1d4240 173836"),
    "space": (_space, "c3c6f5 fde0d4 ffffff d9b8cf e8c9d3", "0a0d28 2c1d55 7f82ad 2a2750 3b3763"),
    "shelves": (_shelves, "f8eedd f3e5cd c8965f e2b885", "2b3440 27303b 6b4a31 87613f"),
    "stickers": (_stickers, "fde7ec e4f1fd fdf5d8", "2d2447 1f2f4d 1e3b43"),
    "picnic": (_picnic, "fffaf2 f8cdc6 c9def5 d0e8c4 f9e3a8", "232733 4d2b38 283f60 28473e"),
}
SETTINGS = tuple(_PAINTERS)

# Each zone of a setting, from the top: how far down it ends, its groups of pictograms, and any others.
_ZONES: dict[str, tuple[tuple[float, str, str], ...]] = {
    "aquarium": (
        (SEABED, "", "fish, tropical fish, pufferfish, dolphin, whale, shark, jellyfish, squid, turtle, shrimp, seal"),
        (1, "", "crab, lobster, coral, seashell, octopus, anchor, vase, gem, key, snail, boot, crown"),
    ),
    "park": (
        (HORIZON, "", "balloon, kite, butterfly, bee, dove, airplane, helicopter, parachute, propeller plane, bat"),
        (1, "", "tree, fir tree, tulip, mushroom, rabbit, squirrel, dog, cat, duck, swan, snail, hedgehog, bicycle, "
         "scooter, tent, slide, deer, horse, rooster, flamingo, tractor, pig, turtle, skateboard, sunflower"),
    ),
    "space": (
        (1, "", "rocket, comet, planet, flying saucer, satellite, star, crescent moon, globe, telescope, robot, "
         "lightning bolt, satellite dish, parachute, gem"),
    ),
    "shelves": ((1, "toys kitchen home music", "potted plant, cactus, trophy, sneaker, boot, locomotive, microscope"),),
    "stickers": ((1, "animals birds bugs vehicles sports", "rainbow, star, rocket, ice cream cone, guitar"),),
    "picnic": ((1, "fruit vegetables food", "teapot, coffee cup, juice box, honey pot, paper cup, spoon, ant"),),
}  # fmt: skip


def _known(setting: str) -> str:
    if setting not in SETTINGS:
        raise ValueError(f"No backdrop is called {setting!r}; choose from {', '.join(SETTINGS)}.")
    return setting


def zones(setting: str) -> list[tuple[float, tuple[str, ...]]]:
    """A setting's zones from the top: the share of the height at which each ends, and the pictograms that suit it."""
    return [
        (foot, (*(names_in(*groups.split()) if groups else ()), *others.split(", ")))
        for foot, groups, others in _ZONES[_known(setting)]
    ]


def backdrop(setting: str, width: int, height: int, rng: Stream, *, night: bool = False, rows: int = 4) -> Image.Image:
    """A quiet picture of any size, for `canvas.paint_image`. `rows` is the number of shelves, if it has any."""
    paint, *palettes = _PAINTERS[_known(setting)]
    canvas = Canvas(PATCH * ceil(width / PATCH), PATCH * ceil(height / PATCH), get_theme("paper"), "modern")
    paint(_Sheet(canvas, Box(0, 0, width, height), tuple(map(rgb, palettes[night].split())), rng, rows))
    pixels = np.ascontiguousarray(canvas.pixels[:height, :width])
    return Image.frombuffer("RGBX", (width, height), pixels.data, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]
