"""One cube as a small picture. In a parallel projection, all the cubes of a figure look alike."""

from collections.abc import Iterable
from functools import reduce
from itertools import compress
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from .colours import Colour, rgb
from .geometry import Point
from .shading import dimmed
from .space import Vector, dot, length, plus, scaled, unit
from .textures import TONES, tones
from .voxel_views import View

RED = rgb("#f0443a")

_LAMP = unit((-0.42, -0.72, 0.55))  # right, down and towards the viewer
_AMBIENT, _DIRECT = 0.75, 0.36
_PATCH = 96
_FULL, _WHOLE = 255, 256
_LINE_SHARE, _THINNEST_LINE, _BOLD_LINE = 0.022, 1.5, 1.5
_INLAY_REACH, _INLAY_WIDTH, _INLAY_EDGE = 0.26, 0.05, 0.035
_BEVEL_LIGHT, _INLAY_LIGHT, _INLAY_SHADE = 0.34, 0.55, 0.05


class Material(NamedTuple):
    """`bevel` is a share of the edge. An `inlay` is a ring or a square that is pressed into each face.

    `plain` is a colour beside which red stands out.
    """

    colours: str
    line: str
    bevel: float = 0
    texture: str = ""
    grain: float = 0
    inlay: str = ""
    sheen: float = 0
    plain: str = "#e4e2dc"

    @property
    def palette(self) -> list[Colour]:
        return list(map(rgb, self.colours.split()))


MATERIALS = {
    "wood": Material("#e6b97c #d9a066 #ecca98 #cf925c #e0ad80", "#3a2210", 0.07, "wood", 0.3, plain="#efd6ac"),
    "clay": Material(
        "#e58f6a #9dbb8f #e5bd72 #8fb2c9 #cf9cb4 #d9c3a5", "#3b2823", 0.16, "speckle", 0.1, plain="#a9c7b4"
    ),
    "plastic": Material(
        "#ff6b5e #4da3ff #ffc933 #4fcf7a #b98aff #ff9a3d #3fd0d4",
        "#1b1a2e",
        0.08,
        inlay="ring",
        sheen=0.14,
        plain="#7cc0ff",
    ),
    "marble": Material("#eeeae2 #cfe3dc #ecd5d0 #d3dcec", "#2c2e36", 0.05, "marble", 0.24),
    "metal": Material(
        "#c3cad4 #e3bd62 #e0996e #9fb8cc", "#1d2026", 0.09, "cloth", 0.08, "square", 0.3, plain="#c3cad4"
    ),
    "card": Material("#ffd9a0 #b5e2fa #c8ecc0 #ffc4d0 #dccbff #fff0a8", "#23232b", plain="#c4e6f7"),
    "blueprint": Material("#3672c4", "#f4f9ff", plain="#3672c4"),
}


