"""Reads a map of levels 6 to 10 whose legend is on the left: its symbols, north, each one's bank, and the footpaths."""

import cmath
import math
from types import SimpleNamespace

import numpy as np
from scenes.illustrations.village_map.reader import KINDS, ROSE
from scenes.illustrations.village_map.solvers import banks
from scenes.ocr import CAPITALS
from scenes.read_back import within
from scipy import ndimage
from shapely import Point

from trace_tasks_core.draw import Box, Canvas, bearing, polar, rgb
from trace_tasks_generators.illustrations.village_map.palette import is_survey, look_palette
from trace_tasks_generators.illustrations.village_map.sprites import draw_sprite

LEFT = 224
INSIDE = Box(LEFT + 18, 18, LEFT + 1102, 1102)
HEADINGS = (-1j, 1, 1j, -1)
VEERS = np.exp(1j * np.radians(sorted(range(-36, 37, 4), key=abs)))


class Look(SimpleNamespace):
    def __getitem__(self, axis):
        return self.axes[axis]


def read(picture):
    look = Look(axes=picture.look, theme=picture.theme)
    colours = look_palette(look)
    junctions = {picture.characters_on_disc(at, 15, CAPITALS): at for at in picture.placed("junction_")}
    spots = [at for at in picture.placed() if at not in junctions.values()]
    specimens = np.array([specimen(kind, look, colours) for kind in KINDS])
    things = [(kind_at(picture, at, specimens), [at[0] - LEFT, at[1]]) for at in spots]
    found = {"things": sorted(things), "north": north(picture)}
    if junctions:
        return found | footpaths(picture, junctions, colours)
    land, _ = ndimage.label(~within(water(picture, colours, spots), INSIDE))
    corner = [[x - LEFT, y] for x, y in spots if land[int(y - INSIDE.y0), int(x - INSIDE.x0)] == land[0, 0]]
    return found | {"with the top left corner": sorted(corner)}


def specimen(kind, look, colours):
    blank = Canvas(224, 224, look.theme, "modern", colours["grass"])
    draw_sprite(blank, kind, (30, 30), colours, 0.6, sign=is_survey(look))
    return np.asarray(blank.image().crop((12, 12, 48, 48))).astype(np.int16)


def kind_at(picture, at, specimens):
    return KINDS[np.abs(specimens - picture.crop(Box.at(at, 36))).sum(axis=(1, 2, 3)).argmin()]


def water(picture, colours, spots):
    """The river's pixels, without those of any symbol that shares its colour."""
    wet = picture.painted(colours["water"]).copy()
    for at in spots:
        within(wet, Box.at(at, 34))[:] = False
    return wet


def north(picture):
    """Where the letter N stands round the rose, to the nearest 15 degrees: it is the largest, and red if any is."""
    if not picture.theme.textbook:
        ys, xs = within(picture.painted(picture.theme.readable(rgb("#d8362a"))), ROSE.inset(-20)).nonzero()
        far = np.hypot(xs - 80, ys - 80) > 57
        return 15 * round(bearing((80, 80), (xs[far].mean(), ys[far].mean())) / 15) % 360

    def ink(angle):
        return within(picture.strength, Box.at(polar(ROSE.center, 69, angle), 18)).sum()

    first = max(range(0, 90, 15), key=lambda angle: sum(ink(angle + turn) for turn in range(0, 360, 90)))
    return next(
        angle
        for angle in range(first, 360, 90)
        if picture.characters_on_disc(polar(ROSE.center, 69, angle), 12, "NESW") == "N"
    )


def footpaths(picture, junctions, colours):
    """Follows the ink from each junction, as a finger would. The arrow is the one thick patch on it."""
    ink = picture.painted(colours["path"]) | picture.painted(colours["marked"])
    ridge = ndimage.gaussian_filter(ink.astype(np.float32), 1.5)
    centers = {letter: complex(*at) for letter, at in junctions.items()}
    ends = {(letter, way): followed(ridge, centers, at, way) for letter, at in centers.items() for way in HEADINGS}
    ys, xs = within(ndimage.minimum_filter(ink, 8), INSIDE).nonzero()
    arrow = complex(xs.mean() + INSIDE.x0, ys.mean() + INSIDE.y0)
    ahead = min(centers, key=lambda letter: abs(centers[letter] - arrow))
    return {"ends": ends, "arrow": (ahead, nearest_heading(centers[ahead] - arrow))}


def nearest_heading(way):
    return min(HEADINGS, key=lambda heading: abs(cmath.phase(way / heading)))


def followed(ridge, centers, at, way):
    """The junction that the path leads to, and the heading on which it arrives."""

    def best(reaches):
        rays = at + np.outer(way * VEERS, reaches)
        ink = ndimage.map_coordinates(ridge, [rays.imag - 0.5, rays.real - 0.5], order=1).sum(axis=1)
        return way * VEERS[ink.argmax()]

    way = best(np.arange(22, 36))
    at += 30 * way
    for _ in range(2000):
        way = best(np.arange(3, 15, 2))
        at += 4 * way
        for letter, center in centers.items():
            if abs(center - at) < 30 and math.cos(cmath.phase((center - at) / way)) > 0.8:
                return letter, nearest_heading(center - at)
    return None


def published(trace):
    things = sorted((thing["kind"], thing["spot"]) for thing in trace["scenery"] + trace["landmarks"])
    found, walk = {"things": things, "north": trace["north"]}, trace["walk"]
    if not walk:
        (bank,) = [bank for bank in banks(trace) if bank.contains(Point(18, 18))]
        return found | {"with the top left corner": sorted(spot for _, spot in things if bank.contains(Point(spot)))}
    paths = [[complex(*node) for node in path] for path in trace["sheet"]["paths"]]
    ways = paths + [path[::-1] for path in paths]
    nodes = sorted({way[0] for way in ways}, key=lambda node: (node.real, node.imag))
    letters, (tail, head) = dict(zip(nodes, walk["letters"], strict=True)), (complex(*at) for at in walk["start"])
    ends = {(letters[way[0]], way[1] - way[0]): (letters[way[-1]], way[-1] - way[-2]) for way in ways}
    return found | {"ends": ends, "arrow": (letters[head], head - tail)}
