from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, NamedTuple

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, TracedAs, listing, only, require
from trace_tasks_core.keys import released_key

from .grids import UNITS, Boxes, Digits, Layout, candidates, exchanged, filled, showing
from .scene import GRID, Grid, SudokuTask, solved_puzzle


@dataclass(frozen=True)
class State(Grid):
    digits: Annotated[Digits, TracedAs("grid")]
    marked: int
    rings: tuple[int, ...] = ()
    boxes: Boxes = ()
    sway: int = 0
    dotted: float = 0.0

    @property
    def marks(self) -> Mapping[int, str]:
        return {self.marked: "?"}

    @property
    def ringed(self) -> Sequence[int]:
        return self.rings

    def allowed(self, cell: int, written: Mapping[int, int] = {}, units: Sequence[str] = UNITS) -> list[int]:
        """The digits that a cell can take, once these others are written in."""
        digits = list(self.digits)
        for ring, digit in written.items():
            digits[ring] = digit
        return candidates(digits, cell, units, self.boxes)

    def rounds(self, units: Sequence[str] = UNITS) -> list[dict[int, int]]:
        """What is written in the rings before the first round, and after each. A round fills all that it can."""
        history: list[dict[int, int]] = [{}]
        while True:
            left = {ring: self.allowed(ring, history[-1], units) for ring in self.rings if ring not in history[-1]}
            found = {ring: digits[0] for ring, digits in left.items() if len(digits) == 1}
            if not found:
                return history
            history.append(history[-1] | found)


@released_key("forced_digit.state")
class _Key(NamedTuple):
    digits: Digits
    marked: int


def _direct(rng: Stream, layout: Layout, solution: Digits, marked: int, extras: int) -> list[int]:
    """The cells to give. Each unit rules out a digit that the other two do not, so all three must be read."""
    peers, sole = layout.peers_of(marked), dict[int, int]()
    for unit in reversed(UNITS):
        cells = [cell for cell in peers if peers[cell] == (unit,) and solution[cell] not in sole]
        require(cells)
        cell = rng.pick(cells)
        sole[solution[cell]] = cell
    witnesses = list(({solution[cell]: cell for cell in rng.shuffled(peers)} | sole).values())
    barred = {marked, *witnesses, *(cell for cell in peers if solution[cell] in sole)}
    return witnesses + rng.sample([cell for cell in layout.cells if cell not in barred], extras)


@dataclass
class _Chains:
    """Rings, each of which the one before it waits for, and the cells that must stay empty for that."""

    rng: Stream
    layout: Layout
    solution: Digits
    cells: list[int]
    """The marked cell, and then the rings."""
    empty: set[int]

    def _shown_to(self, cell: int) -> set[int]:
        return {self.solution[peer] for peer in self.layout.peers_of(cell) if peer not in self.empty}

    def _copies(self, cell: int, digit: int) -> set[int]:
        """Those that the cell sees, and that could still be given."""
        return {peer for peer in self.layout.peers_of(cell) if self.solution[peer] == digit} - self.empty

    def extend(self, cell: int, doubts: Sequence[int]) -> int:
        """Hide the first digit that can be hidden from this cell alone, and put a ring on one of its copies."""
        for digit in doubts:
            copies = self._copies(cell, digit)
            watched = (
                other for other in self.cells if other != cell and not copies.isdisjoint(self.layout.peers_of(other))
            )
            if any(self.solution[other] != digit and self._copies(other, digit) <= copies for other in watched):
                continue
            for ring in self.rng.shuffled(sorted(copies)):
                if len(self._shown_to(ring)) == self.layout.size - 1:
                    self.cells.append(ring)
                    self.empty |= copies
                    return ring
        raise Reject


def _chained(draws: Draws, layout: Layout, solution: Digits, marked: int) -> tuple[list[int], list[int]]:
    """The rings, and the cells to give. One chain of rings rules out each rival for the marked cell."""
    rng, named, every = draws.answer, draws.level, range(1, layout.size + 1)
    require(not layout.boxes or draws.belongs((marked, layout.boxes)))
    chains = _Chains(rng, layout, solution, [marked], {marked})
    ends = [chains.extend(marked, rng.shuffled(every)) for _ in range(named.rivals)]
    # The rings beside the marked cell hesitate between two of its digits, in a circle, and so give none of them away.
    circle = [solution[cell] for cell in (marked, *ends)]
    ends = [chains.extend(ring, [before, *circle]) for before, ring in zip(circle, ends, strict=False)]
    for _ in range(named.depth - 2):
        ends = [chains.extend(ring, rng.shuffled(every)) for ring in ends]
    needed = _witnesses(rng, layout, solution, chains.cells, chains.empty)
    spare = [cell for cell in layout.cells if cell not in chains.empty and cell not in needed]
    return sorted(chains.cells[1:]), [*needed, *rng.sample(spare, min(named.extra_digits, len(spare)))]


