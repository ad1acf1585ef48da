"""Reads levers by counting marks, and gear trains by counting teeth and following belts."""

import math
from itertools import combinations, pairwise

import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import runs, within
from scipy import ndimage

from trace_tasks_core.draw import Box

MODULES = np.r_[4.25:8:0.25, 8:18:0.5]  # the pixels of pitch diameter that a tooth may take
TEETH = np.arange(8, 76)
LARGEST_RADIUS = 250
TURN = np.linspace(0, 2 * np.pi, 720, endpoint=False)
FROM_MIDDLE = np.hypot(*np.mgrid[-5.5:6, -5.5:6])
MARBLE_RIM, MARBLE_CORE = abs(FROM_MIDDLE - 5) < 0.35, FROM_MIDDLE < 3.3


def marbles(picture, center):
    """A marble is an unbroken rim round a core of one colour."""
    grey = within(picture.strength, Box.at(center, 50, 108))
    rimmed = ndimage.minimum_filter(grey, footprint=MARBLE_RIM) > 0.55
    even = ndimage.minimum_filter(grey, footprint=MARBLE_CORE) == ndimage.maximum_filter(grey, footprint=MARBLE_CORE)
    return ndimage.label(rimmed & even, np.ones((3, 3)))[1]


def force_at(picture, at):
    """The marbles in a jar, the discs in a stack, the number on a label, or None for an unknown weight."""
    if picture.painted(picture.theme.line, Box.at((at[0] - 26, at[1]), 2, 96)).all():
        return marbles(picture, at)
    edges = len(runs(picture.painted(picture.theme.ink, Box.at(at, 32, 130)).all(axis=1)))
    if edges >= 6:
        return edges // 2
    text = picture.characters(Box.at(at, 44, 32), DIGITS + "N?XYZ").removesuffix("N")
    return int(text) if text.isdigit() else None


def read_beam(picture, pivot, loads):
    """The force at each mark, counted from the pivot, and negative above the beam."""
    x, y = map(int, pivot)
    row, fill = picture.pixels[y], picture.colour_at((x + 14, y))
    top = max(runs(picture.painted(picture.theme.ink)[y - 13]), key=np.ptp)
    plain = [run for run in runs((row == fill).all(axis=1)) if np.ptp(run) > 8 and top[0] < run.mean() < top[1]]
    if fill == picture.theme.panel:  # the holes have the beam's colour
        plain = [run for run in plain if np.ptp(run) > 10]
    marks = [(before[1] + after[0]) / 2 for before, after in pairwise(plain)]

    def mark(across):
        assert np.abs(np.subtract(marks, across)).min() <= 1
        return int(np.abs(np.subtract(marks, across)).argmin()) - int(np.abs(np.subtract(marks, x)).argmin())

    forces = {mark(at[0]): -force if at[1] < y else force for at, force in loads.items()}
    return len(marks), forces


def read_lever(picture):
    """Each beam, from the top. The things placed on a long level edge are the pivots."""
    ink, places = picture.painted(picture.theme.ink), picture.placed()
    pivots = [at for at in places if max(map(np.ptp, runs(ink[int(at[1]) - 13])), default=0) > 400]
    beams = []
    for pivot, below in zip(pivots, [*pivots[1:], None], strict=True):
        highest, lowest = pivot[1] if beams else 0, below[1] if below else picture.box.y1
        loads = {at: force_at(picture, at) for at in places if at not in pivots and highest < at[1] < lowest}
        beams.append(read_beam(picture, pivot, loads | ({below: "beam"} if below else {})))
    return beams


def published_lever(trace):
    beams = []
    for beam in (trace, *trace["lower"]):
        loads = {load["mark"]: load["newtons"] for load in beam["loads"]} | {beam["unknown_mark"]: None}
        beams.append(
            (trace["last_mark"] - trace["first_mark"] + 1, loads | ({beam["hook"]: "beam"} if beam["hook"] else {}))
        )
    return beams


def gear_centers(picture):
    return [picture.places[f"gear_{at}"] for at in range(len(picture.placed("gear_")))]


def on_circle(array, center, radius):
    xs, ys = center[0] + np.multiply.outer(radius, np.sin(TURN)), center[1] - np.multiply.outer(radius, np.cos(TURN))
    return array[ys.astype(int).clip(0, len(array) - 1), xs.astype(int).clip(0, array.shape[1] - 1)]


def toothiness(picture, center, modules=MODULES):
    """For each module and number of teeth, how strongly the pitch circle alternates that many times."""
    radii = np.multiply.outer(modules, TEETH / 2 + np.array([[-0.3], [0.2]]))  # just inside it, and just outside
    circles, which = np.unique(np.round(2 * radii.clip(max=LARGEST_RADIUS)) / 2, return_inverse=True)
    spectrum, which = np.abs(np.fft.rfft(on_circle(picture.strength, center, circles))), which.reshape(radii.shape)
    # A tooth has one face and two outlined flanks.
    return (spectrum[which, TEETH] + spectrum[which, 2 * TEETH]).min(axis=1) * (radii[:, 1] < LARGEST_RADIUS)


