"""Circuits on a grid of points, joined by straight wires and by parts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from trace_tasks_core import Stream, require

Kind = Literal["battery", "resistor", "lamp", "open_switch", "closed_switch", "ammeter", "voltmeter"]
Edge = tuple[int, int]
"""Two grid points, which are numbered row by row. On a tangled grid they need not be neighbours."""

SWITCHES = ("open_switch", "closed_switch")
_WIDEST_PLANAR = 5


def is_tangled(columns: int) -> bool:
    """Whether a grid is one of the large ones, on which wires cross."""
    return columns > _WIDEST_PLANAR


def random_grid(rng: Stream, grids: str) -> tuple[int, int]:
    """The columns and rows of one of a level's grids, which are written as in "4x3 3x4"."""
    columns, rows = rng.pick(grids.split()).split("x")
    return int(columns), int(rows)


def part_id(position: int) -> str:
    """The name under which a part is placed."""
    return f"part_{position}"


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

    def positions(self, *kinds: str) -> list[int]:
        """Where the parts of these kinds stand among the parts."""
        return [position for position, part in enumerate(self.parts) if part.kind in kinds]

    def middle(self, position: int) -> tuple[float, float]:
        """A part's row and column."""
        (row, column), (other_row, other_column) = (divmod(end, self.columns) for end in self.parts[position].ends)
        return (row + other_row) / 2, (column + other_column) / 2


class Board(NamedTuple):
    """A circuit's wiring. `sockets` are the edges left for parts, and `nets` names the wire at either end of each.

    `switches` are the sockets that must hold one, with how it stands.
    """

    columns: int
    rows: int
    wires: tuple[Edge, ...]
    sockets: tuple[Edge, ...]
    nets: tuple[Edge, ...]
    switches: tuple[tuple[int, Kind], ...] = ()

    def kinds(self, usual: Kind, others: Mapping[int, Kind]) -> list[Kind]:
        """A kind of part for each socket: the battery, then the usual kind wherever no other is given."""
        given = {**dict(self.switches), **others}
        return [given.get(socket, usual) if socket else "battery" for socket in range(len(self.sockets))]

    def fitted(self, kinds: Sequence[Kind], values: Sequence[float] = ()) -> Circuit:
        """The circuit with a part in each socket."""
        parts = tuple(map(Part, kinds, self.sockets, values or [0] * len(kinds)))
        return Circuit(self.columns, self.rows, self.wires, parts)

    def with_resistors(self, rng: Stream, ohms: Mapping[int, int], others: Mapping[int, Kind]) -> Circuit:
        """Resistors in all the free sockets. One that `ohms` leaves out is close to another in value, to blend in."""
        kinds, usual = self.kinds("resistor", others), list(ohms.values())
        values = [0] * len(kinds)
        for socket in (socket for socket, kind in enumerate(kinds) if kind == "resistor"):
            values[socket] = ohms.get(socket) or rng.pick(usual) + rng.pick((2, 4, 6, 12))
        return self.fitted(kinds, values)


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
    """Wiring with so many loops, none of them all wire, and sockets for a battery on the rim and `parts` more.

    No two of its wires cross.
    """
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


@lru_cache(maxsize=16)
def wired_nets(points: int, wires: tuple[Edge, ...], sockets: tuple[Edge, ...]) -> tuple[Edge, ...]:
    """The net at either end of each socket. It is kept, since a sampler tries many values on one board."""
    nets = Groups(points, wires)
    return tuple((nets[a], nets[b]) for a, b in sockets)


def part_nets(circuit: Circuit, *bridging: Kind) -> list[Edge]:
    """The net at either end of each part, when parts of the `bridging` kinds count as wire."""
    points = circuit.columns * circuit.rows
    wired = wired_nets(points, circuit.wires, tuple(part.ends for part in circuit.parts))
    nets = Groups(points, (wired[position] for position in circuit.positions(*bridging)))
    return [(nets[a], nets[b]) for a, b in wired]
