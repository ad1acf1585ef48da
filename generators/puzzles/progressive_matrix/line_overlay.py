from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, cycle, product

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, counted, listing, only, require
from trace_tasks_core.draw import Canvas, Look

from .figures import SMALL_LATTICE, lattice_lines, line_name, paint_lines
from .scene import MatrixTask, cheapest, draw_with_options, matrix_in_words, named

Lines = tuple[int, ...]
Shares = tuple[int, ...]
"""How many of a row's lines come from each of the `_SOURCES`."""

_SOURCES = ("first", "second", "both")
# Each rule keeps the lines of some sources: those only in the first cell, only in the second, or in both.
_KEPT = {
    "are in either of the first two": ("first", "second", "both"),
    "are in exactly one of the first two": ("first", "second"),
    "are in both of the first two": ("both",),
    "are in the first but not the second": ("first",),
}
# The last two rules keep only lines of the first cell, so they are the rarer pair.
_RIVALS = {tuple(_KEPT)[:2]: 3, tuple(_KEPT)[2:]: 1}
_WHERE = {"first": "only the first", "second": "only the second", "both": "both", "neither": "neither"}
_MOVES = {"mirrored": "mirrored left to right", "turned": "turned a quarter turn clockwise"}
_DOT_NAMES = "Dots are named by column (a at the left) and row (1 at the top)."


@dataclass(frozen=True)
class State:
    """The eight cells that are shown, and the options, each as positions in `figures.lattice_lines(lattice)`.

    `move` is what happens to the second pattern of a row before it is combined: `none`, `mirrored` or `turned`.
    """

    shown: tuple[Lines, ...]
    options: tuple[Lines, ...]
    lattice: int = SMALL_LATTICE
    move: str = "none"

    def operands(self, row: int) -> tuple[Lines, Lines]:
        first, second = self.shown[3 * row :][:2]
        return first, tuple(_images(self.lattice, self.move)[line] for line in second)


@cache
def _images(size: int, move: str) -> list[int]:
    """The line that each line becomes."""

    def image(dot: int) -> int:
        row, column = divmod(dot, size)
        return {"none": dot, "mirrored": row * size + size - 1 - column, "turned": column * size + size - 1 - row}[move]

    pairs = [sorted(pair) for pair in lattice_lines(size)]
    return [pairs.index(sorted(map(image, pair))) for pair in pairs]


def _source(line: int, first: Container[int], second: Container[int]) -> str:
    if line in first:
        return "both" if line in second else "first"
    return "second" if line in second else "neither"


def _combined(rule: str, first: Lines, second: Lines) -> Lines:
    one, other = set(first), set(second)
    return tuple(line for line in sorted(one | other) if _source(line, one, other) in _KEPT[rule])


def _operands(sources: dict[int, str]) -> tuple[Lines, Lines]:
    first, second = (tuple(sorted(line for line in sources if sources[line] in (own, "both"))) for own in _SOURCES[:2])
    return first, second


def _sourced(lines: list[int], rules: Sequence[str]) -> dict[int, str]:
    """A source for each line. All three occur, and the two rules' results differ in size by one line at most."""
    one, other = (set(_KEPT[rule]) for rule in rules)
    further = sorted(one & other) or _SOURCES
    return dict(zip(lines, chain(_SOURCES, cycle(further)), strict=False))


def _line_counts(rule: str, shares: Shares) -> tuple[int, int, int]:
    """How many lines each cell of a row has."""
    first, second, both = shares
    kept = sum(share for source, share in zip(_SOURCES, shares, strict=True) if source in _KEPT[rule])
    return first + both, second + both, kept