def meshing_module(centers, teeth, pairs):
    """The module at which the closest of these pairs would mesh."""
    return round(4 * min(2 * math.dist(centers[a], centers[b]) / (teeth[a] + teeth[b]) for a, b in pairs)) / 4


def meshes(centers, teeth, module):
    pairs = combinations(range(len(centers)), 2)
    return {
        (a, b): "mesh"
        for a, b in pairs
        if abs(math.dist(centers[a], centers[b]) - (teeth[a] + teeth[b]) * module / 2) < 2
    }


def count_teeth(picture):
    """Each gear's teeth, and the module. The first few gears give it roughly, and their meshes exactly."""
    centers = gear_centers(picture)
    scores = np.array([toothiness(picture, center) for center in centers[:5]])
    scores *= MODULES[:, None] ** 0.3  # the flanks of large teeth would pass for twice as many small ones
    rough = TEETH[scores[:, scores.max(axis=2).sum(axis=0).argmax()].argmax(axis=1)]
    module = meshing_module(centers, rough, combinations(range(len(rough)), 2))
    return [int(TEETH[toothiness(picture, center, [module]).argmax()]) for center in centers], module


def starred_gear(picture):
    """The one gear that has a star's colour at its center."""
    (starred,) = np.flatnonzero([picture.colour_at(center) == picture.theme.accent for center in gear_centers(picture)])
    return starred


def read_starred(picture):
    return count_teeth(picture)[0], starred_gear(picture)


def published_starred(trace):
    return [gear["teeth"] for gear in trace["gears"]], trace["starred"]


def read_train(picture):
    """Each gear's teeth, what joins each pair, and whether the arrow on the first gear runs clockwise."""
    centers, (teeth, module) = gear_centers(picture), count_teeth(picture)
    thick = ndimage.minimum_filter(picture.painted(picture.theme.ink), 2)
    return (
        teeth,
        meshes(centers, teeth, module) | belts(picture, centers, teeth, module),
        is_clockwise(thick, centers[0], (teeth[0] / 2 - 4) * module, module),
    )


def belts(picture, centers, teeth, module):
    """A belt is unbroken ink along both outer tangents of two pulleys, or along both inner ones."""
    ink, found = picture.painted(picture.theme.ink), {}
    for a, b in combinations(range(len(centers)), 2):
        start, end = complex(*centers[a]), complex(*centers[b])
        for link, side in (("belt", 1), ("crossed_belt", -1)):
            first, second = (teeth[a] / 4 - 0.4) * module, side * (teeth[b] / 4 - 0.4) * module
            normals = (
                (end - start)
                / abs(end - start)
                * np.exp(np.array([1j, -1j]) * np.arccos((first - second) / abs(end - start)))
            )
            strands = np.linspace(start + first * normals, end + second * normals, 40)
            if ink[strands.imag.astype(int), strands.real.astype(int)].all():
                found[a, b] = link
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
    """The teeth, printed or counted, what joins each pair, and the printed speed."""
    centers = gear_centers(picture)
    boxes = [picture.places[f"teeth_{at}"] for at in range(len(centers))]
    printed = {at: int(picture.characters(box.inset(-2, 1))) for at, box in enumerate(boxes) if box.height < 30}
    scores = sum(toothiness(picture, centers[at])[:, count - TEETH[0]] for at, count in printed.items())
    module = MODULES[scores.argmax()]

    def counted(at):
        larger = [count for other, count in printed.items() if centers[other] == centers[at]]
        return int(TEETH[toothiness(picture, centers[at], [module])[0, min(larger, default=99) - 4 > TEETH].argmax()])

    teeth = [printed.get(at) or counted(at) for at in range(len(centers))]
    shafts = {(a, b): "shaft" for a, b in combinations(range(len(centers)), 2) if centers[a] == centers[b]}
    speed = picture.text_boxes(Box(28, 27, 440, 58), gap=7)[-2]
    # Gears on different layers can lie a mesh apart by chance, so compound gears are asked only of their neighbours.
    paired = {at for pair in shafts for at in pair}
    module = meshing_module(centers, teeth, [(0, 1)])
    meshed = {(a, b): "mesh" for a, b in meshes(centers, teeth, module) if b == a + 1 or not {a, b} & paired}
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
    "drive_path": (
        lambda picture: (read_train(picture)[1], starred_gear(picture)),
        lambda trace: (links(trace), trace["starred"]),
    ),
    "tooth_count": (read_starred, published_starred),
    "balancing_weight": (read_lever, published_lever),
    "turning_gear_count": (read_train, published_train),
    "output_speed": (read_gearbox, published_gearbox),
}
