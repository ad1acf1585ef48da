"""Colours what a `Sight` sees: light on each surface, the shadows of other solids, and smooth, inked edges."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import Any, NamedTuple

import numpy as np

from .bounds import bounds
from .colours import Colour
from .geometry import Box
from .rays import Rays, Values, positive, span
from .sight import Piece, Sight, cut, meet
from .solids import MOST_FACES, Solid
from .space import UP, Rotation, Vector, combined, dot, heading, minus, plus, scaled, unit

_TONES, _OWN_TONE = 256, 160  # a colour's ramp runs from black, through the colour itself, towards white
_SKY, _HEADLAMP, _SUN = 0.10, 0.16, 0.42
_HIGHLIGHT, _SQUARINGS = 0.75, 5
_PROBES = 4  # rays between two pixels, to find where an edge runs
_RED_BLUE, _GREEN, _BYTE = np.uint32(0xFF00FF), np.uint32(0xFF00), np.uint32(8)


class Light(NamedTuple):
    """Sunlight from the direction `towards`, with `ambient` light everywhere.

    `shadow` is how much a shadow darkens a backdrop, and `softness` how far it fades at its edge. Solids shade each
    other if `on_solids`. `ink` darkens the line, a pixel wide, along each edge and outline.
    """

    towards: Vector = heading(235, 52)
    ambient: float = 0.46
    shadow: float = 0.32
    softness: float = 0.3
    on_solids: bool = True
    ink: float = 0.45


def dimmed(pixels: Any, kept: Any) -> Any:
    """Packed colours, each with so many 256ths of its brightness."""
    return ((pixels & _RED_BLUE) * kept >> _BYTE) & _RED_BLUE | ((pixels & _GREEN) * kept >> _BYTE) & _GREEN


def shade_of(solid: Solid, sunward: Rays, weights: Values, light: Light) -> Values:
    """How much of the sun a solid keeps from the rays' starts, from 0 to 1: less where they only graze it."""
    enter, leave = span(solid, sunward).ends()
    depth = (leave - enter) / (weights * (max(light.softness, 0.01) * min(solid.size)))
    return depth.clip(0, 1, out=depth)


