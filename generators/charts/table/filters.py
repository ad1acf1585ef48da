"""Draws a table with conditions, for the tasks that filter its rows."""

from collections.abc import Callable, Sequence
from statistics import median_low, multimode

from trace_tasks_core import Draws, Levels, Stream, require

from .records import (
    SIZES,
    Cells,
    Column,
    Condition,
    Lookup,
    Table,
    blank_table,
    number_condition,
    plant,
    word_condition,
)

FILTERED = SIZES | Levels(
    lookups=(0, 0, 0, 0, 0, 1, 1, 2, 2, 3),
    further_misses=(0.3, 0.3, 0.3, 0.3, 0.3, 0.1, 0.05, 0.0, 0.0, 0.0),
    ties=(0.25, 0.25, 0.25, 0.25, 0.25, 0.15, 0.12, 0.1, 0.08, 0.08),
)


def _commonest(numbers: Sequence[int]) -> int:
    middle = (min(numbers) + max(numbers)) / 2
    return min(multimode(numbers), key=lambda number: abs(number - middle))


_LIMIT_GUESSES: dict[str, Callable[[Sequence[int]], int]] = {
    "commonest number as the limit": _commonest,
    "median as the limit": median_low,
}


def filtered_table(
    draws: Draws, level: int, tested: Sequence[str], matches: Callable[[], int], *, summed: bool = False
) -> Table:
    """A table in which `matches()` rows meet the level's conditions. A summed column is the last, and is not tested.

    `tested` says, for each condition in turn, whether it tests `words` or `numbers`.
    """
    names, columns, rows = blank_table(draws, level)
    measure = len(columns) - 1 if summed else None
    conditions = _conditions(draws, columns[:measure], tested[: draws.level.conditions])
    require(draws.level.lookups <= len(conditions))
    sources = draws.setup.sample(range(len(rows)), draws.level.lookups)
    looked_up = list(zip(sorted(conditions, reverse=True), sources, strict=False))  # numbers first
    plant(draws.answer, columns, rows, conditions, matches(), draws.level.further_misses, draws.level.ties)
    for condition, source in looked_up:
        rows[source][condition.column] = condition.value
        if not columns[condition.column].words:
            _repeat_others(draws.answer, rows, condition)
    if measure:
        for row in rows:
            row[measure] = draws.answer.integer(columns[measure].low, columns[measure].high)
    lookups = tuple(Lookup(condition.column, source) for condition, source in looked_up)
    cells, coded = tuple(map(tuple, rows)), draws.level.coded_columns
    return Table(names, columns, cells, tuple(conditions), measure, lookups=lookups, coded=coded)


def _repeat_others(rng: Stream, rows: Cells, condition: Condition) -> None:
    """Make a number on each side about as common as the limit, so that only the named row shows the limit."""
    at, limit = condition.column, condition.value
    repeats = sum(row[at] == limit for row in rows)
    for side in ([row for row in rows if row[at] < limit], [row for row in rows if row[at] > limit]):
        alike = rng.shuffled(side)[: repeats + rng.pick((-1, 0, 0, 1))]
        for row in alike:
            row[at] = alike[0][at]


def _conditions(draws: Draws, columns: Sequence[Column], tested: Sequence[str]) -> list[Condition]:
    """Words are tested from the first column on, and numbers from the last one back. Later words are negated."""
    words = [at for at, column in enumerate(columns) if column.words]
    numbers = [at for at, column in enumerate(columns) if not column.words]
    require(tested.count("words") <= len(words) and tested.count("numbers") <= len(numbers))
    return [
        word_condition(draws.setup, columns, words.pop(0), negated=turn > 0)
        if kind == "words"
        else number_condition(draws.setup, columns, numbers.pop())
        for turn, kind in enumerate(tested)
    ]


def careless_matches(table: Table) -> dict[str, list[list[int]]]:
    """For each shortcut, the sets of rows that it may lead to."""
    looked_up = [at for at, _ in table.lookups if not table.columns[at].words]
    by_first = table.matching(table.conditions[:1])
    found = {"first condition only": [by_first], "commonest word": table.with_commonest_word()}
    for name, guess in _LIMIT_GUESSES.items() if looked_up else ():
        limits = {at: guess([row[at] for row in table.rows]) for at in looked_up}
        guessed = [one._replace(value=limits.get(one.column, one.value)) for one in table.conditions]
        found[name] = [table.matching(guessed)]
    return found
