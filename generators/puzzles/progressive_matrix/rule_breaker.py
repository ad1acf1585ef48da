from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from trace_tasks_core import LETTERS, Draws, Foil, Guesses, Levels, Solution, Stream, TracedAs, only
from trace_tasks_core.draw import Canvas, Look

from . import rules
from .figures import paint_cell
from .rules import COUNTS, RULES, VALUES, Cell, Figure, Value, Wheel, repairs, rule_of, shared, spoken, values_of
from .scene import COUNT_LIMITS, MatrixTask, cheapest, draw_lettered, matrix_in_words, named

# Sums are left out, as any cell of a wrong sum could be at fault.
_RULES = ("same", "mix", "rise", "fall")
_REPEATING = "a value that repeats in its row and column"


@dataclass(frozen=True)
class State:
    """The cells are either figures or wheels."""

    cells: Annotated[tuple[Figure, ...], TracedAs("figures")]
    letters: str
    wheels: tuple[Wheel, ...] = ()

    @property
    def visible(self) -> tuple[Cell, ...]:
        return self.cells or self.wheels


def _regular(rng: Stream, steady: int, mixed: int, stepped: int, greatest: int) -> dict[str, list[Value]]:
    """Each feature's nine values. Features that are left without a rule never change."""
    names = rng.shuffled(rules.features_for(greatest))
    if stepped:
        names.sort(key=lambda name: name not in COUNTS)
    steps = [rng.pick(("rise", "fall")) for name in names[:stepped] if name in COUNTS]
    chosen = dict(zip(names, [*steps, *["same"] * steady, *["mix"] * mixed], strict=False))
    features = {}
    for name in names:
        values = rules.close_values(rng, name, greatest)
        features[name] = [rng.pick(values)] * 9
        while name in chosen and len(set(features[name])) == 1:
            row = rng.pick(rules.allowed_rows(chosen[name], values))
            features[name] = rules.completed(rng, chosen[name], values, row, 0, rng.pick(values))
    return features


def _wrong_values(rng: Stream, feature: str, values: list[Value], cell: int) -> list[Value]:
    """Counts that are one off. Otherwise a value from elsewhere and a new one, so that neither kind gives it away."""
    right = values[cell]
    if isinstance(right, int):
        return [count for count in (right - 1, right + 1) if feature not in VALUES or count in VALUES[feature]]
    seen = [value for value in VALUES[feature] if value in values and value != right]
    new = [value for value in VALUES[feature] if value not in values]
    return [rng.pick(kind) for kind in (seen, new) if kind]


class MatrixRuleBreakerTask(MatrixTask[State]):
    """Find the one cell of a full matrix in which a feature breaks the rule that it follows everywhere else."""

    version = 2
    edition = 2
    answer_type = "option_letter"
    reasoning = ("logic", "comparison")
    foils = (Foil(_REPEATING, share=0.3, since=4),)
    levels = COUNT_LIMITS | Levels(
        steady_features=(2, 1, 1, 0, 0, 1, 1, 0, 0, 0),
        mixed_features=(0, 1, 1, 2, 3, 1, 1, 2, 1, 1),
        stepped_features=(0, 0, 1, 1, 1, 1, 1, 1, 2, 2),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        at, letters = draws.level, "".join(draws.setup.shuffled(LETTERS[:9]))
        regular = draws.once(_regular, at.steady_features, at.mixed_features, at.stepped_features, at.greatest_count)
        cell, states = letters.index(draws.aim(LETTERS[:9])), []
        for name, values in regular.items():
            for wrong in _wrong_values(draws.setup, name, values, cell) if len(set(values)) > 1 else ():
                figures, wheels = rules.figures_or_wheels({**regular, name: rules.changed(values, cell, wrong)})
                states.append(State(figures, letters, wheels))
        return draws.fair(states, 1, self.meaning)[0]

    def solve(self, state: State, query: str) -> Solution:
        features = {name: values_of(state.visible, name) for name in state.visible[0]._fields}
        found = {name: rule_of(values, name, _RULES) for name, values in features.items()}
        name = only(name for name, rule in found.items() if not rule)
        values = features[name]
        cell, (value, rule) = only((cell, fix) for cell in range(9) for fix in repairs(values, name, cell, _RULES))
        letter = state.letters[cell]
        steps = ["Read each feature row by row."]
        steps += [
            f"The {spoken(other)} ({rules.row_by_row(features[other])}) {RULES[kept]}."
            for other, kept in found.items()
            if kept and len(set(features[other])) > 1
        ]
        neighbours = " or ".join(other for other in state.letters[cell // 3 * 3 :][:3] if other != letter)
        steps += [
            f"The {spoken(name)} ({rules.row_by_row(values)}) {RULES[rule]}, except in row {cell // 3 + 1}.",
            f"There, in {named('cell', letter)}, it is {values[cell]} and should be {value}.",
            f"Changing {neighbours} instead would not restore the rule.",
        ]
        return Solution(letter, f"cell_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_lettered(state.visible, state.letters, look, partial(paint_cell, look), bool(state.wheels))

    def in_words(self, state: State) -> str:
        return matrix_in_words(state.visible, letters=state.letters)

    def prompt_notes(self, state: State) -> list[str]:
        return ["wheels", "wheel_rules", "changed"] if state.wheels else ["figure_rules", "changed"]

    def meaning(self, state: State) -> object:
        return state.cells or tuple(map(tuple, state.wheels))

    def options(self, state: State) -> str:
        return LETTERS[:9]

    def partial(self, state: State, query: str) -> Guesses:
        cells = state.visible
        features = [values_of(cells, name) for name in cells[0]._fields]
        in_row = [shared(figure, cells[cell // 3 * 3 :][:3]) for cell, figure in enumerate(cells)]
        in_column = [-shared(figure, cells[cell % 3 :: 3]) for cell, figure in enumerate(cells)]

        def singled_out(test: Callable[[list[Value], int], bool]) -> list[str]:
            groups = [[state.letters[cell] for cell in range(9) if test(values, cell)] for values in features]
            return min(filter(None, groups), key=len, default=[])

        return {
            "least like its row": cheapest(in_row, state.letters),
            "most like its column": cheapest(in_column, state.letters),
            _REPEATING: singled_out(_repeats),
            "a value that occurs once": singled_out(lambda values, cell: values.count(values[cell]) == 1),
        }


def _repeats(values: list[Value], cell: int) -> bool:
    return all(line.count(values[cell]) == 2 for line in (values[cell // 3 * 3 :][:3], values[cell % 3 :: 3]))
