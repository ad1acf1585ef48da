from dataclasses import replace

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, only, require, tied_best

from .planning import Plan, outline
from .rules import DIAGONAL, PLAYERS, SPAN, STEPS, STRAIGHT, Position, cells_of, name, threes
from .scene import DOTS, ConnectFourTask, completion, out_of_reach, whose_discs

_SMALL_BOARD = 9
"""With this many columns or fewer, a run of two discs is rare enough to give the threat away."""


def _longest_run(discs: int, cell: int) -> int:
    """The most discs that follow each other from the cell, in any one direction."""
    longest = 0
    for step in (*STEPS.values(), *(-step for step in STEPS.values())):
        run = 0
        while (onward := cell + step * (run + 1)) >= 0 and discs >> onward & 1:
            run += 1
        longest = max(longest, run)
    return longest


class ConnectFourBlockingColumnTask(ConnectFourTask):
    """Find the one column that the player to move must block, because the opponent would win there."""

    answer_type = "option_letter"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "logic")
    levels = DOTS | Levels(
        columns=(6, 7, 7, 8, 9, 11, 12, 13, 15, 16),
        rows=(5, 6, 6, 7, 7, 7, 7, 7, 7, 7),
        discs=(12, 18, 22, 28, 34, 44, 48, 54, 62, 68),
        gaps_out_of_reach=(0, 1, 2, 2, 3, 4, 4, 4, 5, 5),
        upright_threats=(True, True) + (False,) * 8,
        diagonal_odds=(0, 1, 2, 3, 3, 1, 1, 1, 1, 1),
        split_share=(0.0,) * 5 + (0.8,) * 5,
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        columns, rows, decoys, rng = draws.level.columns, draws.level.rows, draws.level.gaps_out_of_reach, draws.answer
        directions = [("column",)] * draws.level.upright_threats + [("row",)] + [DIAGONAL] * draws.level.diagonal_odds
        mover, ways, column = draws.setup.below(2), draws.setup.pick(directions), draws.aim_option(columns)
        split = draws.level.split_share > 0 and draws.setup.chance(draws.level.split_share)
        split = split and "column" not in ways and 0 < column < columns - 1
        heights = outline(rng, columns, rows, draws.level.discs + mover)
        require(heights[column] < rows and draws.belongs(heights))
        plan = Plan(rows, heights)
        require(plan.plant(rng.word(), 1 - mover, [column * SPAN + heights[column]], ways, split=split) is not None)
        elsewhere = [cell for cell in plan.floating if cell // SPAN != column]
        planted = [plan.plant(rng.word(), 1 - mover, elsewhere) for _ in range(decoys)]
        require(not decoys or any(planted))
        return replace(plan.finish(rng), most_dots=draws.level.most_dots)

    def solve(self, state: Position, query: str) -> Solution:
        other = 1 - state.mover
        require(not state.wins(state.mover))
        cell = only(state.wins(other))
        _, three = only(threes(state.discs[other], cell))
        letter = LETTERS[cell // SPAN]
        steps = [
            *whose_discs(state, other),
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
        landings = {LETTERS[x]: x * SPAN + height for x, height in enumerate(state.heights) if height < state.rows}
        runs = [_longest_run(state.discs[other], cell) for cell in landings.values()]
        unjoined = {"the longest run on one side of a landing cell": tied_best(landings, runs)}
        return (unjoined if len(state.stacks) > _SMALL_BOARD else {}) | {
            "diagonals alone": list(landings) if straight else [LETTERS[cell // SPAN] for cell in state.wins(other)],
            "gravity ignored": sorted({LETTERS[cell // SPAN] for cell in state.gaps(other)}),
            "diagonals ignored": [LETTERS[cell // SPAN] for cell in straight],
            "opponent on top": [LETTERS[x] for x, stack in enumerate(state.stacks) if stack[-1:] == PLAYERS[other][0]],
        }
