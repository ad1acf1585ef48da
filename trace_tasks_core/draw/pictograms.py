"""Paints the bundled pictograms of everyday things, at any size: turned, mirrored, tinted or as silhouettes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sqrt
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from .canvas import Canvas
from .colours import BLACK, WHITE, Colour, mix
from .geometry import Box, Point, cos, sin
from .pictogram_set import pictogram, unpacked
from .raster import Floats, fill_edges
from .stamps import Cache, Stamp

# Fillings cost ten times what sprites do, so neither sprites nor other shapes may push them out.
_fillings, _cached = Cache(megabytes=48), Cache(megabytes=64)
_MOST_SHADE = 0.65
_OPAQUE = 250


class Pose(NamedTuple):
    """A pictogram as it is shown. It is mirrored first, and then turned clockwise about the middle of its ink."""

    name: str
    size: int
    """The longer side of its ink, in pixels, before any turn."""
    turn: float = 0
    mirrored: bool = False
    tint: Colour | None = None
    """A new main colour. Its shades follow, and details in other hues stay."""


class Sprite(NamedTuple):
    """Pixels with premultiplied alpha, and where their top left lies from the middle."""

    image: Image.Image
    left: int
    top: int

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return 1000 + 4 * self.image.width * self.image.height


@dataclass(frozen=True, slots=True)
class Layers:
    """The coverage of each of a pictogram's layers, from the back."""

    stamps: tuple[Stamp, ...]

    @property
    def size(self) -> int:
        """About how many bytes it holds."""
        return sum(stamp.size for stamp in self.stamps)


def draw_pictogram(
    canvas: Canvas, pose: Pose, center: Point, *, rim: Colour | None = None, rim_width: int = 2, needed: bool = False
) -> None:
    """Paint a pictogram around the nearest whole pixel, with a rim outside its ink if a colour is given.

    Its own colours promise no contrast, so a `needed` one always has a rim, by default in the theme's ink.
    """
    if not canvas.paints:
        return
    x, y = round(center[0]), round(center[1])
    if rim or needed:
        canvas.paint(_rim(*pose[:4], rim_width), x, y, rim or canvas.theme.ink)
    image, left, top = sprite(pose)
    canvas.paint_image(image, x + left, y + top)
    canvas.mark(needed)


def draw_silhouette(canvas: Canvas, pose: Pose, center: Point, colour: Colour, *, needed: bool = False) -> None:
    """Paint a pictogram's whole shape in one colour."""
    if canvas.paints:
        canvas.paint(_silhouette(*pose[:4]), round(center[0]), round(center[1]), colour)
        canvas.mark(needed)


def ink_box(pose: Pose, center: Point = (0, 0)) -> Box:
    """The box around a painted pictogram, without its rim. It paints nothing, so a sampler may ask."""
    x0, y0, x1, y1 = _extent(pose.name, pose.turn, pose.mirrored)
    x, y, size = round(center[0]), round(center[1]), pose.size
    return Box(x + x0 * size, y + y0 * size, x + x1 * size, y + y1 * size)


@cache
def reach(name: str) -> float:
    """How far a pictogram's ink lies from its middle at size 1. A disc of this radius holds it in any turn."""
    xs, ys = unpacked(pictogram(name).outlines)[0][:2]
    return sqrt((xs * xs + ys * ys).max())


@lru_cache(maxsize=16384)
def _extent(name: str, turn: float, mirrored: bool) -> tuple[float, ...]:
    starts = _posed(unpacked(pictogram(name).outlines)[0], 1, turn, mirrored)[:2]
    return (*starts.min(axis=1).tolist(), *starts.max(axis=1).tolist())


def _posed(edges: Floats, size: float, turn: float, mirrored: bool) -> Floats:
    xs, ys = edges[::2] * (-size if mirrored else size), edges[1::2] * size
    posed = np.empty_like(edges)
    posed[::2] = xs * cos(turn) - ys * sin(turn)
    posed[1::2] = xs * sin(turn) + ys * cos(turn)
    return posed


