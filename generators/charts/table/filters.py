"""Draws a table with conditions, for the tasks that filter its rows."""

from collections.abc import Callable, Sequence

from trace_tasks_core import Draws, Levels, require

from .records import SIZES, Column, Condition, Lookup, Table, blank_table, number_condition, plant, word_condition

FILTERED = SIZES | Levels(
    lookups=(0, 0, 0, 0, 0, 1, 1, 2, 3, 4),
    further_misses=(0.3, 0.3, 0.3, 0.3, 0.3, 0.1, 0.05, 0.0, 0.0, 0.0),
)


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
    plant(draws.answer, columns, rows, conditions, matches(), draws.level.further_misses)
    for condition, source in looked_up:
        rows[source][condition.column] = condition.value
    if measure:
        for row in rows:
            row[measure] = draws.answer.integer(columns[measure].low, columns[measure].high)
    lookups = tuple(Lookup(condition.column, source) for condition, source in looked_up)
    return Table(names, columns, tuple(map(tuple, rows)), tuple(conditions), measure, lookups=lookups)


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
