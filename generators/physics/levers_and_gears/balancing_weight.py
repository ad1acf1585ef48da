from collections.abc import Iterable

from trace_tasks_core import Draws, Guesses, Solution, Task, counted, require
from trace_tasks_core.draw import Canvas, Look

from .lever import Lever, Load, draw_lever
from .scene import MACHINES

# For each level: the marks along the beam, the known weights, the balloons, and whether the marks are numbered.
_LEVELS = ((16, 1, 0, True), (10, 2, 0, True), (12, 2, 1, False), (14, 3, 1, False), (16, 5, 2, False))
_ANSWERS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20)
_HEAVIEST = 36


def _moment(loads: Iterable[Load]) -> int:
    return sum(mark * newtons for mark, newtons in loads)


class BalancingWeightTask(Task[Lever]):
    """Find the unknown weight on a balanced lever, from the moments of the other weights and of any balloons."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Lever:
        span, weights, balloons, numbered = _LEVELS[level - 1]
        first, aim, rng = draws.setup.integer(-2, 2) - span // 2, draws.aim(_ANSWERS), draws.answer
        marks = [mark for mark in range(first, first + span + 1) if mark]
        unknown, *taken = rng.sample(marks, weights + balloons)
        loads = [
            Load(mark, -rng.integer(1, 9) if at < balloons else rng.integer(1, 16)) for at, mark in enumerate(taken)
        ]
        owed = -_moment(loads) - aim * unknown
        free = [m for m in marks if owed % m == 0 and 0 < owed // m <= _HEAVIEST and m != unknown and m not in taken]
        require(free)
        last = rng.pick(free)
        require(loads or last != -unknown)  # equal arms would make the answer a copy
        return Lever(first, first + span, numbered, tuple(sorted([*loads, Load(last, owed // last)])), unknown)

    def solve(self, state: Lever, query: str) -> Solution:
        steps = []
        for way, sign in (("clockwise", 1), ("counterclockwise", -1)):
            if loads := [load for load in state.loads if sign * load.mark * load.newtons > 0]:
                products = " + ".join(f"{abs(newtons)} × {abs(mark)}" for mark, newtons in loads)
                steps.append(f"In newtons times marks, the known {way} moment is {products} = {abs(_moment(loads))}.")
        moment, arm = abs(_moment(state.loads)), abs(state.unknown_mark)
        owed = f"the difference of {moment}" if len(steps) > 1 else moment
        steps.append(
            f"The unknown weight hangs {counted(arm, 'mark')} from the pivot and must supply {owed}, "
            f"so it weighs {moment} ÷ {arm} = {moment // arm} N."
        )
        marks = [state.unknown_mark, *(load.mark for load in state.loads)]
        return Solution(-_moment(state.loads) // state.unknown_mark, [f"load_{mark}" for mark in marks], steps)

    def draw(self, state: Lever, look: Look) -> Canvas:
        return draw_lever(state, look)

    def meaning(self, state: Lever) -> object:
        side = 1 if state.unknown_mark > 0 else -1
        return side * state.unknown_mark, sorted((side * mark, newtons) for mark, newtons in state.loads)

    def partial(self, state: Lever, query: str) -> Guesses:
        unknown = state.unknown_mark
        opposite = [load for load in state.loads if load.mark * unknown < 0]
        return {
            "balloons ignored": round(-_moment(load for load in state.loads if load.newtons > 0) / unknown),
            "only the other side counted": round(-_moment(opposite) / unknown),
            "only the largest moment counted": round(max(abs(m * n) for m, n in state.loads) / abs(unknown)),
        }
