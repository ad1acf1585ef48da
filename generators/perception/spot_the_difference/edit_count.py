from trace_tasks_core import Draws, Guesses, Levels, Solution

from .puzzle import Puzzle, draft, edits_of, thing_id
from .scene import FINE_FROM_7, NUDGED_FROM_8, REFLECTED_FROM_8, SIZES, PuzzleTask
from .things import MIRRORED, TURNED, edit_between


class SpotTheDifferenceEditCountTask(PuzzleTask):
    """Count the things that have changed between two pictures."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "counting")
    knobs = {"setting": ("aquarium", "park", "space", "stickers", "picnic")}  # nothing on a shelf can turn
    levels = (SIZES | FINE_FROM_7 | NUDGED_FROM_8 | REFLECTED_FROM_8) | Levels(
        columns=(3, 4, 4, 5, 7, 8, 9, 9, 10, 11),
        rows=(2, 3, 4, 5, 6, 7, 8, 9, 10, 10),
        most_edits=(4, 6, 7, 7, 7, 7, 7, 8, 8, 9),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first = draft(draws, self.knobs["setting"])
        most = min(draws.level.most_edits, draws.level.columns * draws.level.rows)
        edits = list(first.scatter(draws.setup, most, edits_of(draws)).items())
        count = draws.aim_count(range(most + 1))
        return first.puzzle({}, dict(edits[:count]))

    def solve(self, state: Puzzle, query: str) -> Solution:
        cells = list(state.changes())
        steps = [*state.preamble(), *map(state.told, cells), state.all_else_agrees()]
        return Solution(len(cells), [thing_id(1, cell) for cell in cells], steps)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        edits = [edit_between(*pair) for pair in state.changes().values()]
        missing = {f"misses {edit} things": len(edits) - edits.count(edit) for edit in (MIRRORED, TURNED)}
        return {reader: len(cells) for reader, cells in state.noticed().items()} | missing
