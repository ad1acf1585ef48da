"""Follows kite strings through a picture's pixels, by always taking the arc that stays best on the ink."""

from collections import Counter

import numpy as np
from scenes import ocr
from scenes.perception.tangled_lines.solvers import crossings
from scenes.read_back import within
from scipy import ndimage
from shapely import LineString, Point

from trace_tasks_core.draw import NAMED, Box

_YELLOW = (255, 227, 56)
_TURNS, _BENDS = (grid.ravel() for grid in np.meshgrid(np.linspace(-0.3, 0.3, 7), np.linspace(-1.2, 1.2, 13)))
_SHARES = np.linspace(0.1, 1, 10)
_ARCS = np.exp(1j * (_TURNS[:, None] + _BENDS[:, None] * _SHARES)).cumsum(axis=1) / len(_SHARES)
_EFFORT = _TURNS**2 + 0.01 * np.abs(_BENDS)


class Reader:
    def __init__(self, picture):
        self.picture = picture
        self.ink = np.abs(picture.pixels - picture.theme.page).max(axis=2) > 80
        outline = (self.ink[1:] != self.ink[:-1]).sum() + (self.ink[:, 1:] != self.ink[:, :-1]).sum()
        self.width = 2.3 * self.ink.sum() / outline
        self.soft = ndimage.gaussian_filter(self.ink.astype(np.float32), self.width / 4, truncate=2)
        self.ends = {complex(*at): self._label(at) for at in picture.placed("end_")}

    def _label(self, at):
        dark = within(self.picture.pixels, Box.at(at, 20)).mean() < 128
        alphabet = ocr.CAPITALS[:8] if dark else ocr.DIGITS[1:]
        return self.picture.characters_on_disc(at, max(10, 1.3 * self.width), alphabet)

    def _on_ink(self, points):
        return self.soft.take(points.imag.astype(int) * self.soft.shape[1] + points.real.astype(int), mode="clip")

    def follow(self, start):
        """The points from an end to another."""
        rays = np.exp(1j * np.radians(np.arange(0, 360, 3)))
        heading = rays[self._on_ink(start + rays[:, None] * self.width * np.array([3.6, 4, 4.4])).sum(axis=1).argmax()]
        path, reach = [start + heading * 3.6 * self.width], 3.2 * self.width
        while len(path) < 5000:
            near = [end for end in self.ends if abs(end - path[-1]) < 4.2 * self.width and end != start]
            if near:
                return np.array(path), near[0]
            best = (self._on_ink(path[-1] + heading * reach * _ARCS).mean(axis=1) - _EFFORT).argmax()
            path.append(path[-1] + heading * reach * _ARCS[best, 1])
            heading *= np.exp(1j * (_TURNS[best] + _BENDS[best] * _SHARES[1]))
        raise AssertionError("the cord leads nowhere")

    def colours(self, path):
        return self.picture.pixels[path.imag.astype(int), path.real.astype(int)]

    def beads(self, path):
        colours = self.colours(path)
        hits = sorted(
            (at, name) for name, fill in NAMED.items() for at in np.flatnonzero((colours == fill).all(axis=1))
        )
        return [name for (at, name), (last, _) in zip(hits, [(-9, ""), *hits], strict=False) if at - last > 3]

    def broken(self, path):
        return bool((self.colours(path) == _YELLOW).all(axis=1).any())

    def shade(self, path, at):
        """How dark a cord is near a point, if it comes by."""
        near = path[np.abs(path - complex(*at)) < self.width]
        return [-self.colours(near).sum(axis=1).mean()] if len(near) else []


def read(picture):
    """Each letter's number, beads and break; how often each two cords cross; and which cords lie in the circles."""
    reader, cords, paths = Reader(picture), {}, {}
    for start, letter in reader.ends.items():
        if letter.isalpha():
            paths[letter], end = reader.follow(start)
            cords[letter] = reader.ends[end], reader.beads(paths[letter]), reader.broken(paths[letter])
    lines = {letter: LineString(np.c_[path.real, path.imag]) for letter, path in paths.items()}
    if picture.objective == "crossing_count":
        met = {a + b: lines[a] & lines[b] for a in lines for b in lines if a < b}
        return {pair: len(getattr(at, "geoms", [at])) for pair, at in met.items() if not at.is_empty}
    if picture.objective == "cord_at_crossing":
        (at,) = picture.placed("crossing_")
        return min((shade, name) for name, path in paths.items() for shade in reader.shade(path, at))[1]
    if picture.objective == "cord_met_in_circle":
        circles = [at for at in picture.placed("crossing_") if picture.painted(_YELLOW, Box.at(at, 80)).any()]
        return sorted(sorted(name for name, path in paths.items() if reader.shade(path, at)) for at in circles)
    if picture.objective == "closed_loops":
        tags = [at for at in picture.placed("spot_") if picture.painted(_YELLOW, Box.at(at, 20)).sum() > 100]
        looped = [at for at in tags if min(line.distance(Point(at)) for line in lines.values()) > reader.width]
        return sorted(picture.characters_on_disc(at, 1.1 * reader.width, "RSTU") for at in looped)
    return cords


def published_cords(trace):
    beads = sorted(trace["beads"], key=lambda bead: bead["step"])
    return {
        cord["letter"]: (
            cord["number"],
            [bead["label"] for bead in beads if bead["cord"] == number],
            any(gap["cord"] == number for gap in trace["breaks"]),
        )
        for number, cord in enumerate(trace["cords"])
    }


def published_crossings(trace):
    pairs = [[trace["cords"][cord]["letter"] for cord, _ in both] for both in crossings(trace, lambda *_: True)]
    return Counter("".join(sorted(pair)) for pair in pairs if pair[0] != pair[1])


def published_top(trace):
    return trace["cords"][trace["rings"][0]["over"]["cord"]]["letter"]


def published_circles(trace):
    return sorted(sorted(trace["cords"][spot["cord"]]["letter"] for spot in ring.values()) for ring in trace["rings"])


def published_loops(trace):
    return [tag["label"] for tag in trace["tags"] if not trace["cords"][tag["cord"]]["letter"]]
