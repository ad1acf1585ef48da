from trace_tasks_core import Draws, Guesses, Solution, counted, require

from .planning import Plan, outline
from .rules import DIAGONAL, PLAYERS, STRAIGHT, Position, name
from .scene import ConnectFourTask, completion, out_of_reach

# For each level: the columns, the rows, the discs, the most winning drops, and the most gaps planted out of reach.
_LEVELS = ((7, 5, 18, 3, 1), (7, 6, 22, 3, 3), (7, 6, 26, 3, 3), (8, 7, 32, 4, 3), (9, 7, 38, 4, 4))


class ConnectFourWinningDropCountTask(ConnectFourTask):
    """Count the columns in which the player to move wins at once."""

    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("counting", "filtering", "spatial_relations")
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Position:
        (columns, rows, total, most, decoys), rng = _LEVELS[level - 1], draws.answer
        mover, count = draws.setup.below(2), draws.aim_count(range(most + 1))
        heights = outline(rng, columns, rows, total + mover)
        require(draws.belongs(heights))
        plan = Plan(rows, heights)
        kinds = (STRAIGHT,) if level == 1 else (STRAIGHT, DIAGONAL, DIAGONAL, DIAGONAL)
        free, threats = plan.landings.copy(), [(rng.word(), rng.pick(kinds)) for _ in range(most)]
        for word, ways in threats[:count]:
            cell = plan.plant(word, mover, free, ways)
            require(cell is not None)
            free = [other for other in free if other != cell]
        plan.plant(rng.word(), 1 - mover, free)
        # Their number varies, or else the answer is all the gaps less a constant.
        for word in [rng.word() for _ in range(decoys)][: rng.integer(0, decoys)]:
            plan.plant(word, mover, plan.floating)
        return plan.play(rng)

    def solve(self, state: Position, query: str) -> Solution:
        mover, wins = state.mover, state.wins(state.mover)
        lines = "; ".join(completion(state, mover, cell) for cell in wins) or "none completes a line of four"
        steps = [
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
        return {
            "gravity ignored": len(state.gaps(mover)),
            "one gap assumed out of reach": max(0, len(state.gaps(mover)) - 1),
            "diagonals ignored": straight,
            "one diagonal assumed": straight + 1,
            "both players counted": len({*wins, *state.wins(1 - mover)}),
        }
