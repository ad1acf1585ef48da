from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution

from .puzzle import Puzzle, aim_among, draft, edits_of, thing_id
from .scene import FINE_FROM_4, NUDGED_FROM_8, SIZES, PuzzleTask


class SpotTheDifferenceEditPlaceTask(PuzzleTask):
    """Point to the one thing that has changed in a copy, or in a mirror image, of a picture, or say that none has."""

    answer_type = "point"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "transformation")
    levels = SIZES | FINE_FROM_4 | NUDGED_FROM_8 | Levels(reflected=(False,) * 5 + (True,) * 5)

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first, rng, edits = draft(draws, self.knobs["setting"]), draws.setup, edits_of(draws)
        changes = aim_among(draws, ((cell, first.edit(rng, cell, edits)) for cell in first.editable(rng, edits)))
        return first.puzzle({}, changes)

    def solve(self, state: Puzzle, query: str) -> Solution:
        cells = list(state.changes())
        steps = [*state.preamble(), *map(state.told, cells), state.all_else_agrees()]
        return Solution(thing_id(1, cells[0]) if cells else ABSENT, [thing_id(0, cell) for cell in cells], steps)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        return {reader: thing_id(1, cells[0]) if cells else ABSENT for reader, cells in state.noticed().items()}
