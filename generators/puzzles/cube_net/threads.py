"""Tags at the sides of the picture, tied to pins by threads that wind and cross."""

from collections.abc import Sequence
from itertools import pairwise

from trace_tasks_core import Stream
from trace_tasks_core.draw import Canvas, Colour, Point, distance
from trace_tasks_core.draw.harness import Harness
from trace_tasks_core.draw.lanes import PITCH, Gate, Lanes, Wire
from trace_tasks_core.draw.waves import SWAY, Wave
from trace_tasks_core.errors import GenerationError

TAG_BAND = 200
"""The room that the tags need along the two longer sides."""

_GATE = 3  # lanes from a tag or a pin to where its thread may first turn
_PORTS = ((-_GATE, 0), (_GATE, 0), (0, -_GATE), (0, _GATE))
_TAG_PITCH = 8 * PITCH
_STRAIGHT_END = 36
_PIN, _HALO, _WIDTH = 10, 3, 3
_LAYOUT_TRIES = 200
_HARNESS = Harness(tries=24, patience=4)


class Threads:
    """One thread for each pin, and in `tags` the point where each begins."""

    def __init__(self, canvas: Canvas, rng: Stream, pins: Sequence[Point]) -> None:
        self._canvas, self._rng, self._pins, self._wave = canvas, rng, pins, Wave(rng.fork("wave"))
        self._room = canvas.box.inset(SWAY + 6)
        near = round(self._room.x0) + _GATE * PITCH
        length, far = max(canvas.box[2:]), self._on_lane(min(canvas.box[2:]) - near - PITCH / 2)
        sites = [
            (way, side) for way in range(near + 2 * PITCH, round(length) - near, _TAG_PITCH) for side in (near, far)
        ]
        self._sites = [(a, b) if canvas.width > canvas.height else (b, a) for a, b in rng.sample(sites, len(pins))]
        self.tags = [self._wave.pixel(site) for site in self._sites]

    def draw(self, bends: int, colour: Colour) -> None:
        """All in one colour, as several would pick each thread out of the bundle."""
        if not self._canvas.paints:
            return
        pieces = []
        for wire, pin in zip(self._routed(bends), self._pins, strict=True):
            curve = [point for point in self._wave.wire(wire).points if distance(point, pin) > _STRAIGHT_END]
            pieces += list(pairwise([*curve, pin]))
            self._canvas.disc(pin, _PIN + _HALO, self._canvas.theme.panel)
        self._canvas.lines(pieces, colour, _WIDTH, round_ends=False, needed=True)
        for pin in self._pins:
            self._canvas.disc(pin, _PIN, colour, needed=True)

    def _on_lane(self, coordinate: float) -> float:
        return self._room.x0 + PITCH * round((coordinate - self._room.x0) / PITCH)

    def _under(self, pin: Point) -> Point:
        """The crossing of lanes that the wave carries nearest to a pin."""
        x, y = map(self._on_lane, pin)
        steps = range(-3 * PITCH, 3 * PITCH + 1, PITCH)
        around = [(x + across, y + down) for across in steps for down in steps]
        return min(around, key=lambda site: distance(self._wave.point(site), pin))

    def _routed(self, bends: int) -> list[Wire]:
        nodes = [*self._sites, *map(self._under, self._pins)]
        for attempt in range(_LAYOUT_TRIES):
            rng, lanes = self._rng.fork(attempt), Lanes(self._room, nodes)
            gates = [_gates(lanes, node, nodes) for node in nodes]
            ends = {number: (gates[number], gates[number + len(self._pins)]) for number in range(len(self._pins))}
            if wires := _HARNESS.laid(rng, lanes, ends, bends):
                return [wires[number] for number in sorted(wires)]
        raise GenerationError(f"{len(self._pins)} threads with {bends} bends do not fit; use fewer.")


def _gates(lanes: Lanes, node: Point, nodes: Sequence[Point]) -> list[Gate]:
    """The ways out of a node that do not lead close by another."""

    def clear(x: float, y: float) -> bool:
        return all(max(abs(x - u), abs(y - v)) > _GATE * PITCH for u, v in nodes if (u, v) != node)

    ports = [port for port in _PORTS if clear(node[0] + PITCH * port[0], node[1] + PITCH * port[1])]
    return [lanes.gate(node, port, sole=False)._replace(inside=node) for port in ports]
