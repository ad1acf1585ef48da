from dataclasses import dataclass
from itertools import chain, product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, counted, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .figures import line_name, paint_lines
from .scene import MATRIX, cheapest, draw_with_options

Lines = tuple[int, ...]

# For each level: the lines that may be used, those in a row, and those that the options differ in.
_LEVELS = ((8, 4, 2), (8, 5, 3), (16, 7, 3), (16, 9, 3), (20, 12, 3))
_SOURCES = ("first", "second", "both")
# Each rule keeps the lines of some sources: those only in the first cell, only in the second, or in both.
_KEPT = {
    "are in either of the first two": ("first", "second", "both"),
    "are in exactly one of the first two": ("first", "second"),
    "are in both of the first two": ("both",),
    "are in the first but not the second": ("first",),
}


@dataclass(frozen=True)
class State:
    """The eight cells that are shown, and the options, each as positions in `figures.LINES`."""

    shown: tuple[Lines, ...]
    options: tuple[Lines, ...]


def _combined(rule: str, first: Lines, second: Lines) -> Lines:
    sources = {line: "both" if line in second else "first" for line in first}
    return tuple(sorted(line for line in {*first, *second} if sources.get(line, "second") in _KEPT[rule]))


def _operands(sources: dict[int, str]) -> tuple[Lines, Lines]:
    first, second = (tuple(sorted(line for line in sources if sources[line] != other)) for other in ("second", "first"))
    return first, second


def _example(rng: Stream, rule: str, pool: int, count: int) -> tuple[Lines, ...]:
    """A full row with lines from all three sources, so that it fits one rule alone."""
    sources = [*_SOURCES, *(rng.pick(_SOURCES) for _ in range(count - 3))]
    operands = _operands(dict(zip(rng.sample(range(pool), count), sources, strict=True)))
    return *operands, _combined(rule, *operands)


class MatrixLineOverlayTask(Task[State]):
    """Work out how the first two line patterns of each row combine into the third, and complete the last row."""

    scene = MATRIX
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "transformation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (pool, count, open_count) = draws.setup, _LEVELS[level - 1]
        rule, lines = rng.pick(list(_KEPT)), rng.sample(range(pool), count)
        kept, dropped = _KEPT[rule], [source for source in _SOURCES if source not in _KEPT[rule]]
        examples = (*_example(rng, rule, pool, count), *_example(rng, rule, pool, count))
        require(draws.belongs(examples))
        common = lines[open_count:][: max(1, (count - open_count) * len(kept) // 3)]
        picks = product(*(((), (line,)) for line in lines[:open_count]))
        options = rng.shuffled(tuple(sorted(chain(common, *pick))) for pick in picks)
        right = options[draws.aim_option(len(options))]
        present = lines if dropped else right
        first, second = _operands({line: draws.answer.pick(kept if line in right else dropped) for line in present})
        require(first and second and first != second)
        return State((*examples, first, second), tuple(options))

    def solve(self, state: State, query: str) -> Solution:
        cells = state.shown
        rule = only(r for r in _KEPT if all(_combined(r, cells[at], cells[at + 1]) == cells[at + 2] for at in (0, 3)))
        result = _combined(rule, *cells[6:])
        letter, drawn = LETTERS[state.options.index(result)], listing(map(line_name, result))
        steps = [
            f"In both full rows, the third cell keeps just the lines that {rule}.",
            f"In the last row that leaves {counted(len(result), 'line')}: {drawn}.",
            f"Option {letter} has that pattern.",
        ]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        return draw_with_options([*state.shown, None], state.options, look, paint_lines)

    def meaning(self, state: State) -> object:
        return state.shown

    def family(self, state: State) -> object:
        return state.shown[:6]

    def options(self, state: State) -> tuple[Lines, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        first, second = map(set, state.shown[6:])
        guesses = {"always a union": first | second, "always XOR": first ^ second, "the first cell copied": first}
        return {name: cheapest([len(lines ^ {*option}) for option in state.options]) for name, lines in guesses.items()}
