from dataclasses import dataclass
from typing import Annotated

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, TracedAs, only
from trace_tasks_core.draw import Canvas, Look

from .figures import paint_figure
from .rules import RULES, VALUES, Figure, figures, following, possible, repairs, rule_of, shared, values_of
from .scene import MATRIX, cheapest, draw_lettered

# For each level, the rules of the features that vary. Sums are left out, as any cell of a wrong sum could be at fault.
_LEVELS = (("same", "same"), ("same", "mix"), ("same", "mix", "step"), ("mix", "mix", "step"), ("mix",) * 3 + ("step",))
_RULES = ("same", "mix", "rise", "fall")


@dataclass(frozen=True)
class State:
    cells: Annotated[tuple[Figure, ...], TracedAs("figures")]
    letters: str


def _regular(rng: Stream, kinds: tuple[str, ...]) -> tuple[Figure, ...]:
    names = rng.shuffled(name for name in VALUES if name != "number" or "step" not in kinds)
    rules = dict(zip(names, (kind for kind in kinds if kind != "step"), strict=False))
    if "step" in kinds:
        rules["number"] = rng.pick(("rise", "fall"))
    features = {name: [rng.pick(values)] * 9 for name, values in VALUES.items()}
    for name, rule in rules.items():
        value, rival = rng.sample(possible(rule, name, 0), 2)
        features[name] = following(rng, rule, name, 0, value, rival)
    return figures(features)


class MatrixRuleBreakerTask(Task[State]):
    """Find the one cell of a full matrix in which a feature breaks the rule that it follows everywhere else."""

    scene = MATRIX
    edition = 2
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        letters = "".join(draws.setup.shuffled(LETTERS[:9]))
        regular, cell = draws.once(_regular, _LEVELS[level - 1]), letters.index(draws.aim(LETTERS[:9]))
        # The wrong value is taken from elsewhere in the matrix, so that it does not stand out by being new.
        wrong = dict.fromkeys(
            Figure._make((*regular[cell][:at], value, *regular[cell][at + 1 :]))
            for other in regular
            for at, value in enumerate(other)
            if value != regular[cell][at]
        )
        matrices = [(*regular[:cell], figure, *regular[cell + 1 :]) for figure in wrong]
        return State(draws.fair(matrices, 1, lambda cells: cells)[0], letters)

    def solve(self, state: State, query: str) -> Solution:
        name = only(name for name in VALUES if not rule_of(values_of(state.cells, name), name, _RULES))
        values = values_of(state.cells, name)
        cell, (value, rule) = only((cell, fix) for cell in range(9) for fix in repairs(values, name, cell, _RULES))
        letter = state.letters[cell]
        steps = [
            f"Every feature but the {name} follows a rule.",
            f"The {name} {RULES[rule]}, except in row {cell // 3 + 1}, column {cell % 3 + 1}.",
            f"There, in cell {letter}, it is {values[cell]} and should be {value}.",
        ]
        return Solution(letter, f"cell_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_lettered(state.cells, state.letters, look, paint_figure)

    def meaning(self, state: State) -> object:
        return state.cells

    def options(self, state: State) -> str:
        return LETTERS[:9]

    def partial(self, state: State, query: str) -> Guesses:
        cells = state.cells
        in_row = [shared(figure, cells[cell // 3 * 3 :][:3]) for cell, figure in enumerate(cells)]
        in_column = [-shared(figure, cells[cell % 3 :: 3]) for cell, figure in enumerate(cells)]
        return {
            "least like its row": cheapest(in_row, state.letters),
            "most like its column": cheapest(in_column, state.letters),
        }
