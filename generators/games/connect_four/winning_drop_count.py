from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, counted, require

from .planning import Plan, outline
from .rules import DIAGONAL, PLAYERS, STRAIGHT, Position, name
from .scene import DOTS, ConnectFourTask, completion, out_of_reach, whose_discs

_RIVAL_WINS = 2


class ConnectFourWinningDropCountTask(ConnectFourTask):
    """Count the columns in which the player to move wins at once."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "filtering", "spatial_relations")
    levels = DOTS | Levels(
        columns=(7, 7, 7, 8, 9, 11, 12, 13, 15, 16),
        rows=(5, 6, 6, 7, 7, 7, 7, 7, 7, 7),
        discs=(18, 22, 26, 32, 38, 44, 48, 54, 62, 68),
        most_wins=(3, 3, 3, 4, 4, 5, 5, 5, 6, 6),
        gaps_out_of_reach=(1, 3, 3, 3, 4, 4, 4, 4, 5, 5),
        diagonal_odds=(0, 3, 3, 3, 3, 3, 3, 3, 3, 3),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        columns, rows, rng = draws.level.columns, draws.level.rows, draws.answer
        most, decoys = draws.level.most_wins, draws.level.gaps_out_of_reach
        mover, count = draws.setup.below(2), draws.aim_count(range(most + 1))
        heights = outline(rng, columns, rows, draws.level.discs + mover)
        require(draws.belongs(heights))
        plan = Plan(rows, heights)
        kinds = [STRAIGHT] + [DIAGONAL] * draws.level.diagonal_odds
        free, threats = plan.landings.copy(), [(rng.word(), rng.pick(kinds)) for _ in range(most)]
        for word, ways in threats[:count]:
            cell = plan.plant(word, mover, free, ways)
            require(cell is not None)
            free = [other for other in free if other != cell]
        # The numbers of both kinds of decoy vary, or else the answer is all the lines less a constant.
        for word in [rng.word() for _ in range(_RIVAL_WINS)][: rng.integer(0, _RIVAL_WINS)]:
            cell = plan.plant(word, 1 - mover, free)
            free = [other for other in free if other != cell]
        for word in [rng.word() for _ in range(decoys)][: rng.integer(0, decoys)]:
            plan.plant(word, mover, plan.floating)
        return replace(plan.finish(rng), most_dots=draws.level.most_dots)

    def solve(self, state: Position, query: str) -> Solution:
        mover, wins = state.mover, state.wins(state.mover)
        lines = "; ".join(completion(state, mover, cell) for cell in wins) or "none completes a line of four"
        steps = [
            *whose_discs(state, mover),
            f"Of the cells where {PLAYERS[mover]}'s disc can land, {lines}.",
            *out_of_reach(state, mover),
            f"That makes {counted(len(wins), 'winning column')}.",
        ]
        return Solution(len(wins), [name(cell) for cell in wins], steps)

    def slots(self, state: Position) -> dict[str, str]:
        return {"player": PLAYERS[state.mover]}

    def partial(self, state: Position, query: str) -> Guesses:
        mover, wins = state.mover, state.wins(state.mover)
        straight = sum(state.ways(mover, cell)[0] in STRAIGHT for cell in wins)
        either = len({*wins, *state.wins(1 - mover)})
        return {
            "gravity ignored": len(state.gaps(mover)),
            "one gap assumed out of reach": max(0, len(state.gaps(mover)) - 1),
            "diagonals ignored": straight,
            "one diagonal assumed": straight + 1,
            "both players counted": either,
            "both players counted, less one": max(0, either - 1),
        }
