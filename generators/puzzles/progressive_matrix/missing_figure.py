from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import product
from operator import contains
from typing import NamedTuple

from trace_tasks_core import (
    LETTERS,
    Draws,
    Guesses,
    Levels,
    Reject,
    Solution,
    Stream,
    listing,
    mention,
    only,
    require,
    tied_best,
)
from trace_tasks_core.draw import Canvas, Look

from . import rules
from .figures import paint_cell
from .rules import COUNTS, RULES, VALUES, Cell, Figure, Row, Value, Wheel, changed, obeys, shared, spoken, values_of
from .scene import COUNT_LIMITS, MatrixTask, cheapest, draw_with_options, matrix_in_words, named

_FEWEST_OPTIONS = 4
_STEPS = ("rise", "fall")
_ARITHMETIC = (*_STEPS, "sum", "difference")
# The rules behind the one count that the options offer, and those behind the other.
_COUNT_RULES = {
    "arithmetic": (_ARITHMETIC, _ARITHMETIC),
    # A step lies nearer to the rest of its row than a mix does, so steps are the rarer here.
    "arithmetic or mix": ((*_ARITHMETIC, "sum", "difference"), ("mix",)),
}


@dataclass(frozen=True)
class State:
    """The cells and the options are either figures or wheels."""

    shown: tuple[Figure, ...]
    missing: int
    options: tuple[Figure, ...]
    shown_wheels: tuple[Wheel, ...] = ()
    option_wheels: tuple[Wheel, ...] = ()

    @property
    def visible(self) -> tuple[Cell, ...]:
        return self.shown or self.shown_wheels

    @property
    def offered(self) -> tuple[Cell, ...]:
        return self.options or self.option_wheels

    def filled(self, cell: Cell) -> list[Cell]:
        return [*self.visible[: self.missing], cell, *self.visible[self.missing :]]

    def with_gap(self) -> list[Cell | None]:
        return [*self.visible[: self.missing], None, *self.visible[self.missing :]]


class _Contest(NamedTuple):
    """The two values that the options offer for a feature, each with the rule and the row that would make it right."""

    values: Row
    readings: dict[Value, tuple[str, Row]]

    def won_by(self, rng: Stream, value: Value, cell: int) -> list[Value]:
        rule, row = self.readings[value]
        rival = next((other for other in self.readings if other != value), None)
        return [value] * 9 if rival is None else rules.completed(rng, rule, self.values, row, cell, rival)


