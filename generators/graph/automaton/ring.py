"""Diagrams whose states stand in a ring, with loops outside it and the other arrows crossing inside."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from trace_tasks_core.draw import Box, Look, Point, along, bearing, cos, distance, sin
from trace_tasks_core.draw.nodes import diagram_canvas
from trace_tasks_core.errors import GenerationError

from .arrows import MARGIN, RADIUS, Diagram, Paths, arc, loop, middles
from .machine import Arrow, Machine

_SMALL, _LARGE = 1120, 1344
_MOST_ON_SMALL = 9
_MOST_SHIFT = 20
_BOW = 0.11  # bowing each arrow outwards by this share of its angle to the middle also spreads the arrowheads
_SIDESTEP = 40  # degrees by which the pointer and a loop on the start state make way for each other
_PLACES = (10, 9, 11, 8, 12, 7, 13, 6, 14, 5, 15, 4, 16, 3, 17, 2)  # for a label, in twentieths of its arrow
_FROM_ARROWS = 27
_FROM_LABELS = 42
_FROM_STATES = RADIUS + 44
_TRIES = 200


def _centers(look: Look, room: Box, count: int) -> list[Point]:
    turn = look.layout.below(360)
    angles = (turn + 360 * place / count for place in look.layout.shuffled(range(count)))
    points = (room.point((1 + sin(angle)) / 2, (1 + cos(angle)) / 2) for angle in angles)
    return [(round(x), round(y)) for x, y in points]


def _chord(tail: Point, head: Point, middle: Point, bow: float) -> list[Point]:
    to_the_left = (bearing(tail, middle) - bearing(tail, head) + 180) % 360 - 180
    return arc(tail, head, bow * to_the_left)


def _labels(chords: Paths, centers: Sequence[Point]) -> dict[Arrow, Point] | None:
    """For each chord, the place nearest its middle that no other comes close to. One may have none."""
    pieces = np.array([list(pairwise(path)) for path in chords.values()])
    xs, ys = pieces[:, :, 0, 0], pieces[:, :, 0, 1]
    across, down = pieces[:, :, 1, 0] - xs, pieces[:, :, 1, 1] - ys
    squares = across * across + down * down

    def chords_near(point: Point) -> int:
        dx, dy = point[0] - xs, point[1] - ys
        share = ((dx * across + dy * down) / squares).clip(0, 1)
        dx, dy = dx - share * across, dy - share * down
        return int((dx * dx + dy * dy < _FROM_ARROWS * _FROM_ARROWS).any(axis=1).sum())

    labels: dict[Arrow, Point] = {}
    for arrow, path in chords.items():
        for place in _PLACES:
            point = along(path[place // 2], path[(place + 1) // 2])
            if (
                chords_near(point) == 1
                and all(distance(point, center) > _FROM_STATES for center in centers)
                and all(distance(point, label) > _FROM_LABELS for label in labels.values())
            ):
                labels[arrow] = point
                break
        else:
            return None
    return labels


def ring_diagram(machine: Machine, look: Look, tray: int) -> Diagram:
    """The states in a random order round the ring, so that neighbours there need not be joined."""
    count, start, arrows = len(machine.names), machine.start, sorted(machine.arrows())
    side = _SMALL if count <= _MOST_ON_SMALL else _LARGE
    canvas, bow = diagram_canvas(look, side, side), _BOW * (look["arrow_style"] != "straight")
    room = look.margins(Box(0, 0, side, side - tray).inset(MARGIN), 0, _MOST_SHIFT)
    sidestep = _SIDESTEP * ((start, start) in arrows)
    for _ in range(_TRIES):
        centers = _centers(look, room, count)
        chords = {(a, b): _chord(centers[a], centers[b], room.center, bow) for a, b in arrows if a != b}
        if labels := _labels(chords, centers):
            outward = [bearing(room.center, center) for center in centers]
            loops = {(a, b): loop(centers[a], outward[a] - sidestep * (a == start)) for a, b in arrows if a == b}
            return Diagram(canvas, centers, outward[start] + sidestep, chords | loops, labels | middles(loops))
    raise GenerationError(f"The labels of {len(arrows)} arrows do not fit in a ring; use fewer states or symbols.")
