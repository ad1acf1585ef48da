from dataclasses import dataclass
from functools import partial

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution
from trace_tasks_core.draw import Canvas, Look

from .figures import paint_cell
from .rules import COUNTS, VALUES, Cell, Figure, Wheel, features_for, figures_or_wheels, values_of
from .scene import COUNT_LIMITS, MatrixTask, draw_lettered, matrix_in_words, named


@dataclass(frozen=True)
class State:
    """The cells are either figures or wheels. `cell` and `feature` are what is asked for."""

    figures: tuple[Figure, ...]
    wheels: tuple[Wheel, ...]
    letters: str
    cell: int
    feature: str

    @property
    def visible(self) -> tuple[Cell, ...]:
        return self.figures or self.wheels


class MatrixPartCountTask(MatrixTask[State]):
    """Count the shapes in one lettered cell of a matrix, or the teeth, dots or petals of its wheel."""

    answer_type = "integer"
    reasoning = ("counting",)
    levels = COUNT_LIMITS | Levels(varied_features=(1, 2, 2, 3, 4, 3, 3, 3, 3, 3))

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, greatest = draws.setup, draws.level.greatest_count
        letters, cell = "".join(rng.shuffled(LETTERS[:9])), rng.below(9)
        names = sorted(rng.shuffled(features_for(greatest)), key=lambda name: name not in COUNTS)
        ranges = {name: VALUES.get(name, range(greatest // 2 + 1, greatest + 1)) for name in names}
        features = {name: [rng.pick(values)] * 9 for name, values in ranges.items()}
        for name in names[: draws.level.varied_features]:
            features[name] = [draws.answer.pick(ranges[name]) for _ in range(9)]
        features[names[0]][cell] = draws.aim(ranges[names[0]])
        return State(*figures_or_wheels(features), letters, cell, names[0])

    def solve(self, state: State, query: str) -> Solution:
        letter, count = state.letters[state.cell], getattr(state.visible[state.cell], state.feature)
        steps = [
            f"Look at {named('cell', letter)}, in row {state.cell // 3 + 1} and column {state.cell % 3 + 1}.",
            f"It holds {state.visible[state.cell]}.",
        ]
        return Solution(count, f"cell_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_lettered(state.visible, state.letters, look, partial(paint_cell, look), bool(state.wheels))

    def in_words(self, state: State) -> str:
        return matrix_in_words(state.visible, letters=state.letters)

    def slots(self, state: State) -> dict[str, str]:
        return {"letter": state.letters[state.cell], "parts": state.feature if state.wheels else "small shapes"}

    def prompt_notes(self, state: State) -> list[str]:
        return ["wheels"] if state.wheels else []

    def meaning(self, state: State) -> object:
        return tuple(map(tuple, state.visible)), state.cell, state.feature

    def partial(self, state: State, query: str) -> Guesses:
        counts = values_of(state.visible, state.feature)
        return {"the cell before it": counts[state.cell - 1], "the commonest count": max(counts, key=counts.count)}
