from dataclasses import dataclass
from itertools import product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Task, only
from trace_tasks_core.draw import Canvas, Look

from .figures import paint_figure
from .rules import RULES, VALUES, Figure, Value, figures, following, possible, repairs, shared, values_of
from .scene import MATRIX, cheapest, draw_with_options

# For each level: the rules of the features that the options differ in, those that the number may follow (if any, the
# options differ in it too), and whether one more feature varies as a distraction.
_LEVELS = (
    (("same", "mix"), (), False),
    (("mix",), ("rise", "fall"), False),
    (("same", "mix"), ("rise", "fall", "mix"), False),
    (("same", "mix"), ("rise", "fall", "sum"), True),
    (("mix", "mix"), ("sum", "difference"), True),
)


@dataclass(frozen=True)
class State:
    shown: tuple[Figure, ...]
    missing: int
    options: tuple[Figure, ...]


class MatrixMissingFigureTask(Task[State]):
    """Find the rule that each feature of a matrix's figures follows, and pick the figure for its missing cell."""

    scene = MATRIX
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "matching")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (plain, numeric, distracting) = draws.setup, _LEVELS[level - 1]
        names = rng.shuffled(("shape", "shading", "border" if level > 2 else "number")[: 2 if level == 2 else 3])
        rules = dict(zip(names, plain, strict=False)) | ({"number": rng.pick(numeric)} if numeric else {})
        missing, tested = rng.below(9) if level > 2 else 8, list(rules)
        pairs = {name: rng.sample(possible(rules.get(name, "mix"), name, missing % 3), 2) for name in VALUES}
        choices = (pairs[name] if name in tested else pairs[name][:1] for name in VALUES)
        options = rng.shuffled(map(Figure._make, product(*choices)))
        right, features = options[draws.aim_option(len(options))], dict[str, list[Value]]()
        for name in VALUES:
            value = getattr(right, name)
            rival, rule = pairs[name][pairs[name][0] == value], rules.get(name, "mix" if distracting else None)
            features[name] = following(draws.answer, rule, name, missing, value, rival) if rule else [value] * 9
        cells = figures(features)
        return State(cells[:missing] + cells[missing + 1 :], missing, tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        cells, needed, reasons = [*state.shown], [], []
        cells.insert(state.missing, cells[0])
        for name in VALUES:
            values = values_of(cells, name)
            value, rule = only(repairs(values, name, state.missing))
            needed.append(value)
            reasons.append(f"the {name} {RULES[rule] if len(set(values)) > 1 else 'never changes'}")
        figure = Figure._make(needed)
        letter = LETTERS[state.options.index(figure)]
        steps = [f"In the matrix, {'; '.join(reasons)}.", f"The missing cell needs {figure}, as option {letter} has."]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        cells = [*state.shown[: state.missing], None, *state.shown[state.missing :]]
        return draw_with_options(cells, state.options, look, paint_figure)

    def meaning(self, state: State) -> object:
        return state.shown, state.missing

    def options(self, state: State) -> list[tuple[int, ...]]:
        return [tuple(VALUES[name].index(getattr(option, name)) for name in VALUES) for option in state.options]

    def partial(self, state: State, query: str) -> Guesses:
        row = state.shown[state.missing // 3 * 3 :][:2]
        column = [
            state.shown[at - (at > state.missing)] for at in range(state.missing % 3, 9, 3) if at != state.missing
        ]
        costs = {
            "the rarest values": [shared(option, state.shown) for option in state.options],
            "least like its column": [shared(option, column) for option in state.options],
            "least like its row": [shared(option, row) for option in state.options],
        }
        return {name: cheapest(values) for name, values in costs.items()}
