"""Layered circuits of logic gates: how they are drawn at random, and what they compute."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from typing import NamedTuple

from trace_tasks_core import Draws, Stream, listing

INPUT_NAMES = "PQRSTU"
OUTPUT_NAMES = "WXYZ"
KINDS = ("AND", "OR", "NOT", "NAND", "NOR", "XOR", "XNOR")
UNINVERTED = {"NOT": "BUFFER", "NAND": "AND", "NOR": "OR", "XNOR": "XOR"}

# For each level: the inputs, the gates with two inputs, and the most crossings between two columns.
_LEVELS = (
    (3, ("AND", "OR"), 0),
    (4, ("AND", "OR", "NAND", "NOR"), 0),
    (4, ("AND", "OR", "NAND", "NOR", "XOR"), 2),
    (5, ("AND", "OR", "NAND", "NOR", "XOR", "XNOR"), 3),
    (5, ("AND", "OR", "NAND", "NOR", "XOR", "XNOR"), 5),
)


class Gate(NamedTuple):
    """`sources` are signals: the inputs are numbered first, then the gates."""

    kind: str
    sources: tuple[int, ...]


@cache
def _input_tables(count: int) -> list[int]:
    return [sum(1 << row for row in range(1 << count) if row >> at & 1) for at in range(count)]


@dataclass(frozen=True)
class Circuit:
    """Gates column by column, from the top. Each reads the column before it, and the last drives the outputs."""

    input_count: int
    columns: tuple[int, ...]
    gates: tuple[Gate, ...]

    @property
    def rows(self) -> range:
        """Every setting of the inputs. Bit `i` of a row is input `i`."""
        return range(1 << self.input_count)

    @property
    def output_names(self) -> str:
        return OUTPUT_NAMES[-self.columns[-1] :]

    def bits(self, row: int) -> tuple[int, ...]:
        """The inputs of a row."""
        return tuple(row >> at & 1 for at in range(self.input_count))

    def tables(self) -> list[int]:
        """Each gate's truth table: bit `row` is its output."""
        signals, ones = _input_tables(self.input_count).copy(), (1 << len(self.rows)) - 1
        for kind, sources in self.gates:
            a, b, plain = signals[sources[0]], signals[sources[-1]], UNINVERTED.get(kind, kind)
            table = a ^ b if plain == "XOR" else a | b if plain == "OR" else a & b
            signals.append(table if plain == kind else table ^ ones)
        return signals[self.input_count :]

    def values(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """Each gate's output."""
        row = sum(bit << at for at, bit in enumerate(inputs))
        return tuple(table >> row & 1 for table in self.tables())

    def outputs(self, inputs: Sequence[int]) -> tuple[int, ...]:
        """The last column's outputs."""
        return self.values(inputs)[-self.columns[-1] :]

    def without_bubbles(self) -> "Circuit":
        """As read by someone who misses every inversion."""
        return replace(self, gates=tuple(Gate(UNINVERTED.get(kind, kind), sources) for kind, sources in self.gates))

    def formulas(self, inputs: Sequence[object] = ()) -> list[str]:
        """Each output in terms of the inputs' values or of blanks, the same wherever the gates are placed."""
        signals = [str(value) for value in inputs] or ["_"] * self.input_count
        for kind, sources in self.gates:
            signals.append(f"{kind}({','.join(sorted(signals[source] for source in sources))})")
        return signals[-self.columns[-1] :]

    def working(self, inputs: Sequence[int]) -> str:
        """A rationale's sentence that follows the signals through every gate."""
        signals = (*inputs, *self.values(inputs))
        said = iter(
            f"{kind}({', '.join(str(signals[source]) for source in sources)}) = {value}"
            for (kind, sources), value in zip(self.gates, signals[self.input_count :], strict=True)
        )
        columns = (listing(next(said) for _ in range(size)) for size in self.columns)
        return f"Column by column from the top, the gates give {'; then '.join(columns)}."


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


def _random_circuit(rng: Stream, level: int, columns: tuple[int, ...]) -> Circuit:
    input_count, kinds, crossings = _LEVELS[level - 1]
    inverted = 2 * columns[0] - 2 >= input_count and rng.chance(0.6)
    # The first column taps the input rails, so its wires may come in any order.
    reads: list[tuple[int, ...]] = list(rng.pick(_wirings(input_count, columns[0] - inverted, crossings=99, fan_out=3)))
    reads = rng.shuffled(reads + [(rng.below(input_count),)] * inverted)
    for before, size in pairwise(columns):
        first = input_count + len(reads) - before
        reads += [(first + a, first + b) for a, b in rng.pick(_wirings(before, size, crossings, fan_out=2))]
    return Circuit(input_count, columns, tuple(Gate(rng.pick(kinds) if read[1:] else "NOT", read) for read in reads))


def family_of(circuit: Circuit) -> object:
    """What decides the split, so that a held-out circuit is new whatever is asked about it."""
    return sorted(circuit.formulas())


def fair_circuit(draws: Draws, level: int, columns: tuple[int, ...]) -> Circuit:
    """A circuit of the setup that lies in the split."""
    while not draws.belongs(family_of(circuit := _random_circuit(draws.setup, level, columns))):
        pass
    return circuit
