"""Layered circuits of logic gates: how they are drawn at random, and what they compute."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from trace_tasks_core import Draws, Levels, Reject, Stream, listing, mention, require

from .braids import tangled_column

INPUT_NAMES = "PQRSTUV"
OUTPUT_NAMES = "WXYZ"
KINDS = ("AND", "OR", "NOT", "NAND", "NOR", "XOR", "XNOR")
_INCLUSIVE = {"XOR": "OR", "XNOR": "NOR"}
UNINVERTED = {"NOT": "BUFFER", "NAND": "AND", "NOR": "OR", "XNOR": "XOR"}

_TWO_INPUT_KINDS = ("AND", "OR", "NAND", "NOR", "XOR", "XNOR")
_UNLIMITED = 99
_FEW_INPUTS, _FEW_GATES = 5, 15
_TALLEST_TIDY_COLUMN = 6
_NOT_GATE_SHARE = 0.6
_KIND_TRIES = 30
# A picture is as wide as this many twists, and a column of gates with its leads as wide as this many.
_PICTURE_TWISTS, _COLUMN_TWISTS = 62, 10

SIZES = Levels(
    input_count=(3, 4, 4, 5, 5, 6, 6, 6, 7, 7),
    gate_kinds=(2, 4, 5, 6, 6, 6, 6, 6, 6, 6),
    most_crossings=(0, 0, 2, 3, 5, *[_UNLIMITED] * 5),
    twists=(0, 0, 0, 0, 0, 0, 3, 6, 9, 12),
)
"""`twists` is the length of the first braid. At 0 wires are square, with `most_crossings` between two columns."""


class Gate(NamedTuple):
    """`sources` are signals: the inputs are numbered first, then the gates."""

    kind: str
    sources: tuple[int, ...]


@cache
def _input_tables(count: int) -> list[int]:
    return [sum(1 << row for row in range(1 << count) if row >> at & 1) for at in range(count)]


@lru_cache(maxsize=16)
def _gate_tables(input_count: int, gates: tuple[Gate, ...]) -> list[int]:
    signals, ones = _input_tables(input_count).copy(), (1 << (1 << input_count)) - 1
    for kind, sources in gates:
        a, b, plain = signals[sources[0]], signals[sources[-1]], UNINVERTED.get(kind, kind)
        table = a ^ b if plain == "XOR" else a | b if plain == "OR" else a & b
        signals.append(table if plain == kind else table ^ ones)
    return signals[input_count:]


@cache
def _mixed_rows(count: int) -> list[int]:
    return [row for row in range(1 << count) if abs(row.bit_count() - count / 2) <= 1]


@dataclass(frozen=True)
class Circuit:
    """Gates column by column, from the top. Each reads the column before it, and the last drives the outputs.

    With `braids`, the wires into each column start in lanes, in the order of their sources, and pass through that
    column's twists. Bit `i` of a twist makes the wires in lanes `i` and `i + 1` change places.
    """

    input_count: int
    columns: tuple[int, ...]
    gates: tuple[Gate, ...]
    braids: tuple[tuple[int, ...], ...] = ()

    @property
    def rows(self) -> range:
        """Every setting of the inputs. Bit `i` of a row is input `i`."""
        return range(1 << self.input_count)

    @property
    def large(self) -> bool:
        return self.input_count > _FEW_INPUTS or len(self.gates) > _FEW_GATES

    @property
    def asked_rows(self) -> Sequence[int]:
        """In a large circuit about half the inputs are 1, or it would hardly matter which one a wire comes from."""
        return _mixed_rows(self.input_count) if self.large else self.rows

    @property
    def input_names(self) -> str:
        return INPUT_NAMES[: self.input_count]

    @property
    def signal_names(self) -> list[str]:
        """The inputs' letters, and then G1, G2 and so on."""
        return [*self.input_names, *(f"G{at + 1}" for at in range(len(self.gates)))]

    @property
    def output_names(self) -> str:
        return OUTPUT_NAMES[-self.columns[-1] :]

    def bits(self, row: int) -> tuple[int, ...]:
        """The inputs of a row."""
        return tuple(row >> at & 1 for at in range(self.input_count))

    def by_column(self) -> Iterator[list[Gate]]:
        gates = iter(self.gates)
        return (list(islice(gates, size)) for size in self.columns)

    def tables(self) -> list[int]:
        """Each gate's truth table: bit `row` is its output."""
        return _gate_tables(self.input_count, tuple(self.gates)).copy()

    def values(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """Each gate's output."""
        row = sum(bit << at for at, bit in enumerate(inputs))
        return tuple(table >> row & 1 for table in self.tables())

    def outputs(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """The last column's outputs."""
        return self.values(inputs)[-self.columns[-1] :]

    def without_bubbles(self) -> "Circuit":
        """As read by someone who misses every inversion."""
        return self._with_kinds(UNINVERTED)

    def without_xors(self) -> "Circuit":
        """As read by someone who takes each exclusive gate for an inclusive one."""
        return self._with_kinds(_INCLUSIVE)

    def _with_kinds(self, instead: Mapping[str, str]) -> "Circuit":
        return replace(self, gates=tuple(Gate(instead.get(kind, kind), sources) for kind, sources in self.gates))

    def without_crossings(self) -> "Circuit":
        """As read by someone who takes each braid for wires that run side by side."""
        gates = []
        for column in self.by_column():
            lanes = iter(sorted(source for gate in column for source in gate.sources))
            gates += [Gate(kind, tuple(islice(lanes, len(sources)))) for kind, sources in column]
        return replace(self, gates=tuple(gates))

    def formulas(self, inputs: Sequence[object] = ()) -> list[str]:
        """Each output in terms of the inputs' values or of blanks, the same wherever the gates are placed."""
        signals = [str(value) for value in inputs] or ["_"] * self.input_count
        for kind, sources in self.gates:
            signals.append(f"{kind}({','.join(sorted(signals[source] for source in sources))})")
        return signals[-self.columns[-1] :]

    def gate_mention(self, at: int) -> str:
        return mention(f"G{at + 1}", f"gate_{at}")

    def working(self, inputs: Sequence[int]) -> str:
        """A rationale's sentence that follows the signals through every gate."""
        values, said = self.values(inputs), []
        signals = [f"{name}={bit}" for name, bit in zip(self.signal_names, (*inputs, *values), strict=True)]
        for at, (kind, sources) in enumerate(self.gates):
            fed = ", ".join(signals[source] for source in sources)
            said.append(f"{self.gate_mention(at)} is {kind}({fed}) = {values[at]}")
        rest = iter(said)
        columns = "; then ".join(listing(islice(rest, size)) for size in self.columns)
        return f"With the gates numbered column by column from the top, {columns}."

    def in_words(self, inputs: Sequence[int] = (), outputs: Sequence[int] = ()) -> str:
        """The wiring, and the values that are shown."""
        names = self.signal_names
        given = assignment(INPUT_NAMES, inputs) if inputs else listing(self.input_names)
        lines = [f"A logic circuit with the inputs {given}. Call its gates G1, G2 and so on, column by column."]
        for name, (kind, sources) in zip(names[self.input_count :], self.gates, strict=True):
            lines.append(f"{name}: {kind} of {listing(names[source] for source in sources)}.")
        drivers = zip(self.output_names, names[-self.columns[-1] :], strict=True)
        lines.append(f"Outputs, from the top: {listing(f'{output} from {gate}' for output, gate in drivers)}.")
        if outputs:
            lines.append(f"They show {assignment(self.output_names, outputs)}.")
        return "\n".join(lines)


def assignment(names: str, bits: Sequence[int]) -> str:
    """`P = 1, Q = 0 and R = 1`."""
    return listing(f"{name} = {bit}" for name, bit in zip(names, bits, strict=False))


@cache
def _wirings(sources: int, gates: int, crossings: int, fan_out: int) -> list[tuple[tuple[int, int], ...]]:
    """The pairs that a column's gates may read: every source, at most `fan_out` times, and no pair twice."""
    found = []
    for pairs in combinations(combinations(range(sources), 2), gates):
        wires = [source for pair in pairs for source in pair]
        tangles = sum(upper > lower for upper, lower in combinations(wires, 2))
        if tangles <= crossings and all(1 <= wires.count(source) <= fan_out for source in range(sources)):
            found.append(pairs)
    return found


def _random_gates(rng: Stream, reads: Sequence[tuple[int, ...]], kinds: Sequence[str]) -> tuple[Gate, ...]:
    return tuple(Gate(rng.pick(kinds) if read[1:] else "NOT", read) for read in reads)


def _tidy_circuits(
    rng: Stream, input_count: int, columns: tuple[int, ...], kinds: Sequence[str], crossings: int
) -> Iterator[Circuit]:
    require(max(columns) <= _TALLEST_TIDY_COLUMN)
    while True:
        inverted = 2 * columns[0] - 2 >= input_count and rng.chance(_NOT_GATE_SHARE)
        # The first column taps the input rails, so its wires may come in any order.
        taps = rng.pick(_wirings(input_count, columns[0] - inverted, _UNLIMITED, fan_out=3))
        reads: list[tuple[int, ...]] = rng.shuffled([*taps, *[(rng.below(input_count),)] * inverted])
        for before, size in pairwise(columns):
            first = input_count + len(reads) - before
            reads += [(first + a, first + b) for a, b in rng.pick(_wirings(before, size, crossings, fan_out=2))]
        yield Circuit(input_count, columns, _random_gates(rng, reads, kinds))


def _tangled_circuits(
    rng: Stream, input_count: int, columns: tuple[int, ...], kinds: Sequence[str], twists: int
) -> Iterator[Circuit]:
    """Circuits with one wiring, which is the costly part."""
    lengths = [twists * size // columns[0] for size in columns]
    require(sum(lengths) + _COLUMN_TWISTS * len(columns) <= _PICTURE_TWISTS)
    sources, reads, braids = range(input_count), list[tuple[int, ...]](), []
    for size, length in zip(columns, lengths, strict=True):
        pins = [2] * size
        if not reads and rng.chance(_NOT_GATE_SHARE):
            pins[rng.below(size)] = 1
        column, braid = tangled_column(rng, sources, pins, length if twists else None)
        reads += column
        braids.append(braid)
        sources = range(sources.stop, sources.stop + size)
    # An XOR never hides a change of its inputs, so with more of them more wires matter.
    kinds = [*kinds, *(kind for kind in kinds if kind.startswith("X"))]
    for _ in range(_KIND_TRIES):
        yield Circuit(input_count, columns, _random_gates(rng, reads, kinds), tuple(braids) if twists else ())


def family_of(circuit: Circuit) -> object:
    """What decides the split, so that a held-out circuit is new whatever is asked about it."""
    return sorted(circuit.formulas())


def fair_circuit(draws: Draws, level: int, columns: tuple[int, ...] = ()) -> Circuit:
    """A circuit of the setup that lies in the split. Its `columns` default to the level's, such as `5-4-3`."""
    columns = columns or tuple(map(int, draws.level.columns.split("-")))
    sizes = SIZES.at(level, vars(draws.level))
    kinds = _TWO_INPUT_KINDS[: sizes.gate_kinds]
    if sizes.twists or sizes.most_crossings == _UNLIMITED:
        circuits = _tangled_circuits(draws.setup, sizes.input_count, columns, kinds, sizes.twists)
    else:
        circuits = _tidy_circuits(draws.setup, sizes.input_count, columns, kinds, sizes.most_crossings)
    for circuit in circuits:
        if draws.belongs(family_of(circuit)):
            return circuit
    raise Reject
