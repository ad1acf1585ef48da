"""Rebuilds the bundled pictograms, which `pictograms.txt` lists, from Fluent Emoji Flat:

    npm pack @iconify-json/fluent-emoji-flat@1.2.6 && tar xzf iconify-json-fluent-emoji-flat-1.2.6.tgz
    python scripts/subset_pictograms.py package/icons.json

Needs shapely. Curves are flattened here, so that painting needs no trigonometry.
"""

import base64
import colorsys
import json
import re
import sys
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.svgLib.path import parse_path
from shapely import affinity

from trace_tasks_core.draw.pictogram_set import DATA, GRID, unpacked
from trace_tasks_core.draw.pictograms import composed, filled

TOLERANCE = 0.8  # of GRID, so a fifth of a pixel at a size of 256
STEPS = np.linspace(0, 1, 17)[1:, None]
MEASURED_SIZE, FRAME, CLEAR_CHANGE = 48, 96, 56
NEAR_HUE, LEAST_CHROMA = 0.075, 0.2
PLURALS = {
    "bison": "bison", "broccoli": "heads of broccoli", "cactus": "cacti", "deer": "deer", "die": "dice",
    "goose": "geese", "loaf": "loaves", "mango": "mangoes", "maple leaf": "maple leaves", "mouse": "mice",
    "potato": "potatoes", "scarf": "scarves", "sheep": "sheep", "shrimp": "shrimp", "squid": "squid",
    "tomato": "tomatoes", "volcano": "volcanoes",
}  # fmt: skip


def listed():
    """Each pictogram's group, name, and name in the source."""
    for line in Path(__file__).with_name("pictograms.txt").read_text(encoding="utf-8").splitlines()[1:]:
        if line.startswith("["):
            group = line.strip("[]")
            continue
        for entry in line.split(", "):
            name, _, source = entry.partition(" = ")
            yield group, name, source or name.replace(" ", "-")


def plural(name):
    head, of, rest = name.partition(" of ")
    if name in PLURALS or name.endswith("fish"):
        return PLURALS.get(name, name)
    if re.search("[^aeiou]y$", head):
        return head[:-1] + "ies"
    return head + ("es" if re.search("(s|x|ch|sh)$", head) else "s") + of + rest


def rings_of(path):
    rings = []

    def curve(*controls):
        points = [np.array(point) for point in (rings[-1][-1], *controls)]
        while len(points) > 1:
            points = [points[i] + (points[i + 1] - points[i]) * STEPS for i in range(len(points) - 1)]
        rings[-1] += map(tuple, points[0])

    pen = BasePen()
    pen._moveTo = lambda point: rings.append([point])
    pen._lineTo = lambda point: rings[-1].append(point)
    pen._curveToOne = pen._qCurveToOne = curve
    parse_path(path, pen)
    return [np.array([*ring, ring[0]]) for ring in rings if len(ring) > 2]


def area_of(path, even_odd):
    """What a path fills, as polygons that do not overlap."""
    rings = rings_of(path)
    x0, y0, x1, y1 = np.concatenate([np.hstack((ring[:-1], ring[1:])) for ring in rings]).T

    def is_inside(face):
        x, y = face.point_on_surface().coords[0]
        side = (x1 - x0) * (y - y0) - (x - x0) * (y1 - y0)
        winding = ((y0 <= y) & (y < y1) & (side > 0)).sum() - ((y1 <= y) & (y < y0) & (side < 0)).sum()
        return winding % 2 if even_odd else winding

    faces = shapely.polygonize([shapely.union_all([shapely.LineString(ring) for ring in rings])]).geoms
    return shapely.union_all([face for face in faces if is_inside(face)])


def layers_of(element, inherited):
    """Each colour and its area, from the back."""
    style = inherited | element.attrib
    if element.tag not in ("g", "path") or set(style) - {"d", "fill", "fill-rule", "clip-rule"}:
        raise ValueError(f"Only plainly filled paths can be bundled, not <{element.tag}> with {sorted(style)}.")
    if element.tag == "path" and style["fill"] != "none":
        code = style["fill"].removeprefix("#").lower()
        code = code if len(code) == 6 else "".join(2 * digit for digit in code)
        yield code, area_of(style["d"], style.get("fill-rule") == "evenodd")
    for child in element:
        yield from layers_of(child, style)


