from trace_tasks_core import LETTERS, Draws, Guesses, Solution, only, require

from .planning import Plan, outline
from .rules import DIAGONAL, PLAYERS, SPAN, STRAIGHT, Position, cells_of, name, threes
from .scene import ConnectFourTask, completion, out_of_reach

# For each level: the columns, the rows, the discs, the most gaps out of reach, and the directions of the threat.
_LEVELS = (
    (6, 5, 12, 0, (("column",), ("row",))),
    (7, 6, 18, 1, (("column",), ("row",), DIAGONAL)),
    (7, 6, 22, 2, (("row",), DIAGONAL, DIAGONAL)),
    (8, 7, 28, 2, (("row",), DIAGONAL, DIAGONAL, DIAGONAL)),
    (9, 7, 34, 3, (("row",), DIAGONAL, DIAGONAL, DIAGONAL)),
)


class ConnectFourBlockingColumnTask(ConnectFourTask):
    """Find the one column that the player to move must block, because the opponent would win there."""

    answer_type = "option_letter"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "logic")

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (columns, rows, total, decoys, directions), rng = _LEVELS[level - 1], draws.answer
        mover, ways, column = draws.setup.below(2), draws.setup.pick(directions), draws.aim_option(columns)
        heights = outline(rng, columns, rows, total + mover)
        require(heights[column] < rows and draws.belongs(heights))
        plan = Plan(rows, heights)
        require(plan.plant(rng.word(), 1 - mover, [column * SPAN + heights[column]], ways) is not None)
        elsewhere = [cell for cell in plan.floating if cell // SPAN != column]
        planted = [plan.plant(rng.word(), 1 - mover, elsewhere) for _ in range(decoys)]
        require(not decoys or any(planted))
        return plan.play(rng)

    def solve(self, state: Position, query: str) -> Solution:
        other = 1 - state.mover
        require(not state.wins(state.mover))
        cell = only(state.wins(other))
        _, three = only(threes(state.discs[other], cell))
        letter = LETTERS[cell // SPAN]
        steps = [
            *out_of_reach(state, other),
            f"A disc in column {letter} lands in row {cell % SPAN + 1}, and {completion(state, other, cell)}.",
            f"That is {PLAYERS[other]}'s only winning drop, so {PLAYERS[state.mover]} must play there.",
        ]
        return Solution(letter, [name(part) for part in cells_of(three | 1 << cell)], steps)

    def slots(self, state: Position) -> dict[str, str]:
        return {"player": PLAYERS[state.mover], "opponent": PLAYERS[1 - state.mover]}

    def options(self, state: Position) -> str:
        return LETTERS[: len(state.stacks)]

    def partial(self, state: Position, query: str) -> Guesses:
        other = 1 - state.mover
        straight = [cell for cell in state.wins(other) if state.ways(other, cell)[0] in STRAIGHT]
        return {
            "gravity ignored": sorted({LETTERS[cell // SPAN] for cell in state.gaps(other)}),
            "diagonals ignored": [LETTERS[cell // SPAN] for cell in straight],
            "opponent on top": [LETTERS[x] for x, stack in enumerate(state.stacks) if stack[-1:] == PLAYERS[other][0]],
        }
