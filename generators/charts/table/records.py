"""A table's columns and rows, and the conditions that filter them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import multimode
from typing import Literal, NamedTuple

from trace_tasks_core import Draws, Stream, listing
from trace_tasks_core.keys import released_key
from trace_tasks_core.topics import GROUPS

# For each level: the rows, the columns of words, the columns of numbers, and the numbers.
_LEVELS = (
    (6, 1, 2, range(10, 60)),
    (8, 2, 2, range(10, 100)),
    (11, 2, 3, range(10, 100)),
    (14, 2, 3, range(100, 500)),
    (18, 3, 4, range(100, 1000)),
)
_PLACES = GROUPS["site"] + GROUPS["branch"]
_CATEGORIES = {
    "Region": ("North", "South", "East", "West"),
    "Tier": ("Gold", "Silver", "Bronze"),
    "Status": ("Active", "Paused", "Trial"),
    "Shift": ("Early", "Late", "Night"),
    "Plan": ("Basic", "Plus", "Pro"),
    "Supply": ("Road", "Rail", "Sea", "Air"),
}
_MEASURES = ("Orders", "Returns", "Visits", "Stock", "Calls", "Hours", "Parcels", "Reviews", "Members", "Repairs")


class Column(NamedTuple):
    """A column with `words` holds their positions, and any other holds numbers from `low` to `high`."""

    header: str
    words: tuple[str, ...]
    low: int
    high: int

    def text(self, value: int) -> str:
        return self.words[value] if self.words else str(value)


@released_key("table.condition")
class Condition(NamedTuple):
    column: int
    test: Literal["is", "is not", "is greater than", "is less than"]
    value: int

    def holds(self, row: Sequence[int]) -> bool:
        cell = row[self.column]
        if self.test in ("is", "is not"):
            return (cell == self.value) == (self.test == "is")
        return cell > self.value if self.test == "is greater than" else cell < self.value

    def either(self, rng: Stream, column: Column) -> tuple[int, int]:
        """A value that fails, and one that passes. A failing number is now and then the limit itself."""
        if column.words:
            other = (self.value + rng.integer(1, column.high)) % len(column.words)
            return (other, self.value) if self.test == "is" else (self.value, other)
        below, above = rng.integer(column.low, self.value - 1), rng.integer(self.value + 1, column.high)
        fails, passes = (below, above) if self.test == "is greater than" else (above, below)
        return self.value if rng.chance(0.25) else fails, passes


@dataclass(frozen=True)
class Table:
    """`rows[row][column]`. `measure` is the column to add up or rank, and `peer` the row that the prompt names."""

    names: tuple[str, ...]
    columns: tuple[Column, ...]
    rows: tuple[tuple[int, ...], ...]
    conditions: tuple[Condition, ...]
    measure: int | None = None
    peer: int | None = None

    def matching(self, conditions: Sequence[Condition]) -> list[int]:
        return [at for at, row in enumerate(self.rows) if all(condition.holds(row) for condition in conditions)]

    def with_commonest_word(self) -> list[list[int]]:
        """The rows that would match if the first condition asked for a word that is commonest in its column."""
        first, *rest = self.conditions
        cells = [row[first.column] for row in self.rows]
        return [self.matching([first._replace(value=word), *rest]) for word in multimode(cells)]

    def spoken(self, conditions: Sequence[Condition]) -> str:
        """Such as `Region is East and Orders is less than 40`."""
        columns = self.columns
        return listing(f"{columns[at].header} {test} {columns[at].text(value)}" for at, test, value in conditions)

    def listed(self, rows: Sequence[int]) -> str:
        return listing((self.names[row] for row in rows), "no row")


def blank_table(draws: Draws, level: int) -> tuple[tuple[str, ...], tuple[Column, ...], list[list[int]]]:
    """The names, the columns (words first), and random cells for a task to overwrite."""
    rng, (count, categories, measures, numbers) = draws.setup, _LEVELS[level - 1]
    headers = rng.sample(tuple(_CATEGORIES), categories)
    columns = [Column(header, _CATEGORIES[header], 0, len(_CATEGORIES[header]) - 1) for header in headers]
    columns += [Column(header, (), numbers[0], numbers[-1]) for header in rng.sample(_MEASURES, measures)]
    rows = [[rng.integer(column.low, column.high) for column in columns] for _ in range(count)]
    return tuple(rng.sample(_PLACES, count)), tuple(columns), rows


def word_condition(rng: Stream, columns: Sequence[Column], at: int, *, negated: bool = False) -> Condition:
    """A test of a column of words."""
    return Condition(at, "is not" if negated else "is", rng.integer(0, columns[at].high))


def number_condition(rng: Stream, columns: Sequence[Column], at: int) -> Condition:
    """A test of a column of numbers against a limit in the middle half of its range."""
    quarter = (columns[at].high - columns[at].low) // 4
    limit = rng.integer(columns[at].low + quarter, columns[at].high - quarter)
    return Condition(at, "is greater than" if rng.chance() else "is less than", limit)


def plant(
    rng: Stream, columns: Sequence[Column], rows: list[list[int]], conditions: Sequence[Condition], count: int
) -> None:
    """Make exactly `count` rows meet every condition, of which the first asks for a word. Most others miss only one."""
    (first, *rest), words = conditions, columns[conditions[0].column]
    size = max(count, rng.integer(2 * len(rows) // 5, len(rows) // 2)) if rest else count
    # Another word is about as common, so the table does not show which one is asked for.
    rival, *others = rng.shuffled(word for word in range(len(words.words)) if word != first.value)
    rivals = size + rng.pick((-1, 0, 1, 1))
    for turn, row in enumerate(rng.shuffled(rows)):
        other, missed = rng.pick(others), rng.pick(rest or conditions)
        row[first.column] = first.value if turn < size else rival if turn < size + rivals else other
        for condition in rest:
            fails, passes = condition.either(rng, columns[condition.column])
            misses = rng.chance(0.3) or (condition == missed and turn < size)
            row[condition.column] = fails if misses and turn >= count else passes
