"""Circuits on a grid of points, where each edge is bare wire, one part, or nothing. So wires never cross."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from trace_tasks_core import Stream, require

Kind = Literal["battery", "resistor", "lamp", "open_switch", "closed_switch", "ammeter", "voltmeter"]
Edge = tuple[int, int]
"""Two neighbouring grid points, which are numbered row by row."""


class Part(NamedTuple):
    """`value` is in ohms or volts, and is zero where none is printed."""

    kind: Kind
    ends: Edge
    value: float = 0


@dataclass(frozen=True)
class Circuit:
    """The first part is the battery."""

    columns: int
    rows: int
    wires: tuple[Edge, ...]
    parts: tuple[Part, ...]


class Board(NamedTuple):
    """A circuit's wiring. `sockets` are the edges left for parts, and `nets` names the wire at either end of each."""

    columns: int
    rows: int
    wires: tuple[Edge, ...]
    sockets: tuple[Edge, ...]
    nets: tuple[Edge, ...]

    def kinds(self, usual: Kind, others: Mapping[int, Kind]) -> list[Kind]:
        """A kind of part for each socket: the battery, then the usual kind wherever no other is given."""
        return [others.get(socket, usual) if socket else "battery" for socket in range(len(self.sockets))]

    def fitted(self, kinds: Sequence[Kind], values: Sequence[float] = ()) -> Circuit:
        """The circuit with a part in each socket."""
        parts = tuple(map(Part, kinds, self.sockets, values or [0] * len(kinds)))
        return Circuit(self.columns, self.rows, self.wires, parts)


class Groups:
    """Numbers that are joined into groups (union-find)."""

    def __init__(self, count: int, pairs: Iterable[Edge] = ()) -> None:
        self._parent = list(range(count))
        for a, b in pairs:
            self.join(a, b)

    def __getitem__(self, item: int) -> int:
        while (parent := self._parent[item]) != item:
            item = parent
        return item

    def join(self, a: int, b: int) -> bool:
        """Join two groups, and say whether they were apart."""
        a, b = self[a], self[b]
        self._parent[a] = b
        return a != b


@cache
def _edges(columns: int, rows: int) -> list[tuple[Edge, int, int]]:
    """Each edge with the cells on its two sides. A cell has its top left point's number; the last is the outside."""

    def cell(x: int, y: int) -> int:
        return y * columns + x if 0 <= x < columns - 1 and 0 <= y < rows - 1 else columns * rows - 1

    points = [(y * columns + x, x, y) for y in range(rows) for x in range(columns)]
    level = [((p, p + 1), cell(x, y - 1), cell(x, y)) for p, x, y in points if x < columns - 1]
    return level + [((p, p + columns), cell(x - 1, y), cell(x, y)) for p, x, y in points if y < rows - 1]


def random_board(rng: Stream, columns: int, rows: int, loops: int, parts: int) -> Board:
    """Wiring with so many loops, none of them all wire, and sockets for a battery on the rim and `parts` more."""
    faces, spare, outside = Groups(columns * rows), (columns - 1) * (rows - 1) - loops, columns * rows - 1
    shuffled = rng.shuffled(_edges(columns, rows))
    for _, first, second in shuffled:
        if spare and outside not in (first, second):
            spare -= faces.join(first, second)
    battery = rng.pick([edge for edge, *sides in shuffled if outside in sides])
    edges = rng.shuffled(edge for edge, first, second in shuffled if faces[first] != faces[second] and edge != battery)
    joined = Groups(columns * rows)
    tree = [edge for edge in edges if joined.join(*edge)]
    extra = parts - (loops - 1)
    require(len(edges) - len(tree) == loops - 1 and len(tree) > extra)
    wires = rng.sample(tree, len(tree) - extra)
    sockets, nets = (battery, *sorted(edge for edge in edges if edge not in wires)), Groups(columns * rows, wires)
    return Board(columns, rows, tuple(sorted(wires)), sockets, tuple((nets[a], nets[b]) for a, b in sockets))


def part_nets(circuit: Circuit, *bridging: Kind) -> list[Edge]:
    """The net at either end of each part, when parts of the `bridging` kinds count as wire."""
    bridges = [part.ends for part in circuit.parts if part.kind in bridging]
    nets = Groups(circuit.columns * circuit.rows, (*circuit.wires, *bridges))
    return [(nets[part.ends[0]], nets[part.ends[1]]) for part in circuit.parts]
