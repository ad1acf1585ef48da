"""Diagrams whose arrows follow the lattice, so that none crosses another."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from trace_tasks_core.draw import Box, Canvas, Look, Point, bearing, rotated
from trace_tasks_core.draw.nodes import diagram_canvas

from .arrows import MARGIN, Diagram, Paths, arc, loop, middles
from .machine import STEPS, Machine, Site

_SIZES = ((672, 672), (896, 672), (1120, 672), (896, 896), (1120, 896), (672, 896), (896, 1120))
_ROW_HEIGHT = 0.866
_LEAST_STEP = 220
_MOST_STRETCH = 1.14
_UPRIGHT_WASTE = 0.4
_BEST_FITS = 8
_TWO_WAY_BEND = 16
_CURVED_BEND = 11


class _Fit(NamedTuple):
    """One way to put the turned lattice on a canvas. `across` and `down` are the pixels of a step."""

    waste: float
    turn: int
    width: int
    height: int
    across: float
    down: float
    bounds: Box


def _lattice(site: Site, mirror: int, turn: int) -> Point:
    return rotated([(site[0] * mirror / 2, site[1] * _ROW_HEIGHT)], turn)[0]


def _fits(machine: Machine, mirror: int, tray: int) -> Iterator[_Fit]:
    for turn in range(0, 360, 30):
        bounds = Box.around(_lattice(site, mirror, turn) for site in machine.sites)
        for width, height in _SIZES:
            across, down = (width - 2 * MARGIN) / bounds.width, (height - 2 * MARGIN - tray) / bounds.height
            if (step := min(across, down)) >= _LEAST_STEP:
                waste = max(across, down) / step + width * height / 1e6 + _UPRIGHT_WASTE * (height > width)
                longest = _MOST_STRETCH * step
                yield _Fit(waste, turn, width, height, min(across, longest), min(down, longest), bounds)


def _arranged(machine: Machine, look: Look, tray: int) -> tuple[Canvas, list[Point], list[Point]]:
    """The canvas, the states' centres, and the directions in which the start state has no neighbour."""
    mirror = look.layout.pick((1, -1))
    fits = sorted(_fits(machine, mirror, tray))
    _, turn, width, height, across, down, bounds = look.layout.pick(fits[:_BEST_FITS])
    canvas = diagram_canvas(look, width, height)
    room = look.somewhere(Box(0, 0, width, height - tray).inset(MARGIN), bounds.width * across, bounds.height * down)

    def center(site: Site) -> Point:
        x, y = _lattice(site, mirror, turn)
        return round(room.x0 + (x - bounds.x0) * across), round(room.y0 + (y - bounds.y0) * down)

    x, y = machine.sites[machine.start]
    empty = [center((x + u, y + v)) for u, v in STEPS if (x + u, y + v) not in machine.sites]
    return canvas, [center(site) for site in machine.sites], empty


def _widest_gap(taken: Sequence[float]) -> float:
    """The direction that lies farthest from all these."""
    ways = sorted(taken)
    gap, first = max((round(after - before), before) for before, after in pairwise([*ways, ways[0] + 360]))
    return first + gap / 2


def arrow_paths(machine: Machine, centers: Sequence[Point], entry: float, curved: bool) -> Paths:
    """The line of each arrow, by its two states. Its middle point carries the label."""
    pairs, paths = machine.arrows(), {}
    for a, b in pairs:
        if a == b:
            others = [sum(pair) - a for pair in pairs if a in pair and pair != (a, a)]
            taken = [bearing(centers[a], centers[other]) for other in others] + [entry] * (a == machine.start)
            paths[a, b] = loop(centers[a], _widest_gap(taken))
        else:
            paths[a, b] = arc(centers[a], centers[b], _TWO_WAY_BEND if (b, a) in pairs else _CURVED_BEND * curved)
    return paths


def tidy_diagram(machine: Machine, look: Look, tray: int) -> Diagram:
    """Each state at its site, on the canvas that fits them best above the tray."""
    canvas, centers, empty = _arranged(machine, look, tray)
    entry = bearing(centers[machine.start], min(empty))
    paths = arrow_paths(machine, centers, entry, look["arrow_style"] == "curved")
    return Diagram(canvas, centers, entry, paths, middles(paths))
