"""Where gates and wires go in a braided circuit. Wires keep to lanes, and only neighbours cross, at a wide angle."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from trace_tasks_core.draw import Box, Point, Segment, along, sin

from .braids import twisted
from .circuits import Circuit
from .symbols import curve, pin_offsets
from .wires import Cable, Layout

_LANE, _TALLEST_ROW = 30, 74
_TWIST, _WIDEST_TWIST = 21, 32
_LEAD = 42  # between a column and the nearest twist
_SETTLE = 12  # the part of a lead that is level, so that no wire bends at a crossing
# From a gate's middle: where its wires part, where those that arrive are level again, and where they end under it.
_FORK, _LEVEL, _END = 56, 66, 24
_BEND = 8
_HEAD, _TAIL, _OUTPUT = 56, 140, 84
_SWAY, _WAVELENGTH = 12, 420
_CURVE_STEPS = 4


def braided_width(circuit: Circuit) -> int:
    """The least room that `lay_out_braids` needs."""
    columns = len(circuit.columns) * (_FORK + 2 * _LEAD + _LEVEL)
    return _HEAD + columns + _TWIST * sum(map(len, circuit.braids)) + _TAIL


def lay_out_braids(circuit: Circuit, room: Box, phase: int | None = None) -> Layout:
    """Fill the room's width with the inputs, then braids and columns by turns. A `phase` makes the lanes sway."""
    slack, twists = int(room.width) - braided_width(circuit), sum(map(len, circuit.braids))
    stretch = min(slack // twists, _WIDEST_TWIST - _TWIST)
    step, lead = _TWIST + stretch, _LEAD + (slack - stretch * twists) // (2 * len(circuit.columns))
    row = min(_TALLEST_ROW, int(room.height) // max(circuit.input_count, *circuit.columns))
    middle = round(room.center[1])

    def stack(x: float, count: int, gap: int, sway: float = 0) -> list[Point]:
        return [(x, middle + round(sway + gap * (at - (count - 1) / 2))) for at in range(count)]

    centers = stack(round(room.x0) + _HEAD, circuit.input_count, row)
    cables: list[Cable] = []
    for column, braid in zip(circuit.by_column(), circuit.braids, strict=True):
        signals = sorted(source for gate in column for source in gate.sources)
        ways = [[(x, y), (x + _FORK, y)] for x, y in (centers[signal] for signal in signals)]
        first = centers[-1][0] + _FORK + lead
        orders = accumulate(braid, twisted, initial=list(range(len(ways))))
        stops = [(first + step * turn, order) for turn, order in enumerate(orders)]
        last, arriving = stops[-1]
        for x, wires in [(first - _SETTLE, stops[0][1]), *stops, (last + _SETTLE, arriving)]:
            sway = 0 if phase is None else _SWAY * sin(phase + 360 * x / _WAVELENGTH)
            lanes = stack(x, len(ways), _LANE, sway)
            for wire, point in zip(wires, lanes, strict=True):
                ways[wire].append(point)
        x = last + lead + _LEVEL
        gates = stack(x, len(column), row)
        pins = [y + offset for gate, (_, y) in zip(column, gates, strict=True) for offset in pin_offsets(gate)]
        for wire, y in zip(arriving, pins, strict=True):
            ways[wire] += [(x - _LEVEL, y), (x - _LEVEL + _BEND, y), (x - _END, y)]
        centers += gates
        cables += map(Cable, signals, ways)
    outputs: list[Segment] = [((x, y), (x + _OUTPUT, y)) for x, y in centers[-circuit.columns[-1] :]]
    return Layout(1, centers[circuit.input_count :], [], outputs, centers[: circuit.input_count], cables)


def rounded(points: Sequence[Point]) -> list[Point]:
    """A smooth curve that touches the middle of each leg, so that it crosses others where and as the legs do."""
    middles = [along(a, b) for a, b in pairwise(points)]
    bends = zip(middles, points[1:], middles[1:], strict=False)
    return [points[0], *(point for bend in bends for point in curve(*bend, _CURVE_STEPS)[:-1]), points[-1]]
