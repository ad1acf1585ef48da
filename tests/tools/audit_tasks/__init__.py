"""Two small fair tasks outside the registry. Tests subclass them to plant one flaw at a time."""

from dataclasses import dataclass

from trace_tasks_core import LETTERS, Scene, Solution, Task


@dataclass(frozen=True)
class Trace:
    shown: str


class Written(Task):
    """Writes what the reader must find in a box that moves."""

    scene = Scene("tests", "planted")
    annotation_type = "bbox"
    reasoning = ("reading",)

    def __init_subclass__(cls):
        cls.__module__ = __name__  # a task's bundle is looked for beside its module

    def box(self, look, canvas):
        return look.somewhere(canvas.box.inset(8), 150, 40)

    def write(self, canvas, text, box):
        canvas.text(text, box.center, 16, fit=box.width)

    def canvas(self, state, look):
        return look.canvas(448, 224)

    def draw(self, state, look):
        canvas = self.canvas(state, look)
        box = self.box(look, canvas)
        canvas.place("mark", box)
        canvas.rect(box, stroke=look.theme.line, needed=True)
        self.write(canvas, str(state.shown), box)
        return canvas

    def meaning(self, state):
        return state.shown

    def trace(self, state, query, solution) -> Trace:
        return Trace(str(state.shown))


@dataclass(frozen=True)
class Choice:
    shown: object
    step: int
    options: tuple


class Pick(Written):
    """Pick the option that is shown."""

    objective = "pick"
    answer_type = "option_letter"

    def contents(self, draws, level):
        return draws.fair(range(1000), 4, lambda value: value)

    def choose(self, draws, options, step, level):
        return options[draws.aim_option(len(options))]

    def sample(self, draws, query, level):
        step, options = draws.setup.integer(1, 12), tuple(self.contents(draws, level))
        return Choice(self.choose(draws, options, step, level), step, options)

    def solve(self, state, query):
        return Solution(LETTERS[state.options.index(state.shown)], "mark", ["It is written there."])

    def slots(self, state):
        return {"step": state.step}

    def options(self, state):
        return state.options

    def partial(self, state, query):
        return {"half": ["A", "B"] if state.options.index(state.shown) < 2 else ["C", "D"]}


@dataclass(frozen=True)
class Tally:
    shown: tuple[int, int]
    threshold: int


class Count(Written):
    """Report the first number that is shown."""

    objective = "count"
    answer_type = "integer"
    queries = ("above", "below")

    def count(self, draws, threshold, query, level):
        return draws.aim(range(6))

    def threshold(self, draws):
        return draws.setup.integer(10, 99)

    def sample(self, draws, query, level):
        threshold = self.threshold(draws)
        return Tally((self.count(draws, threshold, query, level), draws.answer.below(1000)), threshold)

    def solve(self, state, query):
        return Solution(state.shown[0], "mark", ["It is written there."])

    def slots(self, state):
        return {"threshold": state.threshold}

    def partial(self, state, query):
        return {"parity": list(range(state.shown[0] % 2, 6, 2))}
