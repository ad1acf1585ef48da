"""Reads creases, arrows, holes, letters, the dot and the cut from the pixels, given only each frame's top side."""

from itertools import product

import numpy as np
from scenes.puzzles.paper_folding.solvers import LETTERS, WAYS

from trace_tasks_core.draw import WHITE, mix
from trace_tasks_generators.puzzles.paper_folding.table import DOT, INK

AROUND = np.stack((np.cos(np.arange(72) * np.pi / 36), np.sin(np.arange(72) * np.pi / 36)), axis=1)
PATCH = np.mgrid[-0.2:0.2:0.04, -0.2:0.2:0.04].reshape(2, -1).T
PROBES = {
    "arrow": ((0.06, 0.19, True), (0.06, -0.19, True), (-0.3, 0, True), (-0.08, 0.22, False), (-0.08, -0.22, False)),
    "flag": ((0.2, 0.12, True), (-0.3, -0.19, True), (0.3, -0.19, True), (-0.2, 0.12, False)),
}
"""Places ahead of a hole's middle and aside from it, and whether the hole covers them."""


class Frame:
    def __init__(self, picture, number, size):
        x0, y0, x1, y1 = picture.places[f"frame_top_{number}"]
        self.picture, self.size, self.origin = picture, size, np.array([x0, y0])
        self.axes = np.array([[x1 - x0, y1 - y0], [y0 - y1, x1 - x0]]) / size
        self.squares = np.array(list(product(range(1, size + 1), repeat=2)))
        panel = picture.places["panel_1"]
        self.hole_colour = mix(picture.colour_at((panel.x1 - 20, panel.y0 + 12)), INK, 0.85)

    def shows(self, colour, points, within=12):
        x, y = np.moveaxis((self.origin + np.asarray(points) @ self.axes).astype(int), -1, 0)
        return np.abs(self.picture.pixels[y, x] - colour).max(axis=-1) <= within

    def fold(self):
        """The line along which dashes come most often. The arrow's head is on the side with more ink."""
        dashes, steps = {}, np.arange(-0.2, self.size + 0.2, 0.04)
        for (across, down), at in product(((1, 0), (0, 1), (1, 1), (-1, 1)), range(-self.size, 2 * self.size)):
            line = np.stack((steps, at - across * steps) if down else (0 * steps + at, steps), axis=1)
            line = line[(np.abs(line - self.size / 2) < self.size / 2 + 0.2).all(axis=1)]
            ink, white = self.shows(INK, line), self.shows(WHITE, line, 1)
            dashes[across, down, at] = np.count_nonzero(np.diff(ink[ink | white]))
        across, down, at = max(dashes, key=dashes.get)
        points = np.mgrid[0 : self.size : 0.05, 0 : self.size : 0.05].reshape(2, -1).T
        depths = points[self.shows(INK, points, 4)] @ (across, down) - at
        sign = 1 if (depths > 0.2).sum() > (depths < -0.2).sum() else -1
        return {"across": sign * across, "down": sign * down, "at": sign * at}

    def holding(self, colour, radius):
        found = self.shows(colour, self.squares[:, None] - 0.5 + radius * AROUND, 0).mean(axis=1) > 0.12
        return self.squares[found].tolist()

    def holes(self, shape="round"):
        return [(*square, self.pose(square, shape)) for square in self.holding(self.hole_colour, 0.2)]

    def covered(self, square, offsets):
        return self.shows(self.hole_colour, np.subtract(square, 0.5) + offsets, 80)

    def pose(self, square, shape):
        if shape == "round":
            return ""
        fits = {}
        for ahead, aside in product(WAYS, WAYS):
            if not np.dot(WAYS[ahead], WAYS[aside]):
                probes = np.array(PROBES[shape])
                seen = self.covered(square, probes[:, :2] @ np.array([WAYS[ahead], WAYS[aside]]))
                fits[ahead if shape == "arrow" else f"{ahead}-{aside}"] = (seen == probes[:, 2]).sum()
        return max(fits, key=fits.get)

    def stars(self):
        rings = {(column, row): self.covered((column, row), 0.28 * AROUND) for column, row, _ in self.holes()}
        return [square for square, ring in rings.items() if np.abs(np.fft.rfft(ring - ring.mean())).argmax() == 5]

    def spots(self):
        radius = min(18, 0.44 * np.hypot(*self.axes[0]))
        found = {}
        for square in self.squares[self.shows(INK, self.squares[:, None] - 0.5 + PATCH, 30).any(axis=1)].tolist():
            center = self.origin + np.subtract(square, 0.5) @ self.axes
            if self.shows(WHITE, np.subtract(square, 0.5) + (radius - 3) / np.hypot(*self.axes[0]) * AROUND, 0).any():
                found[self.picture.characters_on_disc(center.round(), radius - 2, "".join(LETTERS))] = square
        return [found[letter] for letter in sorted(found)]

    def cut(self):
        red = self.shows(DOT, self.squares - 0.5).reshape(self.size, self.size)
        lanes = {"column": red.all(axis=1), "row": red.all(axis=0)}
        return [(along, int(at) + 1) for along, full in lanes.items() for at in np.flatnonzero(full)]


def read(picture, size, folds, shape):
    frames = [Frame(picture, number + 1, size) for number in range(len(picture.placed("frame_top")))]
    last, flats = frames[folds], frames[folds + 1 :]
    marks = {
        "punch_square": last.stars,
        "spot_landing": lambda: (frames[0].holding(DOT, 0.2), last.spots()),
        "layer_count": last.holes,
        "punched_spots": lambda: (last.holes(), flats[0].spots()),
        "piece_count": last.cut,
        "unfolded_sheet": lambda: [frame.holes(shape) for frame in (last, *flats)],
        "wrong_hole": lambda: [frame.holes(shape) for frame in (last, *flats)],
    }
    return [frame.fold() for frame in frames[:folds]], marks[picture.objective]()


def published(objective, trace):
    def holes(listed):
        return sorted((hole["column"], hole["row"], hole["pose"]) for hole in listed)

    marks = {
        "punch_square": lambda: [hole[:2] for hole in holes(one for one in trace["holes"] if one["shape"] == "star")],
        "spot_landing": lambda: ([trace["dot"]], trace["spots"]),
        "layer_count": lambda: [(*trace["punch"], "")],
        "punched_spots": lambda: ([(*trace["punch"], "")], trace["spots"]),
        "piece_count": lambda: [(trace["along"], trace["number"])],
        "unfolded_sheet": lambda: [holes(listed) for listed in ([trace["punch"]], *trace["options"])],
        "wrong_hole": lambda: [holes(trace["punches"]), holes(trace["drawn"])],
    }
    return trace["sheet"]["folds"], marks[objective]()
