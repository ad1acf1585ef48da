"""Reads creases, arrows, holes, letters, the dot and the cut from the pixels, given only where each grid lies."""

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
    "tile": ((0.22, 0.1, False), (0.22, -0.12, True), (-0.22, 0.1, True), (0.1, 0.22, True)),
}
"""Places ahead of a hole's middle and aside from it, and whether the hole covers them."""


class Frame:
    def __init__(self, picture, view):
        self.picture, self.size, self.mark = picture, view.size, view.narrowest
        # Where a point is seen is the sum of a part for its x and a part for its y.
        self.ticks = np.arange(-1, 2 * view.size + 1.1, 0.5)
        self.across = np.array(view.points([(at, 0) for at in self.ticks]))
        self.down = np.array(view.points([(0, at) for at in self.ticks])) - view.points([(0, 0)])[0]
        self.squares = np.array(list(product(range(1, self.size + 1), repeat=2)))
        panel = picture.places["panel_1"]
        self.hole_colour = mix(picture.colour_at((panel.x1 - 20, panel.y0 + 12)), INK, 0.85)

    def pixels(self, points):
        x, y = np.moveaxis(2 * np.asarray(points), -1, 0)
        parts = [
            np.interp(x, self.ticks, self.across[:, at]) + np.interp(y, self.ticks, self.down[:, at]) for at in (0, 1)
        ]
        return np.stack(parts, axis=-1)

    def coloured(self, colour, pixels, within):
        x, y = np.moveaxis(pixels.astype(int), -1, 0)
        return np.abs(self.picture.pixels[y, x] - colour).max(axis=-1) <= within

    def shows(self, colour, points, within=12):
        return self.coloured(colour, self.pixels(points), within)

    def around(self, colour, squares, offsets, within):
        """Offsets are from a square's middle, in sides of the smallest square."""
        middles = self.pixels(np.subtract(squares, 0.5)).round()
        return self.coloured(colour, middles[..., None, :] + self.mark * offsets, within)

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
        found = self.around(colour, self.squares, radius * AROUND, 0).mean(axis=1) > 0.12
        return self.squares[found].tolist()

    def holes(self, shape="round"):
        return [(*square, self.pose(square, shape)) for square in self.holding(self.hole_colour, 0.2)]

    def covered(self, square, offsets):
        return self.around(self.hole_colour, square, offsets, 80)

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
        radius, found = min(18, 0.48 * self.mark), {}
        for square in self.squares[self.around(INK, self.squares, PATCH, 30).any(axis=1)].tolist():
            if self.around(WHITE, square, (radius - 3) / self.mark * AROUND, 0).any():
                center = self.pixels(np.subtract(square, 0.5)).round()
                found[self.picture.characters_on_disc(center, radius - 2, "".join(LETTERS))] = square
        return [found[letter] for letter in sorted(found)]

    def cut(self):
        red = self.shows(DOT, self.squares - 0.5).reshape(self.size, self.size)
        lanes = {"column": red.all(axis=1), "row": red.all(axis=0)}
        return [(along, int(at) + 1) for along, full in lanes.items() for at in np.flatnonzero(full)]


def read(picture, views, folds, shape):
    frames = [Frame(picture, view) for view in views]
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
        "layer_count": lambda: [(*punch, "") for punch in trace["punches"]],
        "punched_spots": lambda: ([(*trace["punch"], "")], trace["spots"]),
        "piece_count": lambda: [(trace["along"], trace["number"])],
        "unfolded_sheet": lambda: [holes(listed) for listed in ([trace["punch"]], *trace["options"])],
        "wrong_hole": lambda: [holes(trace["punches"]), holes(trace["drawn"])],
    }
    return trace["sheet"]["folds"], marks[objective]()
