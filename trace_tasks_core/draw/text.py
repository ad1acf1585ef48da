"""Glyphs from the bundled fonts. Outlines go through our own filler, as FreeType's pixels vary by release."""

import threading
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .geometry import Point, along
from .raster import Floats, Integers, Sheet, edges_of, fill_contours, fill_edges, fill_sheet
from .stamps import Cache, Stamp

FONTS = ("modern", "open", "humanist", "grotesque", "slab", "mono", "narrow")
CAP_HEIGHT = 0.72
"""Every font is scaled so that its capitals are this share of the text size."""

_FALLBACK = "symbols"
_CURVE_STEPS = [step / 6 for step in range(1, 7)]

# Characters that tend to be needed together, and so are filled together. A sheet has room for ten.
_GROUPS = ("0123456789", "aeilnorst", "cdghmpuy", "bfkvw", "ABCDEF", "GHLMNPRST")
_GROUP_OF = {character: group for group in _GROUPS for character in group}
_LARGEST_ON_SHEET = 40
_HALF_PIXEL_ON = np.array([[0.5], [0], [0.5], [0]])

# Text has a cache of its own, or large shapes that are used only once would keep pushing it out.
_cached = Cache(megabytes=64)

Outline = tuple[float, list[list[Point]]]


class _Faces(threading.local):
    """Each thread opens its own fonts: fontTools decodes a glyph in place, so two threads would garble it."""

    def __init__(self) -> None:
        self.get = cache(_face)


def _face(font: str, bold: bool) -> tuple[Any, dict[int, str], float]:
    from fontTools.ttLib import TTFont

    path = next((Path(__file__).parent / "fonts").glob(f"{font}-{'bold' if bold else 'regular'}.*"))
    face = TTFont(path, lazy=False)
    glyphs, names = face.getGlyphSet(), face.getBestCmap()
    capital = max(y for contour in _contours(glyphs, names[ord("H")]) for _, y in contour)
    return glyphs, names, CAP_HEIGHT / capital


_faces = _Faces()


def _on_curve(controls: list[Point], fraction: float) -> Point:
    while len(controls) > 1:
        controls = [along(controls[i], controls[i + 1], fraction) for i in range(len(controls) - 1)]
    return controls[0]


def _contours(glyphs: Any, name: str) -> list[list[Point]]:
    from fontTools.pens.basePen import BasePen

    contours: list[list[Point]] = []

    def curve(*controls: Point) -> None:
        contours[-1] += [_on_curve([contours[-1][-1], *controls], fraction) for fraction in _CURVE_STEPS]

    pen = BasePen(glyphs)
    pen._moveTo = lambda point: contours.append([point])
    pen._lineTo = lambda point: contours[-1].append(point)
    pen._curveToOne = pen._qCurveToOne = curve
    glyphs[name].draw(pen)
    return contours


@cache
def outline(font: str, bold: bool, character: str) -> Outline:
    """A character's advance and contours at size 1, with its baseline at y = 0."""
    for candidate in (font, _FALLBACK):
        glyphs, names, scale = _faces.get(candidate, bold)
        if name := names.get(ord(character)):
            contours = [[(x * scale, -y * scale) for x, y in contour] for contour in _contours(glyphs, name)]
            return glyphs[name].width * scale, contours
    raise ValueError(f"No bundled font has the character {character!r}; draw it from shapes instead.")


@lru_cache(maxsize=32768)
def line_layout(font: str, bold: bool, text: str) -> tuple[float, tuple[tuple[str, float], ...]]:
    """A line's width at size 1, and where each inked character starts."""
    starts, pen = [], 0.0
    for character in text:
        advance, contours = outline(font, bold, character)
        if contours:
            starts.append((character, pen))
        pen += advance
    return pen, tuple(starts)


@_cached
def glyph(font: str, bold: bool, size: int, character: str, half: int, turned: bool) -> Stamp:
    """A character, moved on by half a pixel if `half`, and reading upwards if `turned`."""
    group = _GROUP_OF.get(character)
    if group and size <= _LARGEST_ON_SHEET and not turned:
        return _sheet(font, bold, size, group).stamp(group.index(character) + half * len(group))
    x0, y0, x1, y1 = _edges(font, bold, character)[0] * size
    x0, x1 = x0 + half / 2, x1 + half / 2
    return fill_edges(y0, -x0, y1, -x1, nonzero=True) if turned else fill_edges(x0, y0, x1, y1, nonzero=True)


@_cached
def _sheet(font: str, bold: bool, size: int, group: str) -> Sheet:
    """A group's characters, and then each of them again, moved on by half a pixel."""
    edges, counts = _edges(font, bold, group)
    edges = edges * size
    return fill_sheet(np.concatenate((edges, edges + _HALF_PIXEL_ON), axis=1), np.concatenate((counts, counts)))


@cache
def _edges(font: str, bold: bool, characters: str) -> tuple[Floats, Integers]:
    """The characters' edges at size 1, and how many of them each has."""
    each = [edges_of(outline(font, bold, character)[1]) for character in characters]
    return np.concatenate(each, axis=1), np.array([edges.shape[1] for edges in each])


@_cached
def symbol(character: str, size: int, solid: bool) -> Stamp:
    """A character of the symbol font, centred on its ink. `solid` fills its holes."""
    contours = outline(_FALLBACK, False, character)[1]
    xs, ys = zip(*(point for contour in contours for point in contour), strict=True)
    middle_x, middle_y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    placed = [[((x - middle_x) * size, (y - middle_y) * size) for x, y in contour] for contour in contours]
    return fill_contours([contour for contour in placed if not solid or _is_outer(contour)], nonzero=True)


def _is_outer(contour: list[Point]) -> bool:
    return sum((contour[i - 1][0] - x) * (contour[i - 1][1] + y) for i, (x, y) in enumerate(contour)) > 0
