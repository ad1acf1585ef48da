"""Reads a village map whose legend is on the left: its objects, north, the river, and the lettered junctions."""

import math
from itertools import combinations, product

import numpy as np
import pytest
from scenes.illustrations.village_map.solvers import river
from scenes.ocr import CAPITALS
from scenes.read_back import box_of, within
from scipy import ndimage
from shapely import LineString, Point

from trace_tasks_core.draw import NAMED, Box, Canvas, bearing, polar, rgb
from trace_tasks_generators.illustrations.village_map import sprites
from trace_tasks_generators.illustrations.village_map.palette import palette
from trace_tasks_generators.illustrations.village_map.village import LANDMARKS, SCENERY

KINDS = [*SCENERY, *LANDMARKS]
MAP, ROSE = Box(224, 0, 1120, 896), Box(56, 78, 176, 198)
PACKING = np.array([1, 256, 65536])


def read(picture):
    colours = palette(picture.look["season"], picture.look["road_style"], picture.theme.dark)
    junctions = {picture.characters_on_disc(at, 15, CAPITALS): at for at in picture.placed("junction_")}
    spots = [at for at in picture.placed() if at not in junctions.values()]
    specimens = np.array([specimen(kind, picture.theme, colours) for kind in KINDS])
    drawn = specimens != specimens[0, 0, 0]
    things = []
    for at in spots:
        seen = picture.crop(Box.at(at, 40)) @ PACKING
        things.append((KINDS[((specimens == seen) & drawn).sum(axis=(1, 2)).argmax()], [at[0] - MAP.x0, at[1]]))
    return {
        "things": sorted(things),
        "north": north(picture),
        "river": river_middle(within(picture.painted(colours["water"]), MAP)),
        "roads": roads(picture, junctions, colours),
        "arrow": arrow(picture, junctions),
        "ring": ring(picture, spots),
    }


def specimen(kind, theme, colours):
    blank = Canvas(224, 224, theme, "modern", colours["grass"])
    sprites.draw_sprite(blank, kind, (30, 30), colours)
    return np.asarray(blank.image().crop((10, 10, 50, 50))) @ PACKING


def north(picture):
    """Where the rose's red needle points, to the nearest eighth of a turn."""
    ys, xs = within(picture.painted(picture.theme.readable(rgb("#d8362a"))), ROSE).nonzero()
    middle = (ROSE.width / 2, ROSE.height / 2)
    tip = max(zip(xs.tolist(), ys.tolist(), strict=True), key=lambda point: math.dist(point, middle))
    return 45 * round(bearing(middle, tip) / 45) % 360


def river_middle(water):
    """Whether the river runs down the page, and how far across it lies on the whole."""
    parts, _ = ndimage.label(water[::2, ::2])
    reaches = [(ys, xs) for ys, xs in ndimage.find_objects(parts) if max(ys.stop - ys.start, xs.stop - xs.start) > 30]
    whole = Box.around([(2 * x, 2 * y) for ys, xs in reaches for x, y in ((xs.start, ys.start), (xs.stop, ys.stop))])
    upright = whole.height > whole.width
    return upright, whole.center[0 if upright else 1]


def roads(picture, junctions, colours):
    """The pairs of junctions that a road joins directly."""
    paved = picture.painted(colours["road"]) | picture.painted(colours["wood"])
    joined = []
    for (first, a), (second, b) in combinations(sorted(junctions.items()), 2):
        line = LineString([a, b])
        if any(line.distance(Point(at)) < 50 for at in junctions.values() if at not in (a, b)):
            continue
        stops = [line.interpolate(far).coords[0] for far in range(30, int(line.length) - 30, 15)]
        if (
            all(within(paved, Box.at(stop, 50)).any() for stop in stops)
            and min(abs(a[0] - b[0]), abs(a[1] - b[1])) < 50
        ):
            joined.append(first + second)
    return joined


def arrow(picture, junctions):
    """The junction that the red arrow stands before."""
    if not junctions:
        return None
    parts, _ = ndimage.label(within(picture.painted(NAMED["red"]), MAP))
    x, y = box_of(parts == np.bincount(parts[parts > 0]).argmax()).center
    return min(junctions, key=lambda letter: math.dist(junctions[letter], (MAP.x0 + x, y)))


def ring(picture, spots):
    """The object with red all round it."""
    red = picture.painted(NAMED["red"])
    for at in spots:
        rim = [polar(at, 38.5, angle) for angle in range(0, 360, 30)]
        if all(red[int(y), int(x)] for x, y in rim):
            return [at[0] - MAP.x0, at[1]]
    return None


def published(trace):
    land, walk = trace["land"], trace["walk"]
    nodes = product(range(1, len(land["columns"]) - 1), range(1, len(land["rows"]) - 1))
    letters = dict(zip(nodes, walk["letters"], strict=True)) if walk else {}
    inner = [[letters.get(tuple(end)) for end in road] for road in land["roads"]]
    x0, y0, x1, y1 = river(land).bounds
    return {
        "things": sorted((thing["kind"], thing["spot"]) for thing in trace["scenery"] + trace["landmarks"]),
        "north": trace["north"],
        "river": (land["upright"], pytest.approx((x0 + x1) / 2 if land["upright"] else (y0 + y1) / 2, abs=10)),
        "roads": sorted("".join(sorted(ends)) for ends in inner if all(ends)),
        "arrow": walk and letters[tuple(walk["start"][1])],
        "ring": trace["ring"],
    }
