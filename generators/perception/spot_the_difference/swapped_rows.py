from collections.abc import Iterable
from itertools import chain, combinations

from trace_tasks_core import Draws, Guesses, Levels, Solution, require
from trace_tasks_core.draw import Canvas, Look

from .painting import draw_puzzle
from .puzzle import Puzzle, draft, edits_of, thing_id
from .scene import FINE_FROM_7, NUDGED_FROM_8, NUMBER_WORDS, SIZES, PuzzleTask
from .things import FINE_EDITS


def _swaps(state: Puzzle) -> list[tuple[int, int]]:
    looks = {cell: [before.look, after.look] for cell, (before, after) in state.changes().items()}
    return [(upper, lower) for upper, lower in combinations(looks, 2) if looks[upper] == looks[lower][::-1]]


def _rows(state: Puzzle, cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(str(state.row_of(cell)) for cell in sorted(cells))


class SpotTheDifferenceSwappedRowsTask(PuzzleTask):
    """Give the rows of the things that have swapped places in pairs, among others that have only changed."""

    answer_type = "set"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "matching")
    knobs = {"setting": ("space", "shelves", "stickers", "picnic")}  # here, any thing suits any row
    levels = (SIZES | FINE_FROM_7 | NUDGED_FROM_8) | Levels(
        columns=(2, 3, 4, 5, 7, 9, 10, 12, 13, 13),
        rows=(4, 4, 5, 6, 7, 8, 9, 12, 13, 14),
        swaps=(1, 1, 1, 1, 1, 2, 1, 2, 2, 3),
        other_edits=(0, 0, 1, 2, 2, 2, 1, 1, 2, 2),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first, rng = draft(draws, self.knobs["setting"]), draws.answer
        swaps, edits = min(draws.level.swaps, (draws.level.rows - 1) // 2), edits_of(draws)
        after = first.scatter(draws.setup, draws.level.other_edits, edits)
        before, cells = {}, first.from_different_rows(rng, 2 * swaps, edits, spared=list(after))
        for here, there in zip(cells[::2], cells[1::2], strict=True):
            one, other = first.things[here], first.things[there]
            if draws.level.fine:
                other = before[there] = first.edit(rng, here, FINE_EDITS).in_place_of(other)
            else:
                require(one.kind != other.kind)
            after |= {here: other.in_place_of(one), there: one.in_place_of(other)}
        puzzle = first.puzzle(before, after)
        require(len(_swaps(puzzle)) == swaps)
        return puzzle

    def slots(self, state: Puzzle) -> dict[str, object]:
        return {"pairs": NUMBER_WORDS[len(_swaps(state))]}

    def prompt_notes(self, state: Puzzle) -> list[str]:
        return ["one" if len(_swaps(state)) == 1 else "several", *super().prompt_notes(state)]

    def solve(self, state: Puzzle, query: str) -> Solution:
        swaps, steps = _swaps(state), [*map(state.told, state.changes()), state.all_else_agrees()]
        for upper, lower in swaps:
            both = f"{state.cite(upper, 1)} and {state.cite(lower, 1)}"
            steps.append(f"In picture 2, {both} each look just as the other did, so they have swapped.")
        if len(state.changes()) > 2 * len(swaps):
            steps.append("No other change is reversed anywhere.")
        return Solution(_rows(state, chain(*swaps)), [thing_id(1, cell) for cell in chain(*swaps)], steps)

    def draw(self, state: Puzzle, look: Look) -> Canvas:
        return draw_puzzle(state, look, numbered_rows=True)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        swapped, changed = sorted(chain(*_swaps(state))), state.changes()
        found, starts = swapped[1:], range(0, len(state.pictures[0]), state.columns)
        other_rows = [cell for cell in starts if state.row_of(cell) not in map(state.row_of, found)]
        guesses = {"finds all but one": [_rows(state, [*found, cell]) for cell in other_rows]}
        if len(changed) > len(swapped):
            guesses["takes any changed things"] = [_rows(state, cells) for cells in combinations(changed, len(swapped))]
        return guesses
