from dataclasses import replace
from itertools import product

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention

from .scene import SIZES, TangleTask
from .tangle import Cord, Mark, Tangle, midway, subsets, tangled
from .working import backward, end, junctions, nearest_by, same_dye


def _choices(suspects: list[list[Cord]]) -> list[tuple[str, ...]]:
    """Every answer that blames one of its suspects for each break."""
    return sorted({tuple(sorted({cord.letter for cord in blamed})) for blamed in product(*suspects)})


class TangledLinesBrokenCordsTask(TangleTask):
    """Find every break in the tangle, and give the letters of the cords that are broken."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("filtering", "path_finding")
    levels = SIZES | Levels(
        cords=(4, 4, 5, 5, 6, 6, 7, 8, 8, 8),
        length=(7, 10, 12, 16, 20, 26, 40, 76, 89, 101),
        most_breaks=(1, 2, 2, 2, 2, 2, 3, 3, 3, 3),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Tangle:
        tangle = tangled(draws, draws.level.cords)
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
        breaks = state.breaks
        owners = [[state.cords[gap.cord]] for gap in breaks]

        def turned_off(gap: Mark) -> list[Cord]:
            met = [state.cords[other.cord] for own, other in junctions(state, gap.cord) if own.step <= gap.step]
            return met[-1:] or [state.cords[gap.cord]]

        halfway = [state.cords[gap.cord].cells[gap.step // 2] for gap in breaks]
        return {
            "goes by color": _choices([same_dye(state, gap.cord) for gap in breaks]),
            "the letter nearest to each break": _choices([nearest_by(state, state.cell(gap), 0) for gap in breaks]),
            "stops halfway and takes the nearest letter": _choices([nearest_by(state, cell, 0) for cell in halfway]),
            "finds one break only": _choices(owners[:1]),
            "turns off at the next crossing": _choices([*map(turned_off, breaks[:1]), *owners[1:]]),
        }