@lru_cache(maxsize=1024)
def _ramp(colour: Colour) -> Any:
    """The packed tones of a colour."""
    tone, own = np.arange(_TONES)[:, None], np.array(colour)
    lighter = own + (255 - own) * (tone - _OWN_TONE) // (_TONES - _OWN_TONE)
    channels = np.where(tone < _OWN_TONE, own * tone // _OWN_TONE, lighter)
    return (channels[:, 0] | channels[:, 1] << 8 | channels[:, 2] << 16).astype(np.uint32)


def paint_solids(pixels: Any, sight: Sight, light: Light) -> None:
    """Paint on the packed pixels of the sight's area."""
    solids = [solid for body in sight.bodies.values() for solid in body] if light.on_solids else []
    sun = Rotation.pointing(light.towards)
    extents = {id(solid): _extent(solid, sun) for solid in solids}
    for piece in sight.pieces:
        faces = cut(sight.surfaces, sight.area, piece.window) - np.uint16(piece.first)
        casters = [solid for solid in solids if _may_shade(extents[id(solid)], extents[id(piece.solid)])]
        _paint_piece(cut(pixels, sight.area, piece.window), sight, piece, faces, casters, light)
    _smooth_edges(pixels, sight, light.ink)


def _extent(solid: Solid, sun: Rotation) -> tuple[Box, ...]:
    """Boxes around a solid: as the sun sees it, the same with its head tilted, and from the side."""
    across, along, towards = ((*axis, 0.0) for axis in sun)
    views = ((across, along), (combined(across, along, 1), combined(across, along, -1)), (across, towards))
    return tuple(box for x, y in views if (box := bounds(solid, (x, y, (0, 0, 0, 1)))))


def _may_shade(caster: tuple[Box, ...], shaded: tuple[Box, ...]) -> bool:
    in_line = caster[0].overlaps(shaded[0]) and caster[1].overlaps(shaded[1])
    return in_line and caster is not shaded and caster[2].y1 > shaded[2].y0


def _paint_piece(pixels: Any, sight: Sight, piece: Piece, faces: Any, casters: Sequence[Solid], light: Light) -> None:
    solid, planes, colours = piece.solid, piece.solid.shape.planes, dict(piece.solid.painted)
    sun, eye = unit(light.towards), unit(minus(sight.camera.eye, solid.centre))
    glow, rays = plus(scaled(UP, _SKY), eye, _HEADLAMP), Rays.over(sight.camera, piece.window)
    nearness = cut(sight.nearness, sight.area, piece.window)
    sunward = Rays((*sun, 0.0), rays.base, (*rays.terms, (rays.source, nearness)))
    for face in piece.faces:
        shown, ramp = faces == face, _ramp(colours.get(face, solid.colour))
        if face < len(planes):
            normal = unit(solid.normal(planes[face][:3]))
            scattered, direct = dot(normal, glow), _SUN * max(0.0, dot(normal, sun))
            if not (direct and casters):
                np.copyto(pixels, ramp[_tones(light.ambient + scattered + direct)], where=shown)
                continue
        points = sunward.only(shown)
        if face == len(planes):
            scattered, direct = _light_on_curve(solid, points, glow, sun, unit(plus(sun, eye, 1.001)))
        if casters:
            shades = [shade_of(caster, points, points.terms[-1][1], light) for caster in casters]
            direct = direct * (1 - reduce(np.maximum, shades))
        pixels[shown] = ramp.take(_tones(light.ambient + scattered + direct))


def _tones(brightness: Values) -> Any:
    return np.clip(brightness * _OWN_TONE, 0, _TONES - 1).astype(np.uint8)


def _light_on_curve(solid: Solid, points: Rays, glow: Vector, sun: Vector, mirror: Vector) -> tuple[Any, Any]:
    """The scattered and the direct light on a curved face. Its normal is a linear function of the point."""
    points, (_, _, slope, waist) = points.within(solid), solid.shape.radius
    rise, lift = (1.0, 0.0) if solid.shape.round_axes == 3 else (-slope * slope, -slope * waist)
    (x, y, z), (width, depth, height) = solid.turn, solid.size
    own = (
        points.measure((1 / width, 0, 0, 0)),
        points.measure((0, 1 / depth, 0, 0)),
        points.measure((0, 0, rise / height, lift / height)),
    )
    size = np.sqrt(own[0] * own[0] + own[1] * own[1] + own[2] * own[2]) + np.float32(1e-12)

    def facing(way: Vector) -> Any:
        return (own[0] * dot(way, x) + own[1] * dot(way, y) + own[2] * dot(way, z)) / size

    highlight = facing(mirror).clip(0.25, 1)  # any less would underflow, which is slow
    for _ in range(_SQUARINGS):
        highlight *= highlight
    return facing(glow), _SUN * positive(facing(sun)) + _HIGHLIGHT * solid.gloss * highlight


def _smooth_edges(pixels: Any, sight: Sight, ink: float) -> None:
    """Blend and darken each pixel that has another surface beside it, by how near the edge between them runs."""
    surfaces, width = sight.surfaces.ravel(), sight.surfaces.shape[1]
    beside = np.flatnonzero(surfaces[:-1] != surfaces[1:])
    beside = beside[beside % width != width - 1]
    above = np.flatnonzero(surfaces[:-width] != surfaces[width:])
    firsts = np.concatenate((beside, above))
    if not len(firsts):
        return
    upright = np.arange(len(firsts)) >= len(beside)
    seconds = firsts + np.where(upright, width, 1)
    reach = _probe(sight, firsts, seconds, upright)
    # One sort by pixel, then by distance, puts each pixel's nearest edge first. The last two bits say where it is.
    keys = np.concatenate((firsts << 5 | reach << 2 | upright, seconds << 5 | (_PROBES - reach) << 2 | 2 | upright))
    keys.sort()
    keys = keys[np.diff(keys >> 5, prepend=-1) > 0]
    own = keys >> 5
    other = own + np.array((1, width, -1, -width)).take(keys & 3)
    gap = ((keys >> 2 & 7) * (256 // _PROBES)).astype(np.uint32)
    kept = np.minimum(gap + np.uint32(128), np.uint32(256))
    here = np.divmod(own, width)
    blend = dimmed(pixels[here], kept) + dimmed(pixels[np.divmod(other, width)], np.uint32(256) - kept)
    pixels[here] = dimmed(blend, np.uint32(256) - ((np.uint32(256) - gap) * np.uint32(round(ink * 256)) >> _BYTE))


def _probe(sight: Sight, firsts: Any, seconds: Any, upright: Any) -> Any:
    """For pairs of pixels, how many of the probes from the first to the second still meet the first one's surface."""
    rows, columns = np.divmod(firsts, sight.surfaces.shape[1])
    steps = ((np.arange(_PROBES) + 0.5) / _PROBES)[:, None]
    xs = (columns + (sight.area.x0 + 0.5) + steps * ~upright).astype(np.float32)
    ys = (rows + (sight.area.y0 + 0.5) + steps * upright).astype(np.float32)
    own, other = sight.surfaces.take(firsts), sight.surfaces.take(seconds)
    nearness, surfaces = np.zeros(xs.shape, np.float32), np.zeros(xs.shape, np.uint16)
    for piece, pairs in _pairs_by_piece(sight.pieces, own // MOST_FACES, other // MOST_FACES):
        near, met = nearness.take(pairs, axis=1), surfaces.take(pairs, axis=1)
        rays = Rays.through(sight.camera, xs.take(pairs, axis=1), ys.take(pairs, axis=1))
        meet(span(piece.solid, rays), piece.first, near, met)
        nearness[:, pairs], surfaces[:, pairs] = near, met
    return (surfaces == own).sum(axis=0)


def _pairs_by_piece(pieces: Sequence[Piece], own: Any, other: Any) -> Iterable[tuple[Piece, Any]]:
    for number, piece in enumerate(pieces, 1):
        pairs = np.flatnonzero((own == number) | (other == number))
        if len(pairs):
            yield piece, pairs
