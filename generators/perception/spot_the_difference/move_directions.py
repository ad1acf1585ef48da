from trace_tasks_core import Draws, Guesses, Levels, Solution

from .puzzle import Puzzle, draft, edits_of, thing_id
from .scene import FINE_FROM_7, NUMBER_WORDS, SIZES, PuzzleTask
from .things import DIRECTIONS, MOVED, direction_of, edit_between, moved


def _moves(state: Puzzle) -> dict[int, str]:
    """The direction of each thing that has moved, from the top."""
    return {cell: direction_of(*pair) for cell, pair in state.changes().items() if edit_between(*pair) == MOVED}


class SpotTheDifferenceMoveDirectionsTask(PuzzleTask):
    """Say which way each of a few things has moved, from the top, while others change where they stand."""

    answer_type = "ordered_list"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "spatial_relations")
    knobs = {"setting": ("aquarium", "park", "space", "stickers", "picnic")}
    levels = (SIZES | FINE_FROM_7) | Levels(
        columns=(3, 3, 4, 5, 6, 8, 10, 13, 14, 14),
        rows=(2, 3, 4, 5, 6, 8, 10, 12, 13, 14),
        moves=(2, 2, 2, 2, 2, 3, 3, 4, 5, 6),
        other_edits=(0, 0, 1, 1, 2, 2, 3, 4, 4, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first = draft(draws, self.knobs["setting"])
        movers = first.from_different_rows(draws.setup, min(draws.level.moves, draws.level.rows))
        others = min(draws.level.other_edits, len(first.things) // 3)
        before, after = {}, first.scatter(draws.setup, others, edits_of(draws), spared=movers)
        for cell in movers:
            before[cell], after[cell] = moved(first.things[cell], draws.answer.pick(list(DIRECTIONS)))
        return first.puzzle(before, after)

    def slots(self, state: Puzzle) -> dict[str, object]:
        return {"moves": NUMBER_WORDS[len(_moves(state))]}

    def prompt_notes(self, state: Puzzle) -> list[str]:
        return ["moves"]

    def solve(self, state: Puzzle, query: str) -> Solution:
        moves = _moves(state)
        others = [cell for cell in state.changes() if cell not in moves]
        steps = [state.told(cell).removesuffix(".") + ", but stays in place." for cell in others]
        steps += [*map(state.told, moves), state.all_else_agrees()]
        return Solution(tuple(moves.values()), [thing_id(1, cell) for cell in moves], steps)

    def partial(self, state: Puzzle, query: str) -> Guesses:
        *found, last = _moves(state).values()
        across, down = DIRECTIONS[last]
        endings = {
            "guesses the lowest move": list(DIRECTIONS),
            "sees only the sideways part of one move": [name for name, step in DIRECTIONS.items() if step[0] == across],
            "sees only the vertical part of one move": [name for name, step in DIRECTIONS.items() if step[1] == down],
        }
        return {reader: [(*found, name) for name in names] for reader, names in endings.items()}
