from trace_tasks_core import Draws, Guesses, Levels, Solution

from .puzzle import Puzzle, draft, edits_of, thing_id
from .scene import FINE_FROM_7, NUMBER_WORDS, REFLECTED_FROM_8, SIZES, PuzzleTask
from .things import DIRECTIONS, MOVED, direction_of, edit_between, moved


def _moves(state: Puzzle) -> dict[int, str]:
    """The direction of each thing that has moved, from the top."""
    return {cell: direction_of(*pair) for cell, pair in state.changes().items() if edit_between(*pair) == MOVED}


class SpotTheDifferenceMoveDirectionsTask(PuzzleTask):
    """Say which way each of a few things has moved, from the top, leaving out those that have also changed."""

    answer_type = "ordered_list"
    annotation_type = "bbox_set"
    reasoning = ("comparison", "spatial_relations")
    knobs = {"setting": ("aquarium", "park", "space", "stickers", "picnic")}
    levels = (SIZES | FINE_FROM_7 | REFLECTED_FROM_8) | Levels(
        columns=(3, 3, 4, 5, 6, 8, 9, 9, 10, 11),
        rows=(2, 3, 4, 5, 6, 8, 9, 9, 10, 10),
        moves=(1, 2, 2, 2, 3, 3, 4, 5, 5, 6),
        decoys=(0, 0, 1, 1, 2, 2, 3, 5, 6, 7),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Puzzle:
        first = draft(draws, self.knobs["setting"])
        movers = first.from_different_rows(draws.setup, min(draws.level.moves, draws.level.rows))
        decoys = min(draws.level.decoys, len(first.things) // 3)
        before, after = {}, {}
        for cell, changed in first.scatter(draws.setup, decoys, edits_of(draws), spared=movers).items():
            before[cell], end = moved(first.things[cell], draws.setup.pick(list(DIRECTIONS)))
            after[cell] = changed.in_place_of(end)
        for cell in movers:
            before[cell], after[cell] = moved(first.things[cell], draws.answer.pick(list(DIRECTIONS)))
        return first.puzzle(before, after)

    def slots(self, state: Puzzle) -> dict[str, object]:
        return {"moves": NUMBER_WORDS[len(_moves(state))]}

    def answer_length(self, state: Puzzle) -> int:
        return len(_moves(state))

    def prompt_notes(self, state: Puzzle) -> list[str]:
        count = "one" if len(_moves(state)) == 1 else "several"
        return ["reflected", count, "flipped_back"] if state.reflected else [count]

    def solve(self, state: Puzzle, query: str) -> Solution:
        moves = _moves(state)
        others = [cell for cell in state.changes() if cell not in moves]
        steps = state.preamble()
        steps += [state.told(cell).removesuffix(".") + ", so its shift does not count." for cell in others]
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
        guesses = {reader: [(*found, name) for name in names] for reader, names in endings.items()}
        shifts = [direction_of(*pair) for pair in state.changes().values()]
        return guesses | {"counts changed things too": [tuple(shifts[: len(found) + 1])]}