@cache
def _count_alike(rules: tuple[str, ...], most: int) -> list[tuple[Shares, Shares]]:
    """Shares for each of two rules that give a row the same line counts, so that counting cannot tell the rule."""
    sizes = range(max(1, most // 7), most)
    splits = [shares for shares in product(sizes, repeat=3) if most * 3 // 4 <= sum(shares) <= most]
    one, other = ({_line_counts(rule, shares): shares for shares in splits} for rule in rules)
    return [(one[counts], other[counts]) for counts in one if counts in other]


def _example(rng: Stream, pool: Sequence[int], shares: Shares) -> dict[int, str]:
    sources = [source for source, share in zip(_SOURCES, shares, strict=True) for _ in range(share)]
    return dict(zip(rng.sample(pool, len(sources)), sources, strict=True))


class MatrixLineOverlayTask(MatrixTask[State]):
    """Work out how the first two line patterns of each row combine into the third, and complete the last row."""

    version = 2
    answer_type = "option_letter"
    reasoning = ("logic", "transformation")
    levels = Levels(
        lattice=(3, 3, 3, 3, 3, 4, 4, 5, 5, 6),
        lines_allowed=(8, 8, 16, 16, 20, 42, 42, 72, 72, 110),
        lines_in_a_row=(5, 6, 7, 9, 12, 18, 22, 32, 40, 54),
        doubtful_lines=(1, 2, 2, 2, 2, 2, 2, 2, 2, 2),
        move=(*["none"] * 6, "mirrored", "mirrored", "turned", "turned"),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, at = draws.setup, draws.level
        images = _images(at.lattice, at.move)
        pool = range(min(at.lines_allowed, len(images)))
        require(at.lines_in_a_row <= len(pool))
        require(at.lattice == SMALL_LATTICE or at.doubtful_lines > 1)  # large cards come in eights
        # The options hold the results of two rules alike, so the last row alone cannot tell which rule applies.
        rules, lines = rng.weighted(_RIVALS), rng.sample(pool, at.lines_in_a_row)
        alike = [rng.pick(_count_alike(rules, at.lines_in_a_row)) for _ in range(2)]
        free, sources = lines[: at.doubtful_lines], _sourced(lines[at.doubtful_lines :], rules)
        extras = [sum(pick, ()) for pick in product(*(((), (line,)) for line in free))]
        plans = rng.shuffled(product(rules, extras))
        results = {rule: _combined(rule, *_operands(sources)) for rule in rules}
        options = tuple(tuple(sorted(results[rule] + extra)) for rule, extra in plans)

        rule, extra = plans[draws.aim_option(len(plans))]
        kept, rival = _KEPT[rule], _KEPT[rules[rules[0] == rule]]
        agreed = [source for source in kept if source in rival]
        # The second cell gets more of the doubtful lines, as the first has them all under the other pair of rules.
        present, absent = ([*agreed, "second"], ["neither"]) if agreed else (kept, rival)
        sources |= {line: draws.answer.pick(present if line in extra else absent) for line in free}
        examples = [_example(draws.answer, pool, shares[rules.index(rule)]) for shares in alike]
        cells: list[Lines] = []
        for first, second in map(_operands, (*examples, sources)):
            unmoved = tuple(sorted(map(images.index, second)))
            cells += first, unmoved, _combined(rule, first, second)
        return State(tuple(cells[:8]), options, at.lattice, at.move)

    def solve(self, state: State, query: str) -> Solution:
        examples = [(state.operands(row), state.shown[3 * row + 2]) for row in (0, 1)]
        rule = only(r for r in _KEPT if all(_combined(r, *pair) == third for pair, third in examples))
        top, last = state.operands(0), state.operands(2)
        result = _combined(rule, *last)
        letter = LETTERS[state.options.index(result)]

        def fate(line: int, pair: tuple[Lines, Lines]) -> str:
            source = _source(line, *pair)
            outcome = "is kept" if source in _KEPT[rule] else "is not drawn"
            return f"{line_name(line, state.lattice)} is in {_WHERE[source]} and {outcome}"

        steps = [_DOT_NAMES] if state.lattice > SMALL_LATTICE else []
        if state.move in _MOVES:
            steps.append(f"Each second pattern is read as it lies once it is {_MOVES[state.move]}.")
        witnesses = {_source(line, *top): line for line in (*top[0], *top[1])}
        nearest = {
            other: only({*option} ^ {*result})
            for other, option in zip(LETTERS, state.options, strict=False)
            if len({*option} ^ {*result}) == 1
        }
        steps += [
            f"Compare the top row's first two patterns: {'; '.join(fate(line, top) for line in witnesses.values())}.",
            f"So the third cell keeps just the lines that {rule}, as in the middle row.",
            f"In the last row that leaves {counted(len(result), 'line')}, those of {named('option', letter)}.",
            *(f"There, {fate(line, last)}, unlike in {named('option', other)}." for other, line in nearest.items()),
        ]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        paint = partial(paint_lines, size=state.lattice, solid_dots=look["dot_style"] == "solid")
        return draw_with_options([*state.shown, None], state.options, look, paint, state.lattice > SMALL_LATTICE)

    def in_words(self, state: State) -> str:
        patterns = [listing(line_name(line, state.lattice) for line in lines) for lines in state.shown + state.options]
        lattice = f"Each pattern is a set of lines in a lattice of {state.lattice} by {state.lattice} dots."
        names = f" {_DOT_NAMES}" if state.lattice > SMALL_LATTICE else ""
        return f"{matrix_in_words([*patterns[:8], None], patterns[8:])}\n{lattice}{names}"

    def prompt_notes(self, state: State) -> list[str]:
        return [state.move] if state.move in _MOVES else []

    def meaning(self, state: State) -> object:
        as_released = (state.lattice, state.move) == (SMALL_LATTICE, "none")
        return state.shown if as_released else (state.shown, state.lattice, state.move)

    def family(self, state: State) -> object:
        return [state.shown[:2], state.shown[3:5]]

    def options(self, state: State) -> tuple[Lines, ...]:
        return state.options

    def partial(self, state: State, query: str) -> Guesses:
        results = {rule: _combined(rule, *state.operands(2)) for rule in _KEPT}
        union, exclusive, *_ = results.values()
        guesses = {"always a union": union, "always XOR": exclusive, "the first cell copied": state.shown[6]}
        rule = next(rule for rule in _KEPT if _combined(rule, *state.operands(0)) == state.shown[2])
        errors = [{*option} ^ {*results[rule]} for option in state.options]
        first, second = state.operands(2)
        if state.move in _MOVES:
            guesses["the second pattern left as it is"] = _combined(rule, *state.shown[6:])
        counts = [(len(state.shown[at]), len(state.shown[at + 1]), len(state.shown[at + 2])) for at in (0, 3)]
        by_counts = [result for rule, result in results.items() if all(_could_give(rule, row) for row in counts)]
        return {
            **{name: cheapest([len({*lines} ^ {*o}) for o in state.options]) for name, lines in guesses.items()},
            "any rule on the last row alone": cheapest([option not in results.values() for option in state.options]),
            "the rule guessed from line counts": cheapest([option not in by_counts for option in state.options]),
            "only the first pattern's lines checked": cheapest([not lines.isdisjoint(first) for lines in errors]),
            "only the second pattern's lines checked": cheapest([not lines.isdisjoint(second) for lines in errors]),
            "the result's line count": cheapest([len(option) != len(results[rule]) for option in state.options]),
        }


def _could_give(rule: str, counts: tuple[int, int, int]) -> bool:
    first, second, _ = counts
    return any(
        _line_counts(rule, (first - both, second - both, both)) == counts for both in range(1, min(first, second))
    )
