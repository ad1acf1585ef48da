from trace_tasks_core import Draws, Guesses, Solution, counted, listing, only, require

from .rules import COVERED, FLAG, Field, cell_names, members, neighbours
from .scene import MinesweeperTask

# For each level: the columns, the rows, the flags, and the covered cells without a flag.
_LEVELS = ((5, 5, 4, 1), (6, 6, 7, 3), (8, 7, 12, 5), (10, 8, 19, 7), (12, 10, 30, 10))


def _errors(field: Field) -> dict[int, int]:
    """By how much each wrong number is too high."""
    flags, around = field.mask(FLAG), field.around
    gaps = {at: int(sign) - (around[at] & flags).bit_count() for at, sign in enumerate(field.cells) if sign.isdigit()}
    return {cell: gap for cell, gap in gaps.items() if gap}


class MinesweeperWrongNumberTask(MinesweeperTask):
    """Find the one number that differs from the count of flags around it."""

    answer_type = "string"
    annotation_type = "bbox"
    reasoning = ("counting", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> Field:
        (columns, rows, flagged, covered), rng = _LEVELS[level - 1], draws.answer
        names, around = cell_names(columns, rows), neighbours(columns, rows)
        error, wrong = draws.setup.pick((-1, 1)), names.index(draws.aim(names))
        closed = rng.sample(range(len(names)), flagged + covered)
        flags = sum(1 << cell for cell in closed[:flagged])
        true = (around[wrong] & flags).bit_count()
        shown = true + error
        # A number with no flag near it, a blank beside a flag, or a number that could never fit would stand out.
        require(wrong not in closed and true and 0 < shown < around[wrong].bit_count())
        signs = {**dict.fromkeys(closed, COVERED), **dict.fromkeys(closed[:flagged], FLAG), wrong: str(shown)}
        return Field.of(columns, (signs.get(c) or str((touch & flags).bit_count()) for c, touch in enumerate(around)))

    def solve(self, state: Field, query: str) -> Solution:
        cell = only(_errors(state))
        name, flags = state.name(cell), list(map(state.name, members(state.around[cell] & state.mask(FLAG))))
        touched = f"{counted(len(flags), 'flag')}, at {listing(flags)}"
        steps = [
            f"Cell {name} shows {state.cells[cell]}, but it touches {touched}.",
            "Every other number equals the count of flags around it.",
        ]
        return Solution(name, name, steps)

    def partial(self, state: Field, query: str) -> Guesses:
        cells, around, closed = state.cells, state.around, state.mask(FLAG) | state.mask(COVERED)
        numbers = {cell: int(sign) for cell, sign in enumerate(cells) if sign.isdigit()}
        highest = max(numbers.values())
        too_high = [cell for cell, gap in _errors(state).items() if gap > 0]
        unequal = [cell for cell, number in numbers.items() if number != (around[cell] & closed).bit_count()]
        return {
            "only numbers that are too high": list(map(state.name, too_high)),
            "every covered cell counted": list(map(state.name, unequal)),
            "the highest number": [state.name(cell) for cell, number in numbers.items() if number == highest],
        }
