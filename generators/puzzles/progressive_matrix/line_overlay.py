from dataclasses import dataclass
from itertools import product

from trace_tasks_core import LETTERS, Draws, Guesses, Solution, Stream, Task, counted, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .figures import line_name, paint_lines
from .scene import MATRIX, cheapest, draw_with_options

Lines = tuple[int, ...]

# For each level: the lines that may be used, those in a row, and those that an option may have or lack at will.
_LEVELS = ((8, 4, 1), (8, 5, 2), (16, 7, 2), (16, 9, 2), (20, 12, 2))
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
    first, second = (tuple(sorted(line for line in sources if sources[line] in (own, "both"))) for own in _SOURCES[:2])
    return first, second


def _sourced(rng: Stream, lines: list[int]) -> dict[int, str]:
    """A source for each line. All three occur, so that no two rules give the same result."""
    return dict(zip(lines, [*_SOURCES, *(rng.pick(_SOURCES) for _ in lines[3:])], strict=True))


class MatrixLineOverlayTask(Task[State]):
    """Work out how the first two line patterns of each row combine into the third, and complete the last row."""

    scene = MATRIX
    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("logic", "transformation")

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, (pool, count, open_count) = draws.setup, _LEVELS[level - 1]
        examples = [_operands(_sourced(rng, rng.sample(range(pool), count))) for _ in range(2)]
        require(draws.belongs(examples))
        # The options hold the results of two rules alike, so the last row alone cannot tell which rule applies.
        rules, lines = rng.sample(list(_KEPT), 2), rng.sample(range(pool), count)
        free, sources = lines[:open_count], _sourced(rng, lines[open_count:])
        extras = [sum(pick, ()) for pick in product(*(((), (line,)) for line in free))]
        plans = rng.shuffled(product(rules, extras))
        options = tuple(tuple(sorted(_combined(rule, *_operands(sources)) + extra)) for rule, extra in plans)
        rule, extra = plans[draws.aim_option(len(plans))]
        kept, rival = _KEPT[rule], _KEPT[rules[rules[0] == rule]]
        agreed = [source for source in kept if source in rival]
        dropped = [source for source in (*_SOURCES, "neither") if source not in kept + rival]
        present, absent = (agreed, dropped) if agreed else (kept, rival)
        sources |= {line: draws.answer.pick(present if line in extra else absent) for line in free}
        shown = [cell for pair in examples for cell in (*pair, _combined(rule, *pair))]
        return State((*shown, *_operands(sources)), options)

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
        return [state.shown[:2], state.shown[3:5]]

    def options(self, state: State) -> tuple[Lines, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        results = [_combined(rule, *state.shown[6:]) for rule in _KEPT]
        guesses = {"always a union": results[0], "always XOR": results[1], "the first cell copied": state.shown[6]}
        return {
            **{name: cheapest([len({*lines} ^ {*o}) for o in state.options]) for name, lines in guesses.items()},
            "any rule on the last row alone": cheapest([option not in results for option in state.options]),
        }
