"""Reads levers by counting marks, and gear trains by counting teeth and following belts."""

import math
from itertools import combinations, pairwise

import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import runs
from scipy import ndimage

from trace_tasks_core.draw import Box, along

MODULES = np.array([6, 7, 8, 10, 12])  # the pixels of pitch diameter that a tooth may take
TEETH = np.arange(8, 61)
TURN = np.linspace(0, 2 * np.pi, 720, endpoint=False)


def read_lever(picture):
    """The newtons at each mark, counted from the pivot: negative above the beam, and None for a question mark."""
    x, y = map(int, picture.places["pivot"])
    beam = picture.pixels[y]
    fill = picture.colour_at((x + 14, y))
    plain = [run for run in runs((beam == fill).all(axis=1)) if np.ptp(run) > 8]
    marks = [(before[1] + after[0]) / 2 for before, after in pairwise(plain)]

    def nearest(across):
        assert np.abs(np.subtract(marks, across)).min() <= 1
        return int(np.abs(np.subtract(marks, across)).argmin())

    loads = {}
    for at in picture.placed("load_"):
        text = picture.characters(Box.at(at, 50, 32), DIGITS + "N?").removesuffix("N")
        loads[nearest(at[0]) - nearest(x)] = None if text == "?" else int(text) * (1 if at[1] > y else -1)
    return len(marks), loads


def published_lever(trace):
    loads = {load["mark"]: load["newtons"] for load in trace["loads"]}
    return trace["last_mark"] - trace["first_mark"] + 1, loads | {trace["unknown_mark"]: None}


def gear_centers(picture):
    return [picture.places[f"gear_{at}"] for at in range(len(picture.placed("gear_")))]


def on_circle(array, center, radius):
    xs, ys = center[0] + np.multiply.outer(radius, np.sin(TURN)), center[1] - np.multiply.outer(radius, np.cos(TURN))
    return array[ys.astype(int).clip(0, len(array) - 1), xs.astype(int).clip(0, array.shape[1] - 1)]


def toothiness(picture, center):
    """For each module and number of teeth, how strongly the pitch circle alternates that many times."""
    circles = on_circle(picture.strength, center, np.outer(MODULES, TEETH) / 2)
    outlined = np.abs(np.fft.rfft(np.abs(circles - np.roll(circles, 1, axis=-1))))
    return outlined[:, np.arange(len(TEETH)), 2 * TEETH]  # a tooth has two flanks


def meshes(centers, teeth, module):
    pairs = combinations(range(len(centers)), 2)
    return {
        (a, b): "mesh"
        for a, b in pairs
        if abs(math.dist(centers[a], centers[b]) - (teeth[a] + teeth[b]) * module / 2) < 2
    }


def read_train(picture):
    """Each gear's teeth, what joins each pair, and whether the arrow on the first gear runs clockwise."""
    centers = gear_centers(picture)
    scores = np.array([toothiness(picture, center) for center in centers])
    best = scores.max(axis=2).sum(axis=0).argmax()
    teeth, module = TEETH[scores[:, best].argmax(axis=1)].tolist(), MODULES[best]
    thick = ndimage.minimum_filter(picture.painted(picture.theme.ink), 2)
    return (
        teeth,
        meshes(centers, teeth, module) | belts(picture, centers),
        is_clockwise(thick, centers[0], (teeth[0] / 2 - 4) * module, module),
    )


def belts(picture, centers):
    """A belt goes round two pulleys in the panel's colour. Only a crossed one cuts the line between them."""
    solid = picture.painted(picture.theme.ink)
    strands, _ = ndimage.label(ndimage.minimum_filter(solid, 2), np.ones((3, 3)))
    around = {}
    for at, center in enumerate(centers):
        if picture.colour_at((center[0] + 15, center[1])) == picture.theme.panel:
            ring = next(ring for ring in on_circle(strands, center, np.arange(15, 90)) if (ring > 0).mean() > 0.3)
            around.setdefault(np.bincount(ring[ring > 0]).argmax(), []).append(at)
    found = {}
    for strand, (a, b) in around.items():
        middle = [along(centers[a], centers[b], share) for share in np.linspace(0.3, 0.7, 120)]
        found[a, b] = "crossed_belt" if any(strands[int(y), int(x)] == strand for x, y in middle) else "belt"
    return found


def is_clockwise(thick, center, radius, module):
    """Whether the arrow's head, which is wider than its shaft, is at the clockwise end of the arc."""
    arc = on_circle(thick, center, radius)
    head = on_circle(thick, center, radius + np.array([-0.8, 0.8]) * module).all(axis=0)
    turns = np.exp(1j * TURN)
    return bool(np.angle(turns[head].sum() / turns[arc].sum()) > 0)


def published_train(trace):
    teeth = [gear["teeth"] for gear in trace["gears"]]
    return teeth, links(trace), trace["driver_clockwise"]


def read_gearbox(picture):
    """The printed teeth, what joins each pair, and the printed speed."""
    centers = gear_centers(picture)
    teeth = [int(picture.characters(picture.places[f"teeth_{at}"].inset(-2, 1))) for at in range(len(centers))]
    scores = sum(toothiness(picture, center)[:, count - TEETH[0]] for center, count in zip(centers, teeth, strict=True))
    shafts = {(a, b): "shaft" for a, b in combinations(range(len(centers)), 2) if centers[a] == centers[b]}
    speed = picture.text_boxes(Box(20, 22, 440, 60), gap=7)[-2]
    # Gears on different layers can lie a mesh apart by chance, so only neighbours in the train are asked.
    meshed = {(a, b): link for (a, b), link in meshes(centers, teeth, MODULES[scores.argmax()]).items() if b == a + 1}
    return teeth, meshed | shafts, int(picture.characters(speed))


def published_gearbox(trace):
    return [gear["teeth"] for gear in trace["gears"]], links(trace), trace["input_rpm"]


def links(trace):
    return {
        (gear["parent"], at): gear["link"]
        for at, gear in enumerate(trace["gears"])
        if gear["link"] not in ("driver", "gap")
    }


READERS = {
    "balancing_weight": (read_lever, published_lever),
    "turning_gear_count": (read_train, published_train),
    "output_speed": (read_gearbox, published_gearbox),
}