def fitted(layers):
    """The layers with their ink centred and GRID long, and with neighbours of one colour joined."""
    x0, y0, x1, y1 = shapely.total_bounds([area for _, area in layers])
    scale, joined = GRID / max(x1 - x0, y1 - y0), []
    for code, area in layers:
        area = affinity.scale(affinity.translate(area, -(x0 + x1) / 2, -(y0 + y1) / 2), scale, scale, origin=(0, 0))
        if joined and joined[-1][0] == code:
            area = area.union(joined.pop()[1])
        if area.area > GRID / 32:
            joined.append((code, area))
    return joined


def packed(layers):
    """The outlines, in the form that `unpacked` reads."""
    rings = [shapely.get_rings(shapely.get_parts(area.simplify(TOLERANCE))) for _, area in layers]
    contours = [np.rint(ring.coords)[:-1] for layer in rings for ring in layer]
    steps = np.diff(np.concatenate(contours), axis=0, prepend=0).T.ravel()
    words = np.concatenate(([len(layers)], list(map(len, rings)), list(map(len, contours)), steps)).astype("<i2")
    return base64.b64encode(zlib.compress(words.view(np.uint8).reshape(-1, 2).T.tobytes(), 9)).decode()


def body_of(layers):
    """The layers in the hue that shows most, the largest first, and their share of the ink."""
    seen, above = {}, shapely.Polygon()
    for index, (_, area) in reversed(list(enumerate(layers))):
        seen[index], above = area.difference(above).area, above.union(area)
    colours = [[channel / 255 for channel in bytes.fromhex(code)] for code, _ in layers]
    hues = {i: colorsys.rgb_to_hsv(*c)[0] for i, c in enumerate(colours) if max(c) - min(c) >= LEAST_CHROMA}
    families = [[i for i in hues if abs((hues[i] - hue + 0.5) % 1 - 0.5) < NEAR_HUE] for hue in hues.values()]
    families.append([i for i, colour in enumerate(colours) if i not in hues and max(colour) > 0.3])
    body = max(families, key=lambda family: sum(seen[i] for i in family))
    return sorted(body, key=seen.get, reverse=True), round(100 * sum(seen[i] for i in body) / above.area)


def changes(layers, outlines):
    """The percentage of the ink that clearly changes: in a mirror, in the least telling turn, and in both at once."""

    def pixels(turn, mirrored):
        image, left, top = composed(filled((balanced, spans), MEASURED_SIZE, turn, mirrored), colours)
        frame = np.zeros((FRAME, FRAME, 4), int)
        frame[FRAME // 2 + top :, FRAME // 2 + left :][: image.height, : image.width] = np.asarray(image)
        return frame

    def change(turn, mirrored):
        other = pixels(turn, mirrored)
        ink = (np.maximum(upright[..., 3], other[..., 3]) > 127).sum()
        return min(100, round(100 * (np.abs(upright - other).max(axis=2) > CLEAR_CHANGE).sum() / ink))

    # About its centre of mass, since a change must still show when the two are laid on each other.
    edges, spans = unpacked(outlines)
    middle = shapely.union_all([area for _, area in layers]).centroid.coords[0]
    balanced = edges - np.array([*middle, *middle])[:, None] / GRID
    colours = [tuple(bytes.fromhex(code)) for code, _ in layers]
    upright = pixels(0, False)
    turned = min(change(turn, False) for turn in (30, 45, 60, 72, 90, 120, 180))
    return change(0, True), turned, min(change(turn, True) for turn in range(0, 360, 10))


def main(source):
    icons, lines = json.loads(source.read_text(encoding="utf-8"))["icons"], []
    for group, name, key in listed():
        layers = fitted(list(layers_of(ElementTree.fromstring(f"<g>{icons[key]['body']}</g>"), {})))
        x0, y0, x1, y1 = shapely.total_bounds([area for _, area in layers])
        codes, outlines = [code for code, _ in layers], packed(layers)
        extent = [round(x1 - x0), round(y1 - y0)]
        entry = [plural(name), group, extent, codes, *body_of(layers), changes(layers, outlines), outlines]
        lines.append(f"{json.dumps(name)}:{json.dumps(entry, separators=(',', ':'))}")
    DATA.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
