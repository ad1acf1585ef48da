"""Where gates and wires go. Each signal has an upright track of its own, so two signals never run along each other.

Gates sit on half rows and their pins between them, so a wire out of a gate never meets a wire into another.
"""

from collections.abc import Sequence
from typing import NamedTuple

from trace_tasks_core.draw import Box, Point, Segment

from .circuits import Circuit
from .symbols import WIDTH, pin_offsets

HEAD = 84
_SCALES = (1.6, 1.4, 1.2)
_RAIL, _TRACK, _TAIL, _ROW = 52, 20, 96, 92


class Net(NamedTuple):
    """One signal: its upright track, and the level wires that join it."""

    track: Segment
    branches: list[Segment]


class Cable(NamedTuple):
    """One wire of a braid: the source, the point where the source's wires part, and the way on to one pin."""

    signal: int
    points: list[Point]


class Layout(NamedTuple):
    """A schematic has `nets`, and a braided circuit has `cables`."""

    scale: float
    gates: list[Point]
    nets: list[Net]
    outputs: list[Segment]
    inputs: Sequence[Point] = ()
    cables: Sequence[Cable] = ()


def schematic_width(circuit: Circuit, scale: float = 1) -> float:
    """The least room that `lay_out` needs."""
    channels = sum(_TRACK * (size + 1) for size in circuit.columns[:-1])
    return circuit.input_count * _RAIL + len(circuit.columns) * WIDTH * scale + channels + _TAIL


def lay_out(circuit: Circuit, room: Box) -> Layout:
    """Fill the room with the circuit, with the largest gates that fit."""
    columns, count, tallest = circuit.columns, circuit.input_count, max(circuit.columns)
    half_row = int(room.height - HEAD) // (2 * tallest)
    fitting = (s for s in _SCALES if schematic_width(circuit, s) <= room.width and _ROW * s <= 2 * half_row)
    scale = next(fitting, 1.0)
    half = round(WIDTH * scale / 2)
    slack = int(room.width - schematic_width(circuit, scale)) // (len(columns) + 2)
    rail = _RAIL + min(20, slack // count)

    left = round(room.x0) + (rail + slack) // 2
    tracks: list[float] = [left + rail * at for at in range(count)]
    x, gates = tracks[-1] + rail // 2 + slack + half, list[Point]()
    for size in columns:
        gates += [(x, round(room.y0) + HEAD + half_row * (tallest - size + 1 + 2 * at)) for at in range(size)]
        x += 2 * half + _TRACK * (size + 1) + slack

    pins: list[list[Point]] = [[] for _ in range(count + len(gates))]
    for (x, y), gate in zip(gates, circuit.gates, strict=True):
        for source, offset in zip(gate.sources, pin_offsets(gate, scale), strict=True):
            pins[source].append((x - half // 2, y + offset))

    nets = [_net(x, (x, round(room.y0) + HEAD - 30), ends) for x, ends in zip(tracks, pins, strict=False)]
    for size in columns[:-1]:
        column = {signal: gates[signal - count] for signal in range(len(nets), len(nets) + size)}
        # Wires that fall take the near tracks from the bottom up, and those that rise from the top down.
        order = sorted(column, key=lambda signal: -signal if pins[signal][-1][1] > column[signal][1] else signal)
        step = _TRACK + slack // (size + 1)
        nets += [_net(at[0] + half + step * (1 + order.index(s)), at, pins[s]) for s, at in column.items()]
    outputs: list[Segment] = [((x, y), (x + half + 36 + slack // 2, y)) for x, y in gates[-columns[-1] :]]
    return Layout(scale, gates, nets, outputs, [net.track[0] for net in nets[:count]])


def _net(x: float, source: Point, pins: list[Point]) -> Net:
    heights = [y for _, y in (source, *pins)]
    branches = [((x, end[1]), end) for end in (source, *pins) if end[0] != x]
    return Net(((x, min(heights)), (x, max(heights))), branches)