def filled(outlines: tuple[Floats, Sequence[slice]], size: int, turn: float, mirrored: bool) -> Layers:
    """Unpacked outlines, through the filler."""
    if size < 1:
        raise ValueError(f"A pictogram's size must be 1 pixel or more, not {size}.")
    edges, layers = outlines
    x0, y0, x1, y1 = _posed(edges, size, turn, mirrored)
    stamps = (fill_edges(x0[own], y0[own], x1[own], y1[own], nonzero=False) for own in layers)
    return Layers(tuple(Stamp(each.left, each.top, each.width, each.height, each.dense()) for each in stamps))


@_fillings
def _layers(name: str, size: int, turn: float) -> Layers:
    return filled(unpacked(pictogram(name).outlines), size, turn, False)


def composed(layers: Layers, colours: Sequence[Colour]) -> Sprite:
    """The layers in their colours, each over those before it."""
    boxes = [Box(each.left, each.top, each.left + each.width, each.top + each.height) for each in layers.stamps]
    left, top, right, foot = map(int, boxes[0].union(*boxes))
    image = Image.new("RGBX", (right - left, foot - top), (0, 0, 0, 0))  # Pillow blends this mode's four bytes alike
    for stamp, box, colour in zip(layers.stamps, boxes, colours, strict=True):
        image.im.paste((*colour, 255), box.moved(-left, -top), stamp.core)
    return Sprite(Image.frombytes("RGBa", image.size, image.tobytes()), left, top)


def _coloured(name: str, size: int, turn: float, mirrored: bool, colours: Sequence[Colour]) -> Sprite:
    if not mirrored:
        return composed(_layers(name, size, turn), colours)
    image, left, top = composed(_layers(name, size, -turn), colours)
    return Sprite(image.transpose(Image.Transpose.FLIP_LEFT_RIGHT), -left - image.width, top)


@_cached
def sprite(pose: Pose) -> Sprite:
    """A pictogram's pixels."""
    return _coloured(*pose[:4], tinted(pose.name, pose.tint))


@lru_cache(maxsize=4096)
def tinted(name: str, tint: Colour | None) -> tuple[Colour, ...]:
    """The colours of a pictogram's layers. Those of its body stay as much lighter or darker as they were."""
    drawing = pictogram(name)
    if tint is None:
        return drawing.colours
    colours, main = list(drawing.colours), _lightness(drawing.colour)
    for layer in drawing.body:
        lighter = _lightness(colours[layer]) - main
        end, room = (WHITE, 255 - main) if lighter > 0 else (BLACK, main)
        colours[layer] = mix(tint, end, min(_MOST_SHADE, abs(lighter) / room))
    return tuple(colours)


def _lightness(colour: Colour) -> float:
    return (3 * colour[0] + 6 * colour[1] + colour[2]) / 10


@_cached
def _silhouette(name: str, size: int, turn: float, mirrored: bool) -> Stamp:
    image, left, top = _coloured(name, size, turn, mirrored, [WHITE] * len(pictogram(name).colours))
    return Stamp(left, top, image.width, image.height, image.getchannel(3))


@_fillings
def _rim(name: str, size: int, turn: float, mirrored: bool, width: int) -> Stamp:
    shape = _silhouette(name, size, turn, mirrored)
    inside = np.zeros((shape.height + 2 * width, shape.width + 2 * width), np.uint8)
    inside[width : width + shape.height, width : width + shape.width] = np.asarray(shape.mask)
    grown = inside
    for step in range(width):  # crosses and squares by turns make an octagon, which passes for a disc
        taller = _spread(grown.T).T
        grown = _spread(taller) if step % 2 else np.maximum(taller, _spread(grown))
    mask = Image.fromarray(grown * (inside < _OPAQUE))
    return Stamp(shape.left - width, shape.top - width, mask.width, mask.height, mask)


def _spread(coverage: Any) -> Any:
    """The coverage, a pixel wider to the left and to the right."""
    wider = coverage.copy()
    np.maximum(wider[:, 1:], coverage[:, :-1], out=wider[:, 1:])
    np.maximum(wider[:, :-1], coverage[:, 1:], out=wider[:, :-1])
    return wider