def _witnesses(rng: Stream, layout: Layout, solution: Digits, cells: Sequence[int], empty: set[int]) -> set[int]:
    """Few cells to give, among which each of these sees every digit that need not stay hidden from it."""
    given, order = set[int](), [cell for cell in rng.shuffled(layout.cells) if cell not in empty]
    for cell in cells:
        peers = layout.peers_of(cell)
        seen = {solution[peer] for peer in given.intersection(peers)}
        given.update({solution[peer]: peer for peer in order if peer in peers and solution[peer] not in seen}.values())
    return given


class SudokuForcedDigitTask(SudokuTask[State]):
    """Find the one digit that the row, the column and the box of a marked sudoku cell leave for it."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("logic", "filtering")
    levels = GRID | Levels(
        extra_digits=(4, 7, 15, 20, 38, 8, 6, 4, 14, 10),
        depth=(0, 0, 0, 0, 0, 2, 2, 3, 4, 4),
        rivals=(0, 0, 0, 0, 0, 2, 3, 3, 3, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, named, (solution, layout) = draws.answer, draws.level, solved_puzzle(draws)
        marked, rings = rng.pick(layout.cells), list[int]()
        if named.depth and named.rivals:
            rings, given = _chained(draws, layout, solution, marked)
        else:
            given = _direct(rng, layout, solution, marked, named.extra_digits)
        digits = exchanged(showing(solution, given), solution[marked], draws.aim(range(1, layout.size + 1)))
        state = State(digits, marked, tuple(sorted(rings)), layout.boxes, named.sway, named.dotted)
        require(not rings or len(state.rounds()) > named.depth)
        return state

    def solve(self, state: State, query: str) -> Solution:
        layout, marked, written = state.layout, state.marked, state.rounds()[-1]
        require(len(written) == len(state.rings))
        digit = only(state.allowed(marked, written))
        steps = [f"The marked cell is in {layout.spoken(marked)}."]
        if written:
            steps.append(f"The given digits leave it {listing(state.allowed(marked))}.")
        for ring, entry in written.items():
            doubts = state.allowed(ring)
            why = f"could take {listing(doubts)}, and the rings so far leave" if doubts[1:] else "can take only"
            steps.append(f"The ring in {layout.spoken(ring)} {why} {entry}.")
        row, column, box = (
            listing(sorted(filter(None, (written.get(cell, state.digits[cell]) for cell in cells))))
            for cells in layout.units[marked].values()
        )
        steps += [
            f"The marked cell's row holds {row}; its column holds {column}; its box holds {box}.",
            f"Of the digits 1 to {layout.size}, that leaves only {digit}.",
        ]
        proof = [f"cell_{cell}" for cell in layout.peers_of(marked) if state.digits[cell] or cell in written]
        return Solution(digit, proof, steps)

    def meaning(self, state: State) -> object:
        key = _Key(state.digits, state.marked)
        return (key, state.rings, state.boxes) if state.rings or state.boxes else key

    def family(self, state: State) -> object:
        if state.rings:
            return state.marked, state.boxes or state.rings
        return filled(state.digits), state.marked

    def prompt_notes(self, state: State) -> list[str]:
        return super().prompt_notes(state) + ["rings"] * bool(state.rings)

    def partial(self, state: State, query: str) -> Guesses:
        marked, size = state.marked, state.layout.size
        guesses = {
            f"{a} and {b} only": state.allowed(marked, state.rounds((a, b))[-1], (a, b))
            for a, b in combinations(UNITS, 2)
        }
        guesses["the rarest digit"] = [min(range(1, size + 1), key=state.digits.count)]
        if state.boxes:
            regular = replace(state, boxes=())
            guesses["boxes taken for rectangles"] = regular.allowed(marked, regular.rounds()[-1])
        if state.rings:
            left, rounds = state.allowed(marked), state.rounds()
            doubted = [digit for ring in state.rings for digit in state.allowed(ring)]
            guesses |= {
                "rings ignored": left,
                "rings ignored, then the rarest": [min(left, key=state.digits.count)],
                "the digit that most rings could take": [max(left, key=doubted.count)],
                "one round of rings": state.allowed(marked, rounds[1]),
                "the last round left out": state.allowed(marked, rounds[-2]),
            }
        return guesses