def _count_contest(rng: Stream, feature: str, count_rules: str, greatest: int, column: int) -> _Contest:
    """Both counts suit the rest of the row, so only the other rows can tell which is right."""
    own_rules, rival_rules = _COUNT_RULES[count_rules]
    rule, values = rng.pick(own_rules), rules.close_values(rng, feature, greatest)
    if rule not in _STEPS and feature not in VALUES:
        values = tuple(range(greatest // 3, greatest + 1))
    for row in rng.deal(rules.allowed_rows(rule, values)):
        _, *others = sorted(values, key=lambda value: abs(int(value) - int(row[column])))
        rivals = [(r, changed(row, column, value)) for value in others for r in rival_rules]
        if nearest := [rival for rival in rivals if obeys(*rival)][:2]:
            rival_rule, rival_row = rng.pick(nearest)
            return _Contest(values, {row[column]: (rule, row), rival_row[column]: (rival_rule, rival_row)})
    raise Reject


def _contests(
    rng: Stream, steady: int, mixed: int, count_rules: str, greatest: int, column: int
) -> dict[str, _Contest]:
    contests, plain_rules = {}, rng.shuffled(["same"] * steady + ["mix"] * mixed)
    for name in rng.shuffled(rules.features_for(greatest)):
        if name in COUNTS:
            contests[name] = _count_contest(rng, name, count_rules, greatest, column)
            continue
        a, b, c = rng.sample(VALUES[name], 3)
        rule = plain_rules.pop() if plain_rules else None
        rows = [(a, b, c), (b, c, a)] if rule == "mix" else [(a, a, a), (b, b, b)][: 2 if rule else 1]
        contests[name] = _Contest(VALUES[name], {row[column]: (rule or "same", row) for row in rows})
    return contests


def _by_tally(state: State, feature: str) -> list[Value]:
    """The value that a 3-3-2 tally lacks, or else the offered ones that are most like the rest of the row."""
    tally, offered = Counter(values_of(state.visible, feature)), values_of(state.offered, feature)
    if sorted(tally.values()) == [2, 3, 3]:
        return [value for value in offered if tally[value] == 2]
    row = values_of(state.visible[state.missing // 3 * 3 :][:2], feature)
    if feature not in COUNTS:
        return row
    return tied_best(offered, [abs(2 * int(value) - sum(map(int, row))) for value in offered], -1)


class MatrixMissingFigureTask(MatrixTask[State]):
    """Find the rule that each feature of a matrix's figures follows, and pick the figure for its missing cell."""

    version = 2
    answer_type = "option_letter"
    reasoning = ("logic", "matching")
    levels = COUNT_LIMITS | Levels(
        steady_features=(1, 1, 1, 1, 0, 0, 0, 0, 0, 0),
        mixed_features=(0, 1, 1, 2, 3, 0, 0, 0, 0, 0),
        count_rules=(*["arithmetic"] * 5, *["arithmetic or mix"] * 5),
        gap_anywhere=(False, False, *[True] * 8),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        at = draws.level
        missing = draws.setup.below(9) if at.gap_anywhere else 8
        plan = at.steady_features, at.mixed_features, at.count_rules, at.greatest_count
        contests = draws.once(_contests, *plan, missing % 3)
        options = draws.setup.shuffled(product(*(contest.readings for contest in contests.values())))
        require(len(options) >= _FEWEST_OPTIONS)
        right = options[draws.aim_option(len(options))]
        shown = {}
        for name, value in zip(contests, right, strict=True):
            shown[name] = contests[name].won_by(draws.answer, value, missing)
            del shown[name][missing]
        figures, wheels = rules.figures_or_wheels(shown)
        offered = dict(zip(contests, zip(*options, strict=True), strict=True))
        option_figures, option_wheels = rules.figures_or_wheels(offered)
        return State(figures, missing, option_figures, wheels, option_wheels)

    def solve(self, state: State, query: str) -> Solution:
        cells, needed, steps = state.filled(state.visible[0]), [], ["Read each feature row by row."]
        for name in cells[0]._fields:
            values = values_of(cells, name)
            value, rule = only(rules.repairs(values, name, state.missing))
            needed.append(value)
            if len(set(values)) > 1:
                seen = rules.row_by_row(changed(values, state.missing, "?"))
                steps.append(f"The {spoken(name)} ({seen}) {RULES[rule]}, which gives {value}.")
        figure = only(option for option in state.offered if list(option) == needed)
        letter = LETTERS[state.offered.index(figure)]
        misses = [
            f"{named('option', other)} in the {spoken(name)} ({getattr(option, name)})"
            for other, option in zip(LETTERS, state.offered, strict=False)
            for name in figure._fields
            if shared(option, [figure]) == len(figure) - 1 and getattr(option, name) != getattr(figure, name)
        ]
        steps.append(f"The {mention('missing cell', 'missing')} needs {figure}, as {named('option', letter)} has.")
        steps.append(f"The nearest others differ in one feature: {listing(misses)}.")
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        fine = bool(state.shown_wheels)
        return draw_with_options(state.with_gap(), state.offered, look, partial(paint_cell, look), fine)

    def in_words(self, state: State) -> str:
        return matrix_in_words(state.with_gap(), state.offered)

    def prompt_notes(self, state: State) -> list[str]:
        return ["wheels", "wheel_rules"] if state.shown_wheels else ["figure_rules"]

    def meaning(self, state: State) -> object:
        wheels = tuple((*wheel,) for wheel in state.shown_wheels)
        return state.shown or wheels, state.missing

    def options(self, state: State) -> list[tuple[int, ...]]:
        figures = [tuple(VALUES[name].index(getattr(option, name)) for name in VALUES) for option in state.options]
        return figures or [(*wheel,) for wheel in state.option_wheels]

    def partial(self, state: State, query: str) -> Guesses:
        line, column = divmod(state.missing, 3)
        tallied = [_by_tally(state, name) for name in state.visible[0]._fields]

        def costs(option: Cell) -> dict[str, int]:
            cells = state.filled(option)
            row, like_column = cells[3 * line :][:3], shared(option, cells[column::3])
            sightings = [values_of(state.visible, name).count(getattr(option, name)) for name in option._fields]
            return {
                "the rarest values": shared(option, cells),
                "least like its column": like_column,
                "least like its row": shared(option, row),
                "its own row alone": -sum(obeys(rule, values) for values in zip(*row, strict=True) for rule in RULES),
                "values that the matrix shows": sightings.count(0),
                "values that are shown, but not in its column": sightings.count(0) + like_column,
                "values that the matrix shows twice": -sightings.count(2),
                "a tally, or else the nearest to its row": -sum(map(contains, tallied, option)),
            }

        table = [costs(option) for option in state.offered]
        return {name: cheapest([option[name] for option in table]) for name in table[0]}
