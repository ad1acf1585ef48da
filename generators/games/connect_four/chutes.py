"""A braid of chutes, which leads each numbered inlet to one column."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Canvas, Look, Point, along, cos, sin

Crossings = tuple[tuple[int, ...], ...]
"""For each layer from the top, the lanes that change places with the next on their right."""

LANE, LAYER, INLETS, FAN = 16, 16, 76, 84
"""In pixels: from lane to lane, and the heights of a layer, of the inlets and of the fan to the columns."""

_CROSSING_SHARE = 0.66
_SWAY, _SWAY_PER_LAYER = 18, 24
_FAN_PIECES = 7
_INLET_PITCH, _MOUTH = 26, 36
_WIDTH = 2


def braid(rng: Stream, lanes: int, layers: int) -> Crossings:
    """Random crossings, laid like bricks so that no lane is in two at once."""
    return tuple(
        tuple(lane for lane in range(layer % 2, lanes - 1, 2) if rng.chance(_CROSSING_SHARE)) for layer in range(layers)
    )


def _onward(lane: int, crossed: Sequence[int]) -> int:
    return lane + (lane in crossed) - (lane - 1 in crossed)


def inlet_of(crossings: Crossings, column: int) -> int:
    """The number of the inlet that leads to a column. They count from 1 on the left."""
    for crossed in reversed(crossings):
        column = _onward(column, crossed)
    return column + 1


def braid_height(crossings: Crossings) -> int:
    """The pixels that the chutes need above the board."""
    return INLETS + LAYER * (len(crossings) + 2) + FAN if crossings else 0


def _bend(start: Point, end: Point) -> list[Point]:
    """A curve that is upright at both ends."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    shares = (piece / _FAN_PIECES for piece in range(_FAN_PIECES + 1))
    return [(x + across * (1 - cos(180 * share)) / 2, y + down * share) for share in shares]


def _rounded(points: Sequence[Point]) -> list[Point]:
    """The line with its corners cut. The middle of each piece, where chutes cross, stays as it is."""
    cuts = [along(a, b, share) for a, b in pairwise(points) for share in (0.25, 0.75)]
    return [points[0], *cuts, points[-1]]


def draw_chutes(canvas: Canvas, look: Look, room: Box, crossings: Crossings, outlets: Sequence[float]) -> None:
    """Fill the room with chutes, which end on its lower edge at these places from the left."""
    lanes, phase, colour = range(len(outlets)), look.layout.below(360), look.theme.ink

    def point(lane: int, layer: int) -> Point:
        sway = _SWAY * sin(phase + _SWAY_PER_LAYER * layer)
        return round(room.center[0] + sway + LANE * (lane - lanes[-1] / 2)), room.y0 + INLETS + LAYER * layer

    for inlet in lanes:
        # A layer without crossings at each end keeps the bends from blurring one.
        route = list(accumulate(((), *crossings, ()), _onward, initial=inlet))
        points = [point(lane, layer) for layer, lane in enumerate(route)]
        x, y = round(room.center[0] + _INLET_PITCH * (inlet - lanes[-1] / 2)), room.y0 + _MOUTH
        points = [*_bend((x, y), points[0]), *points[1:-1], *_bend(points[-1], (outlets[route[-1]], room.y1))]
        canvas.polyline(_rounded(_rounded(points)), colour, _WIDTH, needed=True)
        canvas.polygon([(x - 8, y - 12), (x + 8, y - 12), (x, y)], look.theme.accent)
        canvas.text(str(inlet + 1), (x, y - 25), 15, bold=True)
