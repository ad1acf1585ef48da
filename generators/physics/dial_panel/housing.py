"""What holds a dial: a turned metal bezel that stands out from the plate, its screws, and the glass."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from trace_tasks_core.draw import BLACK, Canvas, Look, Point, mix, polar
from trace_tasks_core.draw.grain import packed
from trace_tasks_core.draw.planes import MIDDLE, Plane, circle, rounded, tick
from trace_tasks_core.draw.textures import eased

from .finishes import FACES, METALS, PLATES, Face, Metal

FACE_SHARE = 0.88
"""The face's radius, as a share of the bezel's."""

FLANGE = 2.2
"""The side of a square mount, in radii. It holds the raised bezel at the steepest slant."""

_HEIGHT = 0.085
_RINGS, _LIGHTS = 640, 48
_BAND_ROWS = 32  # few enough to stay in the processor's cache
_LIGHT = polar(MIDDLE, 1, -35)
_FLANGE_SCREW = 0.9
_GLARE_EDGE = 0.3  # how far from the hub the reflection ends


def screw(canvas: Canvas, plane: Plane, metal: Metal, slot: float) -> None:
    """A slotted screw head of radius 1."""
    plane.fill(canvas, [circle(1)], metal.dark)
    plane.fill(canvas, [circle(0.8, (-0.06, -0.06))], mix(metal.plain, metal.bright, 0.4))
    plane.fill(canvas, [tick(slot, -0.8, 0.8, 0.26)], metal.dark)


def house(canvas: Canvas, look: Look, plane: Plane, *, flanged: bool) -> Plane:
    """Paint an empty instrument of radius 1, and return its face as a plane in which the face has radius 1."""
    metal, plate, top = METALS[look["bezel"]], PLATES[look["plate"]].colour, plane.moved(MIDDLE, _HEIGHT)
    if canvas.paints:
        if flanged:
            plate = mix(metal.dark, metal.plain, 0.55)
            plane.fill(canvas, [rounded(FLANGE, FLANGE, 0.2)], plate, shadow=metal.dark)
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                screw(canvas, plane.moved((x * _FLANGE_SCREW, y * _FLANGE_SCREW), 0, 0.075), metal, 40 * x)
        plane.moved((0.03, 0.045)).fill(canvas, [circle(1)], mix(plate, BLACK, 0.4))
        plane.fill(canvas, [circle(1)], mix(metal.dark, metal.plain, 0.3))
        top.fill(canvas, [circle(1)], metal.dark)
        colours, inside = _front(top.across, top.down, metal, FACES[look["face"]])
        rows, columns = inside.shape
        left, upper = int(top.origin[0]) - columns // 2, int(top.origin[1]) - rows // 2
        np.copyto(canvas.pixels[upper : upper + rows, left : left + columns], colours, where=inside)
    return top.moved(MIDDLE, 0, FACE_SHARE)


@lru_cache(maxsize=1)
def _front(across: Point, down: Point, metal: Metal, face: Face) -> tuple[Any, Any]:
    """The pixels of the bezel and the blank face, and which of them lie inside the bezel."""
    box = Plane(MIDDLE, across, down, MIDDLE).box(1)
    xs, ys = (np.arange(-int(reach), int(reach), dtype=np.float32) + 0.5 for reach in (box.x1, box.y1))
    colours, inside = np.empty((len(ys), len(xs)), "<u4"), np.empty((len(ys), len(xs)), bool)
    area = across[0] * down[1] - across[1] * down[0]
    for top in range(0, len(ys), _BAND_ROWS):
        rows = slice(top, top + _BAND_ROWS)
        u = xs * (down[1] / area) - ys[rows, None] * (down[0] / area)
        v = ys[rows, None] * (across[0] / area) - xs * (across[1] / area)
        colours[rows], inside[rows] = _lit(u, v, _shades(metal, face))
    return colours, inside


def _lit(u: Any, v: Any, shades: Any) -> tuple[Any, Any]:
    squared, towards_light = u * u + v * v, u * _LIGHT[0] + v * _LIGHT[1]
    radius = np.sqrt(squared)
    ring = np.minimum(radius * _RINGS, _RINGS - 1).astype(np.int32)
    light = ((towards_light / radius + 1) * (_LIGHTS / 2 - 0.01)).astype(np.int32)
    glared = towards_light + squared / 4 > _GLARE_EDGE
    return shades.take((ring * _LIGHTS + light) * 2 + glared), radius < 0.99


def _blend(under: Any, over: Any, share: Any) -> Any:
    return under + (np.asarray(over) - under) * share[..., None]


@cache
def _shades(metal: Metal, face: Face) -> Any:
    """A colour for each distance from the hub, each degree of facing the light, and without or with glare."""
    radius = ((np.arange(_RINGS) + 0.5) / _RINGS)[:, None, None]
    light = ((np.arange(_LIGHTS) + 0.5) * 2 / _LIGHTS - 1)[None, :, None]
    slope = np.clip((radius - FACE_SHARE) / (1 - FACE_SHARE) * 3.2 - 1.2, -1, 1)  # it dips inwards, then outwards
    lit = light * slope
    bezel = _blend(np.array(metal.plain), metal.dark, 0.8 * eased(-lit))
    bezel = _blend(bezel, metal.bright, 0.95 * eased(lit * 1.3 - 0.2) + 0.45 * eased(1 - np.abs(slope) * 3))
    bezel = _blend(bezel, metal.dark, eased((radius - 0.972) / 0.016))
    bezel = _blend(bezel, metal.dark, eased((FACE_SHARE + 0.022 - radius) / 0.012))
    shaded = 0.28 * eased((radius - FACE_SHARE + 0.06) / 0.06) * eased(0.6 + light)
    paint = _blend(np.array([face.ground, face.glare]), BLACK, shaded)
    return packed(_blend(paint, bezel, eased((radius - FACE_SHARE) / 0.012 + 0.3))).ravel()
