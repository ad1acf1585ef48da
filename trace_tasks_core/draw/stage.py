"""Draws solids in perspective, before flat backdrops that catch their shadows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .bounds import bounds, projection
from .camera import Camera
from .canvas import Canvas
from .colours import Colour
from .geometry import Box, Point
from .raster import fill_contours
from .rays import Rays
from .shading import Light, dimmed, paint_solids, shade_of
from .sight import Sight, blank, cut
from .solids import Bodies, Solid
from .space import Vector, combined, cross, dot, minus, plus, scaled, unit, weigh

__all__ = ["Backdrop", "Light", "draw_view", "level", "paint_backdrops", "paint_flat", "upright"]

Polygon = Sequence[Vector]

_DAYLIGHT = Light()
_HAIR = 1 / 64
_GRAZING = 0.05  # light that is flatter than this to a backdrop throws no shadows on it


class Backdrop(NamedTuple):
    """A floor, wall or table top: a convex polygon, seen only from the side on which its corners run anticlockwise.

    It hides earlier backdrops, but never a solid. `pattern` is layers of polygons on it, such as tiles or a rug.
    """

    corners: Polygon
    colour: Colour
    pattern: Sequence[tuple[Colour, Sequence[Polygon]]] = ()
    shadowed: bool = True

    @property
    def normal(self) -> Vector:
        """The way that it faces."""
        first, second, third = self.corners[:3]
        return unit(cross(minus(second, first), minus(third, second)))


def level(x0: float, y0: float, x1: float, y1: float, height: float = 0) -> list[Vector]:
    """The corners of a rectangle that faces up."""
    return [(x0, y0, height), (x1, y0, height), (x1, y1, height), (x0, y1, height)]


def upright(left: Point, right: Point, bottom: float, top: float) -> list[Vector]:
    """The corners of a wall between two points of the floor, which are left and right for someone who faces it."""
    return [(*left, bottom), (*right, bottom), (*right, top), (*left, top)]


def draw_view(
    canvas: Canvas, camera: Camera, bodies: Bodies, backdrops: Iterable[Backdrop] = (), light: Light = _DAYLIGHT
) -> Sight:
    """Draw into the camera's frame, over what is there, and return what shows of each thing."""
    if not canvas.box.holds(camera.frame):
        raise ValueError(f"The camera's frame {tuple(camera.frame)} reaches outside the canvas.")
    sight = Sight(camera, bodies)
    if canvas.paints:
        paint_backdrops(canvas, camera, backdrops, [solid for body in bodies.values() for solid in body], light)
        paint_solids(cut(canvas.pixels, canvas.box, sight.area), sight, light)
    return sight


def paint_backdrops(
    canvas: Canvas, camera: Camera, backdrops: Iterable[Backdrop], solids: Sequence[Solid], light: Light
) -> None:
    """Paint only the backdrops and the shadows of some solids, which need not be those that are drawn next."""
    if not canvas.paints:
        return
    for backdrop in backdrops:
        if dot(minus(camera.eye, backdrop.corners[0]), backdrop.normal) <= 0:
            continue
        for colour, polygons in ((backdrop.colour, [backdrop.corners]), *backdrop.pattern):
            paint_flat(canvas, camera, polygons, colour)
        if backdrop.shadowed and light.shadow and dot(unit(light.towards), backdrop.normal) > _GRAZING:
            _cast_shadows(canvas, camera, backdrop, solids, light)


def paint_flat(canvas: Canvas, camera: Camera, polygons: Iterable[Polygon], colour: Colour) -> None:
    """Paint flat polygons of one colour as the camera sees them, unlit and over everything."""
    if not canvas.paints:
        return
    outlines = [outline for outline in map(camera.polygon, polygons) if outline]
    # An edge that was clipped to the frame must not stray over it.
    x0, y0, x1, y1 = camera.frame
    outlines = [[(min(max(x, x0), x1), min(max(y, y0), y1 - _HAIR)) for x, y in outline] for outline in outlines]
    outlines = [outline for outline in outlines if min(Box.around(outline).width, Box.around(outline).height) > 0.25]
    if outlines:
        canvas.paint(fill_contours(outlines, nonzero=True), 0, 0, colour)
        canvas.mark(False)


def _cast_shadows(canvas: Canvas, camera: Camera, backdrop: Backdrop, solids: Sequence[Solid], light: Light) -> None:
    sun, normal, anchor = unit(light.towards), backdrop.normal, backdrop.corners[0]
    area = camera.window(backdrop.corners)
    if area is None:
        return
    # The nearness of the backdrop along a ray from the eye is this linear function of the ray's direction.
    plane = (*scaled(normal, 1 / dot(minus(anchor, camera.eye), normal)), 0.0)
    rims = _rims(camera, backdrop.corners)
    shades, slant = blank(area, np.uint8), dot(sun, normal)
    # Takes a point to where its shadow falls, and then into the picture.
    height = (*normal, -dot(normal, anchor))
    x, y, depth = (combined(form, height, -dot(form[:3], sun) / slant) for form in projection(camera))
    lens = camera._replace(frame=area)
    for solid in solids:
        if box := bounds(solid, (x, y, depth)):
            window = lens.pixels_of(box)
        else:
            window = lens.window([plus(at, sun, -weigh(height, (*at, 1)) / slant) for at in solid.corners()])
        if window is None:
            continue
        rays = Rays.over(camera, window)
        terms = tuple((combined(vector, rays.source, weigh(plane, vector)), values) for vector, values in rays.terms)
        sunward = Rays((*sun, 0.0), combined(rays.base, rays.source, weigh(plane, rays.base)), terms)
        shade = shade_of(solid, sunward, np.abs(rays.measure(plane)) + np.float32(1e-9), light)
        x0, y0, x1, y1 = window
        frustum = [camera.ray(pixel) for pixel in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))]
        for rim in rims:
            if any(dot(way, rim) < 0 for way in frustum):
                shade *= rays.measure((*rim, 0.0)) > 0
        part = cut(shades, area, window)
        np.maximum(part, (shade * (255 * light.shadow)).astype(np.uint8), out=part)
    pixels, shaded = cut(canvas.pixels, canvas.box, area), shades > 0
    pixels[shaded] = dimmed(pixels[shaded], np.uint32(256) - shades[shaded].astype(np.uint32))


def _rims(camera: Camera, corners: Polygon) -> list[Vector]:
    """For each side of a polygon that faces the eye, the inward normal of the plane through it and the eye."""
    ways = [minus(corner, camera.eye) for corner in corners]
    return [cross(way, ways[at - 1]) for at, way in enumerate(ways)]
