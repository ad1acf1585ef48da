from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from typing import Annotated

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, Stream, TracedAs, counted, require

from .grids import UNITS, Boxes, Digits, Layout, candidates, filled, showing
from .scene import GRID, Grid, SudokuTask, solved_puzzle

_REPEATED_DIGIT = 0.9
"""How often a clash is to have the digit of an earlier one, if none has yet, or counting digits would do."""
_FAR_APART = 0.4
"""How often a clash in a row or a column is to span over half of it, or looking nearby would do."""


@dataclass(frozen=True)
class State(Grid):
    digits: Annotated[Digits, TracedAs("grid")]
    boxes: Boxes = ()
    sway: int = 0
    dotted: float = 0.0

    def clashes(self) -> dict[tuple[int, int], tuple[str, ...]]:
        """Each pair of cells with equal digits that share a unit, and the units that they share."""
        layout, copies = self.layout, dict[int, list[int]]()
        for cell in filled(self.digits):
            copies.setdefault(self.digits[cell], []).append(cell)
        pairs = (pair for cells in copies.values() for pair in combinations(cells, 2))
        return dict(sorted((pair, units) for pair in pairs if (units := layout.shared(*pair))))


def _far_apart(layout: Layout, first: int, second: int) -> bool:
    return max(layout.apart(first, second)) > layout.size // 2


def _slips(rng: Stream, layout: Layout, digits: list[int], unit: str, spared: list[int]) -> Iterator[tuple[int, int]]:
    """Each cell that would clash with just one other if it took its digit, through this kind of unit alone."""
    for cell in rng.deal([cell for cell in filled(digits) if cell not in spared]):
        units = layout.units[cell]
        elsewhere = {digits[other] for kind in UNITS if kind != unit for other in units[kind]}
        here = [digits[other] for other in units[unit]]
        lone = [other for other in units[unit] if digits[other] not in elsewhere and here.count(digits[other]) == 1]
        for source in rng.shuffled(source for source in lone if digits[source] and source not in spared):
            yield cell, source


def _miswrite(rng: Stream, layout: Layout, digits: list[int], unit: str, clashing: list[int]) -> None:
    """Add a clash: if it can, one that a hasty count would miss."""
    used = {digits[cell] for cell in clashing}
    all_differ = len(clashing) == 2 * len(used) > 0
    repeated = all_differ and rng.chance(_REPEATED_DIGIT)
    far = not repeated and unit != "box" and rng.chance(_FAR_APART)
    chosen = None
    for slip in _slips(rng, layout, digits, unit, clashing):
        chosen = chosen or slip
        if (not repeated or digits[slip[1]] in used) and (not far or _far_apart(layout, *slip)):
            chosen = slip
            break
    if chosen is None:
        raise Reject
    cell, source = chosen
    digits[cell] = digits[source]
    clashing += chosen


def _corners(size: int, cell: int) -> list[int]:
    """The cells that touch this one at a corner."""
    row, column = divmod(cell, size)
    spots = product((row - 1, row + 1), (column - 1, column + 1))
    return [y * size + x for y, x in spots if y in range(size) and x in range(size)]


def _near_misses(rng: Stream, layout: Layout, digits: list[int]) -> Iterator[tuple[int, int]]:
    """Each cell that could take the digit of one at its corner, across a heavy line, and clash with nothing."""
    for cell in rng.deal(filled(digits)):
        allowed = candidates(digits, cell, UNITS, layout.boxes)
        if sources := [corner for corner in _corners(layout.size, cell) if digits[corner] in allowed]:
            yield cell, sources[0]


def _pair(state: State, first: int, second: int) -> str:
    return f"{state.digits[first]}s at ({state.layout.spoken(first)}) and ({state.layout.spoken(second)})"


class SudokuClashCountTask(SudokuTask[State]):
    """Count the pairs of equal digits that share a row, a column or a box of a sudoku."""

    version = 2
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("matching", "counting")
    levels = GRID | Levels(
        digits_given=(9, 14, 22, 28, 42, 48, 48, 50, 84, 94),
        most_clashes=(3, 4, 5, 5, 6, 7, 7, 8, 9, 11),
        box_weight=(1, 1, 1, 1, 1, 1, 2, 2, 2, 2),
        near_misses=(0, 0, 0, 0, 0, 2, 3, 3, 4, 5),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, named, (solution, layout) = draws.answer, draws.level, solved_puzzle(draws)
        cells = sorted(rng.sample(layout.cells, named.digits_given))
        require(draws.belongs(cells))
        digits, clashing = list(showing(solution, cells)), list[int]()
        for cell, source in islice(_near_misses(rng, layout, digits), named.near_misses):
            digits[cell] = digits[source]
        # Units are drawn independently, so that the clashes in rows and columns do not give away those in boxes.
        units = [rng.weighted({"row": 1, "column": 1, "box": named.box_weight}) for _ in range(named.most_clashes)]
        for unit in units[: draws.aim_count(range(named.most_clashes + 1))]:
            _miswrite(rng, layout, digits, unit, clashing)
        return State(tuple(digits), layout.boxes, named.sway, named.dotted)

    def solve(self, state: State, query: str) -> Solution:
        clashes, size = state.clashes(), state.layout.size
        found = "; ".join(f"the {_pair(state, *cells)} share a {units[0]}" for cells, units in clashes.items())
        steps = [f"Going through the rows, the columns and the boxes, {found or 'no digit repeats in any of them'}."]
        pairs = ((a, b) for a in filled(state.digits) for b in _corners(size, a) if a < b)
        touching = ((a, b) for a, b in pairs if state.digits[a] == state.digits[b] and (a, b) not in clashes)
        for a, b in islice(touching, 1):
            steps.append(f"The {_pair(state, a, b)} touch, but lie in different boxes.")
        steps.append(f"That makes {counted(len(clashes), 'clash', 'clashes')}.")
        return Solution(len(clashes), [f"cell_{cell}" for pair in clashes for cell in pair], steps)

    def meaning(self, state: State) -> object:
        return (state.digits, state.boxes) if state.boxes else state.digits

    def partial(self, state: State, query: str) -> Guesses:
        clashes = state.clashes()
        guesses = {f"no {unit} checked": sum(units != (unit,) for units in clashes.values()) for unit in UNITS}
        guesses["boxes guessed from rows and columns"] = guesses["no box checked"] * 3 // 2
        guesses["each digit counted once"] = len({state.digits[cell] for cell, _ in clashes})
        guesses["only within half the grid"] = sum(not _far_apart(state.layout, *pair) for pair in clashes)
        if state.boxes:
            guesses["boxes taken for rectangles"] = len(replace(state, boxes=()).clashes())
        return guesses
