from itertools import compress, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, mention, only
from trace_tasks_core.phrases import listing

from .puzzle import Puzzle, draft, edits_of, opening, thing_id
from .scene import FINE_FROM_4, NUDGED_FROM_8, SIZES, PuzzleTask
from .things import FINE_EDITS, change_in_words, edit_between, spelled


def _faults(state: Puzzle) -> dict[str, list[int]]:
    """The cells in which each copy differs from the original."""
    return {LETTERS[copy - 1]: list(state.changes(copy)) for copy in range(1, len(state.pictures))}


def _spots(faults: dict[str, list[int]]) -> list[int]:
    return sorted({cell for cells in faults.values() for cell in cells})


class SpotTheDifferenceUneditedCopyTask(PuzzleTask):
    """Pick the exact copy of a picture. A few things have two versions, and the copies show every mix of those."""

    answer_type = "option_letter"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "matching")
    levels = (SIZES | FINE_FROM_4 | NUDGED_FROM_8) | Levels(
        columns=(3, 3, 4, 4, 6, 5, 6, 7, 8, 8),
        rows=(2, 3, 3, 4, 5, 5, 6, 7, 7, 8),
        spots=(2, 2, 2, 2, 2, 3, 3, 3, 3, 3),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first, spots = draft(draws, self.knobs["setting"]), draws.level.spots
        edits = first.scatter(draws.setup, spots, edits_of(draws)).items()
        mixes = draws.setup.shuffled(product((False, True), repeat=spots))
        copies = [dict(compress(edits, mix)) for mix in mixes]
        return first.puzzle(copies[draws.aim_option(len(copies))], *copies)

    def options(self, state: Puzzle) -> list[tuple[str, ...]]:
        spots = _spots(_faults(state))
        return [tuple(spelled(copy[cell]) for cell in spots) for copy in state.pictures[1:]]

    def solve(self, state: Puzzle, query: str) -> Solution:
        faults, steps = _faults(state), []
        for cell in _spots(faults):
            letters = [letter for letter, cells in faults.items() if cell in cells]
            change = change_in_words(*state.changes(LETTERS.index(letters[0]) + 1)[cell])
            steps.append(f"{opening(state.cite(cell))} of the original {change} in {listing(letters)}.")
        answer = only(letter for letter, cells in faults.items() if not cells)
        steps.append(f"Only {mention(answer, f'option_{answer}')} has none of these changes.")
        return Solution(answer, [thing_id(0, cell) for cell in _spots(faults)], steps)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        faults = _faults(state)
        top, *_, lowest = _spots(faults)
        copies = enumerate(faults, 1)
        edits = {letter: {edit_between(*pair) for pair in state.changes(copy).values()} for copy, letter in copies}
        return {
            "compares only kinds, colors and sizes": [letter for letter in edits if edits[letter] <= set(FINE_EDITS)],
            "misses the highest difference": [letter for letter, cells in faults.items() if cells in ([], [top])],
            "misses the lowest difference": [letter for letter, cells in faults.items() if cells in ([], [lowest])],
            "stops at the first difference": [letter for letter, cells in faults.items() if top not in cells],
        }
