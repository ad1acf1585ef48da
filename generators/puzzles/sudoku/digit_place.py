from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, TracedAs, listing, only, require, tied_best
from trace_tasks_core.lettering import aimed_order

from .grids import UNITS, Boxes, Digits, Layout, filled, showing
from .scene import GRID, Grid, SudokuTask, solved_puzzle


@dataclass(frozen=True)
class State(Grid):
    digits: Annotated[Digits, TracedAs("grid")]
    digit: int
    lettered: tuple[int, ...]
    chained: bool = False
    """Whether other copies of the digit must be placed first."""
    boxes: Boxes = ()
    sway: int = 0
    dotted: float = 0.0

    @property
    def marks(self) -> Mapping[int, str]:
        return dict(zip(self.lettered, LETTERS, strict=False))

    @property
    def copies(self) -> list[int]:
        return [cell for cell, digit in enumerate(self.digits) if digit == self.digit]

    def left_by(self, *units: str) -> list[str]:
        """The letters of the cells where these units alone allow the digit."""
        return self.left_after(self.copies, units)

    def left_after(self, copies: Iterable[int], units: Sequence[str] = UNITS) -> list[str]:
        """The letters of the cells that none of these copies rules out."""
        barred = {cell for copy in copies for unit in units for cell in self.layout.units[copy][unit]}
        return [letter for cell, letter in self.marks.items() if cell not in barred]

    def rounds(self) -> list[list[int]]:
        """The copies that are known at first, and after each round of boxes that have only one place for the digit."""
        history, layout = [self.copies], self.layout
        while self.chained and len(self.left_after(history[-1])) > 1:
            barred = layout.seen_from(history[-1])
            places = ([cell for cell in box if not self.digits[cell] and cell not in barred] for box in layout.members)
            found = [cells[0] for cells in places if len(cells) == 1 and cells[0] not in self.lettered]
            if not found:
                break
            history.append(history[-1] + found)
        return history


def _direct(draws: Draws, layout: Layout, solution: Digits, digit: int, query: str) -> tuple[int, list[int], list[int]]:
    """The digit's cell, the other lettered cells, and the cells to give."""
    rng, copies = draws.answer, [cell for cell in layout.cells if solution[cell] == digit]
    home = rng.pick(copies)
    unit = layout.units[home][query]
    wrong = rng.sample([cell for cell in unit if cell != home], draws.level.letters - 1)
    given = [rng.pick([copy for copy in copies if copy != home and copy in layout.peers_of(cell)]) for cell in wrong]
    # Each of the two crossing kinds of unit must miss a wrong cell, so that neither is enough alone.
    for kind in UNITS:
        require(any(set(given).isdisjoint(layout.units[cell][kind]) for cell in wrong))
    given += [cell for cell in unit if cell != home and cell not in wrong]
    spare = [cell for cell in layout.cells if cell not in unit and solution[cell] != digit]
    return home, wrong, given + rng.sample(spare, draws.level.extra_digits)


