"""Diagrams whose states stand anywhere, and whose arrows wind between them in bundles."""

from collections.abc import Mapping, Sequence

from trace_tasks_core import Stream
from trace_tasks_core.draw import Box, Look, Point, bearing
from trace_tasks_core.draw.grid_cells import spaced
from trace_tasks_core.draw.harness import Harness
from trace_tasks_core.draw.lanes import PITCH, PORTS, TOP, Lanes, Port, Wire
from trace_tasks_core.draw.nodes import diagram_canvas
from trace_tasks_core.draw.tangles import RADIUS, Drawing
from trace_tasks_core.draw.waves import SWAY, Wave
from trace_tasks_core.draw.wires import Pen, draw_wires
from trace_tasks_core.errors import GenerationError

from .arrows import Diagram, loop, middles
from .machine import Arrow, Machine

ARROW_STYLES = {"straight": "circuit", "curved": "plain", "hopping": "schematic"}
"""The style of wire that each style of arrow becomes."""

_BOTTOM = (0, 3)
_SIZES = {"routed": (1344, 1344), "wavy": (1568, 1344)}
_MARGIN = 30
_BORDER = 6  # lanes between a state and the edge of the room
_STATE_GAP = 12  # and between two states, across or down
_LABEL_SIZE = 18
_LINE_WIDTH = 3
_HARNESS = Harness(tries=16, patience=3, tagged=True)
_TRIES = 500


def _scattered(rng: Stream, room: Box, count: int) -> list[Point]:
    """Centres on the lanes. They may be too few."""
    columns, rows = (int(side // PITCH) + 1 - 2 * _BORDER for side in (room.width, room.height))
    cells = spaced((divmod(cell, columns) for cell in rng.deal(range(columns * rows))), count, _STATE_GAP)
    return [(room.x0 + PITCH * (x + _BORDER), room.y0 + PITCH * (y + _BORDER)) for y, x in rng.shuffled(cells)]


def _at(center: Point, port: Port) -> Point:
    return center[0] + PITCH * port[0], center[1] + PITCH * port[1]


def _wires(
    rng: Stream, machine: Machine, room: Box, centers: Sequence[Point], taken: Sequence[tuple[int, Port]]
) -> Mapping[Arrow, Wire]:
    """A labelled wire for each arrow but the loops, or none if one finds no way.

    `taken` holds the state and the port of the pointer, and then those of each loop.
    """
    _, *loops = taken
    lanes = Lanes(room, [*centers, *(_at(centers[state], port) for state, port in taken)])
    gates = []
    for state, center in enumerate(centers):
        # A loop is wide, and also takes the ports on either side of its own.
        sides = [port[1] for at, port in loops if at == state]
        ports = [port for port in PORTS if (state, port) not in taken and all(port[1] * side <= 0 for side in sides)]
        # Most ports get used, so each is given the room to turn that a sole one has.
        gates.append([lanes.gate(center, port, sole=True) for port in ports])
    ends = {(tail, head): (gates[tail], gates[head]) for tail, head in sorted(machine.arrows()) if tail != head}
    return _HARNESS.laid(rng, lanes, ends, machine.bends)


def _laid(
    rng: Stream, machine: Machine, room: Box, taken: Sequence[tuple[int, Port]]
) -> tuple[list[Point], Mapping[Arrow, Wire]]:
    count = len(machine.names)
    for attempt in range(_TRIES):
        own = rng.fork(attempt)
        centers = _scattered(own, room, count)
        if len(centers) == count and (wires := _wires(own, machine, room, centers, taken)):
            return centers, wires
    raise GenerationError(f"The arrows of {count} states do not fit; use fewer states or symbols.")


def routed_diagram(machine: Machine, look: Look, tray: int) -> Diagram:
    """Paints the arrows between states. Loops stand on one side of their states, and the pointer on the other."""
    canvas, wavy = diagram_canvas(look, *_SIZES[machine.wiring]), machine.wiring == "wavy"
    room = Box(0, 0, canvas.width, canvas.height - tray).inset(_MARGIN + SWAY * wavy)
    loop_port, pointer_port = look.layout.shuffled((TOP, _BOTTOM))
    looped = [a for a, b in machine.arrows() if a == b]
    taken = [(machine.start, pointer_port), *((state, loop_port) for state in looped)]
    centers, wires = _laid(look.layout, machine, room, taken)
    aims = [_at(centers[state], port) for state, port in taken]
    if wavy:
        wave = Wave(look.layout.fork("wave"))
        centers, aims = list(map(wave.pixel, centers)), list(map(wave.point, aims))
        wires = {arrow: wave.wire(wire) for arrow, wire in wires.items()}
    entry, *ways = (bearing(centers[state], aim) for (state, _), aim in zip(taken, aims, strict=True))
    loops = {(state, state): loop(centers[state], way, RADIUS) for state, way in zip(looped, ways, strict=True)}
    pen = Pen(ARROW_STYLES[look["arrow_style"]], _LINE_WIDTH, RADIUS, arrows=True)
    draw_wires(canvas, look, Drawing(centers, list(wires.values()), "wavy" if wavy else "routed"), pen)
    labels = {arrow: wire.tag for arrow, wire in wires.items() if wire.tag} | middles(loops)
    return Diagram(canvas, centers, entry, loops, labels, RADIUS, _LABEL_SIZE, _LINE_WIDTH)
