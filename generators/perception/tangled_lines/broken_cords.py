from dataclasses import replace
from itertools import product

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention

from .scene import SIZES, TangleTask
from .tangle import Mark, Spot, Tangle, midway, none_short, subsets, tangled
from .working import backward, end, hasty_ways_back


def _choices(suspects: list[list[str]]) -> list[tuple[str, ...]]:
    """Every answer that blames one of its suspects for each break."""
    return sorted({tuple(sorted(set(blamed))) for blamed in product(*suspects)})


class TangledLinesBrokenCordsTask(TangleTask):
    """Find every break in the tangle, and give the letters of the cords that are broken."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("filtering", "path_finding")
    levels = SIZES | Levels(
        cords=(4, 4, 5, 5, 6, 6, 7, 8, 8, 8),
        length=(7, 10, 12, 16, 22, 33, 52, 77, 91, 103),
        most_breaks=(1, 2, 2, 2, 2, 2, 3, 3, 3, 3),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle = none_short(draws, tangled(draws, draws.level.cords))
        steps = [draws.answer.pick(midway(cord)) for cord in tangle.cords]
        broken = draws.aim(subsets("".join(cord.letter for cord in tangle.cords), draws.level.most_breaks))
        return replace(tangle, breaks=tuple(Mark("", cord, steps[cord]) for cord in map(tangle.lettered, broken)))

    def solve(self, state: Tangle, query: str) -> Solution:
        steps = []
        for gap in state.breaks:
            where = mention(f"a break near the {state.field.region(state.cell(gap))}", gap.name)
            letter = state.cords[gap.cord].letter
            steps.append(
                f"There is {where}, and one side of it leads{backward(state, gap.cord, gap.step)} to {end(letter)}."
            )
        whole = [cord for number, cord in enumerate(state.cords) if all(gap.cord != number for gap in state.breaks)]
        joined = listing(f"{end(cord.letter)} to {end(cord.number)}" for cord in whole)
        steps.append(f"Apart from passing under, nothing interrupts the way from {joined}.")
        letters = sorted(state.cords[gap.cord].letter for gap in state.breaks)
        return Solution(tuple(letters), [gap.name for gap in state.breaks], steps)

    def partial(self, state: Tangle, query: str) -> Guesses:
        hasty = [hasty_ways_back(state, Spot(gap.cord, gap.step)) for gap in state.breaks]
        guesses = {name: _choices([ways[name] for ways in hasty]) for ways in hasty[:1] for name in ways}
        first = [[state.cords[gap.cord].letter] for gap in state.breaks[:1]]
        return {**guesses, "finds one break only": _choices(first)}