def _chained(
    draws: Draws, layout: Layout, solution: Digits, digit: int, query: str
) -> tuple[int, list[int], list[int]]:
    """The same, built backwards: each hidden copy's box has an empty cell that only the copy before it rules out."""
    rng, named, copies = draws.answer, draws.level, [cell for cell in layout.cells if solution[cell] == digit]
    home = rng.pick(copies)
    unit, hidden, empty, full = layout.units[home][query], [home], set[int](), set[int]()
    for _ in range(named.depth):
        box, known = layout.units[hidden[-1]]["box"], [copy for copy in copies if copy not in hidden]
        # The rows and columns of the known copies, as none of them lies in this box.
        rows, columns = {copy // layout.size: copy for copy in known}, {copy % layout.size: copy for copy in known}
        seers = {cell: list({rows.get(cell // layout.size), columns.get(cell % layout.size)} - {None}) for cell in box}
        links = [(cell, seen[0]) for cell, seen in seers.items() if len(seen) == 1 and seen[0] is not None]
        require(links)
        cell, earlier = rng.pick(links)
        empty.add(cell)
        hidden.append(earlier)
        barred = layout.seen_from(copy for copy in known if copy != earlier)
        full.update(cell for cell in layout.units[earlier]["box"] if cell not in barred and cell != earlier)
    written = [copy for copy in copies if copy not in hidden]
    barred, last_round = layout.seen_from(written), layout.seen_from([*written, *hidden[2:]])
    others = rng.shuffled(cell for cell in unit if cell != home and cell not in full)
    # First the cells that the chain needs empty, then those that take longest to rule out.
    others.sort(key=lambda cell: (cell not in empty, cell in last_round, cell in barred))
    wrong = rng.shuffled(others[: named.letters - 1])
    require(len(wrong) == named.letters - 1 and sum(cell not in barred for cell in wrong) >= named.rivals)
    require(layout.boxes or draws.belongs((sorted([home, *wrong]), written)))
    full.update(cell for cell in unit if cell != home and cell not in wrong)
    # A wrong cell's lines have a second place for the digit, its true one. So the right cell's lines get one too.
    for kind in ("row", "column"):
        decoys = [cell for cell in layout.units[home][kind] if cell != home and cell not in barred and cell not in full]
        empty.update(rng.shuffled(decoys)[:1])
    spare = [cell for cell in layout.cells if solution[cell] != digit and cell not in unit and cell not in empty]
    return home, wrong, [*written, *full, *rng.sample(spare, named.extra_digits)]


def _least_rivalled(state: State) -> list[str]:
    barred = state.layout.seen_from(state.copies)
    places = {cell for cell in state.layout.cells if not state.digits[cell] and cell not in barred}
    left = [cell for cell in state.lettered if cell in places]
    rivals = (sum(len(places.intersection(unit)) for unit in state.layout.units[cell].values()) for cell in left)
    return [state.marks[cell] for cell in tied_best(left, rivals, -1)]


class SudokuDigitPlaceTask(SudokuTask[State]):
    """Find the one empty cell of a sudoku's box, row or column where a missing digit can go."""

    queries = ("box", "row", "column")
    answer_type = "option_letter"
    annotation_type = "point_set"
    reasoning = ("logic", "spatial_relations")
    levels = GRID | Levels(
        letters=(4, 4, 5, 5, 7, 6, 6, 6, 7, 7),
        extra_digits=(4, 8, 15, 20, 36, 26, 26, 26, 54, 54),
        depth=(0, 0, 0, 0, 0, 3, 4, 5, 6, 8),
        rivals=(0, 0, 0, 0, 0, 2, 3, 3, 3, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        named, (solution, layout) = draws.level, solved_puzzle(draws)
        lowest = layout.size // 2 if named.dotted else 1  # a few dots are known at a glance
        if layout.boxes:
            (digit,) = draws.fair(range(lowest, layout.size + 1), 1, lambda digit: (layout.boxes, digit))
        else:
            digit = draws.setup.integer(lowest, layout.size)
        home, wrong, given = (_chained if named.depth else _direct)(draws, layout, solution, digit, query)
        lettered = aimed_order(draws, home, wrong)
        state = State(
            showing(solution, given), digit, lettered, named.depth > 0, layout.boxes, named.sway, named.dotted
        )
        require(len(state.rounds()) > named.depth)
        return state

    def solve(self, state: State, query: str) -> Solution:
        layout, digit, (written, *later) = state.layout, state.digit, state.rounds()
        known = later[-1] if later else written
        letter = only(state.left_after(known))
        barred = {copy: [k for cell, k in state.marks.items() if layout.shared(copy, cell)] for copy in known}
        copies = [copy for copy in written if barred[copy]]
        reasons = "; ".join(f"the one in {layout.spoken(copy)} rules out {listing(barred[copy])}" for copy in copies)
        steps = [f"Of the {digit}s in the grid, {reasons or 'none rules out a letter'}."]
        for done, copy in enumerate(known[len(written) :], len(written)):
            lost = [k for k in state.left_after(known[:done]) if k in barred[copy]]
            effect = f", which rules out {listing(lost)}" if lost else ""
            steps.append(f"Then one box has room for its {digit} only in {layout.spoken(copy)}{effect}.")
        steps.append(f"Only {letter} is left for the {digit} of this {query}.")
        return Solution(letter, [f"cell_{cell}" for cell in (*copies, state.lettered[LETTERS.index(letter)])], steps)

    def meaning(self, state: State) -> object:
        return state.digits, state.digit, sorted(state.lettered), *state.irregularity

    def family(self, state: State) -> object:
        if state.boxes:
            return state.boxes, state.digit
        return (sorted(state.lettered), state.copies) if state.chained else filled(state.digits)

    def slots(self, state: State) -> Mapping[str, object]:
        return {**super().slots(state), "digit": state.digit}

    def prompt_notes(self, state: State) -> list[str]:
        return super().prompt_notes(state) + ["chained"] * state.chained

    def options(self, state: State) -> str:
        return LETTERS[: len(state.lettered)]

    def partial(self, state: State, query: str) -> Guesses:
        first, second = (unit for unit in UNITS if unit != query)
        rounds, copies = state.rounds(), state.copies
        gaps = [min(sum(state.layout.apart(cell, copy)) for copy in copies) for cell in state.lettered]
        guesses = {
            "one kind of crossing unit": state.left_by(first),
            "the other kind of crossing unit": state.left_by(second),
            "farthest from any copy": tied_best(LETTERS, gaps),
        }
        # No box can rule out a cell of the lettered box, so there rows and columns are the whole task.
        if query != "box" or state.chained:
            guesses["no boxes"] = state.left_by("row", "column")
        if state.chained:
            guesses["fewest other places in its units"] = _least_rivalled(state)
            guesses["one round of boxes"] = state.left_after(rounds[1])
            guesses["the last round left out"] = state.left_after(rounds[-2])
        if state.boxes:
            regular = replace(state, boxes=())
            guesses["boxes taken for rectangles"] = regular.left_after(regular.rounds()[-1])
        return guesses