class Sprite:
    """A cube of one size and material in one view, ready to be painted in many places."""

    def __init__(self, view: View, edge: float, material: Material) -> None:
        self.material, self._edge, self._page = material, edge, view.page
        self._lamp = plus(plus(scaled(view.towards, _LAMP[2]), self._page[0], _LAMP[0]), self._page[1], _LAMP[1])
        line = max(_THINNEST_LINE, edge * _LINE_SHARE)
        bold = line * _BOLD_LINE
        self._reach = [ceil(edge * sum(map(abs, way)) / 2 + 2 * bold) for way in self._page]
        self._xs, ys = (np.arange(-reach, reach, dtype=np.float32) + 0.5 for reach in self._reach)
        self._ys = ys[:, None]
        fronts = view.fronts
        insides, lights = zip(*(self._face(*fronts[at:], *fronts[:at]) for at in range(3)), strict=True)
        within = np.minimum.reduce([self._between_rims(way, fronts) for way in fronts])
        inside = np.maximum(np.maximum(insides[0], insides[1]), insides[2])
        self._faces = np.where(insides[0] == inside, 0, np.where(insides[1] == inside, 1, 2))
        inside = np.minimum(inside, within)
        self._cover, self._paint = (np.clip(inside + (side * line / 2 + 0.5), 0, 1) for side in (1, -1))
        self._light = np.choose(self._faces, lights) * self._paint
        self._backs = [np.clip(np.minimum(face[::-1, ::-1], within) + (bold + 0.5), 0, 1) for face in insides]
        self._coats: dict[tuple[Colour, ...], Any] = {}
        self._lines: dict[tuple[bool, ...], tuple[Any, Any]] = {}

    def paint(self, pixels: Any, middle: Point, colours: tuple[Colour, ...], ends: tuple[bool, ...]) -> None:
        """Paint on packed pixels, in one colour or with one for each front face.

        `ends` says which back faces touch no other cube. They get a bold line, to set the cube off from farther ones.
        """
        if colours not in self._coats:
            self._coats[colours] = self._coat(colours)
        if ends not in self._lines:
            self._lines[ends] = self._line(ends)
        (x, y), (across, down), (ink, kept) = map(round, middle), self._reach, self._lines[ends]
        under = pixels[y - down : y + down, x - across : x + across]
        under[:] = dimmed(under, kept) + ink + self._coats[colours]

    def _coat(self, colours: tuple[Colour, ...]) -> Any:
        brightest, packed = self._paint * _FULL, np.zeros(self._paint.shape, np.uint32)
        for channel, values in enumerate(np.array(colours, np.float32).T):
            own = values.take(self._faces) if len(colours) > 1 else values[0]
            packed |= np.minimum(self._light * own, brightest).astype(np.uint32) << np.uint32(8 * channel)
        return packed

    def _line(self, ends: tuple[bool, ...]) -> tuple[Any, Any]:
        """The packed ink of the lines, and how many 256ths of the background each pixel keeps."""
        cover = reduce(np.maximum, compress(self._backs, ends), self._cover)
        ink = np.uint32(int.from_bytes(bytes(rgb(self.material.line)), "little"))
        return dimmed(ink, ((cover - self._paint) * _WHOLE).astype(np.uint32)), ((1 - cover) * _WHOLE).astype(np.uint32)

    def _drawn(self, way: Vector) -> Point:
        return dot(way, self._page[0]) * self._edge, dot(way, self._page[1]) * self._edge

    def _between_rims(self, way: Vector, fronts: Iterable[Vector]) -> Any:
        """For each pixel, how far it lies inside the two sides of the cube's outline that run this way."""
        x, y, _ = unit((*self._drawn(way), 0))
        half = sum(abs(dx * y - dy * x) for dx, dy in map(self._drawn, fronts)) / 2
        return half - np.abs(self._xs * y - self._ys * x)

    def _face(self, normal: Vector, first: Vector, second: Vector) -> tuple[Any, Any]:
        """For each pixel, how far it lies inside a face, and how bright the face is there."""
        (nx, ny), (ax, ay), (bx, by) = map(self._drawn, (normal, first, second))
        xs, ys, area = self._xs - nx / 2, self._ys - ny / 2, ax * by - ay * bx
        u, v = xs * (by / area) - ys * (bx / area), ys * (ax / area) - xs * (ay / area)
        far_u, far_v = np.abs(u), np.abs(v)
        high_u, high_v = abs(area) / length((bx, by, 0)), abs(area) / length((ax, ay, 0))
        inside = np.minimum((0.5 - far_u) * high_u, (0.5 - far_v) * high_v)
        material, lit_u, lit_v = self.material, dot(first, self._lamp), dot(second, self._lamp)
        even = _AMBIENT + _DIRECT * dot(normal, self._lamp)
        light = u * (material.sheen * lit_u) + v * (material.sheen * lit_v) + even
        if material.bevel:
            for at, lit in ((u, lit_u), (v, lit_v)):
                slope = at - np.clip(at, material.bevel - 0.5, 0.5 - material.bevel)
                light += slope * (_BEVEL_LIGHT * lit / material.bevel)
        if material.inlay:
            out = np.sqrt(u * u + v * v) if material.inlay == "ring" else np.maximum(far_u, far_v)
            groove = np.clip((_INLAY_WIDTH - np.abs(out - _INLAY_REACH)) / _INLAY_EDGE, 0, 1)
            light -= groove * (_INLAY_SHADE + (u * lit_u + v * lit_v) * _INLAY_LIGHT)
        if material.texture:
            patch = np.arange(_PATCH)
            grain = tones(material.texture, patch * 2, patch + _PATCH * round(dot(normal, (1, 2, 3))))
            rows, columns = (np.clip((at + 0.5) * _PATCH, 0, _PATCH - 1).astype(np.intp) for at in (u, v))
            light += (grain.take(rows * _PATCH + columns) - np.float32(TONES / 2)) * (material.grain / TONES)
        return inside, light
