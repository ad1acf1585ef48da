"""A table's columns and rows, and the conditions that filter them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import multimode
from typing import Literal, NamedTuple

from trace_tasks_core import Draws, Levels, Measure, Stream, Thing, Things, direction, listing, require
from trace_tasks_core.keys import released_key
from trace_tasks_core.topics import GROUPS

# With a span of 0, each measure keeps to the range that it would have in life. Coded columns show symbols for words.
SIZES = Levels(
    rows=(6, 8, 11, 14, 18, 16, 20, 26, 32, 38),
    word_columns=(1, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    coded_columns=(0, 0, 0, 0, 0, 0, 1, 2, 3, 4),
    number_columns=(2, 2, 3, 3, 4, 4, 4, 5, 5, 6),
    least_number=(10, 10, 10, 100, 100, 0, 0, 0, 0, 0),
    number_span=(50, 90, 90, 400, 900, 0, 0, 0, 0, 0),
)
_MISSES = 0.3
"""How often a row with another word fails each condition."""
_TIES = 0.25
"""How often a number that fails is the limit itself."""
_PLACES = GROUPS["site"] + GROUPS["branch"]
_TOWNS = tuple(
    start + end
    for start in ("Ash", "Bar", "Bur", "Hal", "Mar", "Mor", "Nor", "Wal")
    for end in ("by", "den", "don", "ford", "ley", "ton")
)
"""Names for long tables. Each has others that differ from it in a letter or two."""
_CATEGORIES = {
    "Region": ("North", "South", "East", "West"),
    "Tier": ("Gold", "Silver", "Bronze"),
    "Status": ("Active", "Paused", "Trial"),
    "Shift": ("Early", "Late", "Night"),
    "Plan": ("Basic", "Plus", "Pro"),
    "Supply": ("Road", "Rail", "Sea", "Air"),
}
_MEASURES = ("Orders", "Returns", "Visits", "Stock", "Calls", "Hours", "Parcels", "Reviews", "Members", "Repairs")
_LIFELIKE_RANGES = {
    "Visits": (6200, 9800),
    "Orders": (1150, 2900),
    "Parcels": (420, 1900),
    "Returns": (18, 260),
    "Stock": (150, 940),
    "Hours": (880, 1720),
    "Members": (300, 1500),
    "Profit": (-900, 2400),
    "Balance": (-1500, 1500),
    "Variance": (-140, 140),
}

Cells = list[list[int]]


def cell_id(row: int, column: int) -> str:
    """The name under which a cell's text is placed. A row's name is placed as `name_<row>`."""
    return f"cell_{row}_{column}"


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

    def either(self, rng: Stream, column: Column, ties: float = _TIES) -> tuple[int, int]:
        """A value that fails, and one that passes. A failing number is now and then the limit itself."""
        if column.words:
            other = (self.value + rng.integer(1, column.high)) % len(column.words)
            return (other, self.value) if self.test == "is" else (self.value, other)
        below, above = rng.integer(column.low, self.value - 1), rng.integer(self.value + 1, column.high)
        fails, passes = (below, above) if self.test == "is greater than" else (above, below)
        return self.value if rng.chance(ties) else fails, passes


class Lookup(NamedTuple):
    """The prompt gives the value of the condition on this column only as that of a named row."""

    column: int
    row: int


@dataclass(frozen=True)
class Table:
    """`rows[row][column]`. `measure` is the column to add up or rank, and `peer` the row that the prompt names."""

    names: tuple[str, ...]
    columns: tuple[Column, ...]
    rows: tuple[tuple[int, ...], ...]
    conditions: tuple[Condition, ...]
    measure: int | None = None
    peer: int | None = None
    lookups: tuple[Lookup, ...] = ()
    rank: int = 1
    coded: int = 0
    """How many of the first columns are drawn as symbols, with a key."""

    def things(self) -> Things[int]:
        """The rows, each with its number as its value."""
        return Things("row", (Thing(f"name_{row}", name, row) for row, name in enumerate(self.names)))

    def column(self, at: int) -> Measure[int]:
        """A column, as something to read off a row."""
        column = self.columns[at]
        return Measure(column.header, lambda row: self.rows[row][at], lambda row: cell_id(row, at), column.text)

    def filtered(self) -> Things[int]:
        """The rows that meet every condition."""
        rows = self.things()
        for condition in self.conditions:
            rows = self._meeting(rows, condition)
        return rows

    def _meeting(self, rows: Things[int], condition: Condition) -> Things[int]:
        column, value = self.column(condition.column), condition.value
        if (source := dict(self.lookups).get(condition.column)) is not None:
            rows = rows.say(f"{column.name} is {column.reading(self.things().named(self.names[source]).one)}.")
            value = column.of(source)
        if not self.columns[condition.column].words:
            return rows.beyond(column, direction(condition.test.removeprefix("is ")), value)
        spoken = f"{column.name} {condition.test} {column.text(value)}"
        return rows.where(spoken, lambda row: (column.of(row) == value) == (condition.test == "is"))

    def matching(self, conditions: Sequence[Condition]) -> list[int]:
        return [at for at, row in enumerate(self.rows) if all(condition.holds(row) for condition in conditions)]

    def with_commonest_word(self) -> list[list[int]]:
        """The rows that would match if the first condition asked for a word that is commonest in its column."""
        first, *rest = self.conditions
        cells = [row[first.column] for row in self.rows]
        return [self.matching([first._replace(value=word), *rest]) for word in multimode(cells)]

    def spoken(self, conditions: Sequence[Condition]) -> str:
        """Such as `Region is East and Orders is less than that of Harbor`."""
        sources, clauses = dict(self.lookups), []
        for at, test, value in conditions:
            limit = f"that of {self.names[sources[at]]}" if at in sources else self.columns[at].text(value)
            clauses.append(f"{self.columns[at].header} {test} {limit}")
        return listing(clauses)

    def listed(self, rows: Sequence[int]) -> str:
        return listing((self.names[row] for row in rows), "no row")


def blank_table(draws: Draws, level: int) -> tuple[tuple[str, ...], tuple[Column, ...], Cells]:
    """The names, the columns (words first), and random cells for a task to overwrite."""
    rng, size = draws.setup, SIZES.at(level, vars(draws.level))
    require(size.coded_columns <= size.word_columns)
    headers = rng.sample(tuple(_CATEGORIES), size.word_columns)
    columns = [Column(header, _CATEGORIES[header], 0, len(_CATEGORIES[header]) - 1) for header in headers]
    ranges = dict.fromkeys(_MEASURES, (0, size.number_span - 1)) if size.number_span else _LIFELIKE_RANGES
    for header in rng.sample(tuple(ranges), size.number_columns):
        low, high = ranges[header]
        columns.append(Column(header, (), size.least_number + low, size.least_number + high))
    rows = [[rng.integer(column.low, column.high) for column in columns] for _ in range(size.rows)]
    names = _PLACES if size.rows < len(_PLACES) else _TOWNS
    return tuple(rng.sample(names, size.rows)), tuple(columns), rows


def word_condition(rng: Stream, columns: Sequence[Column], at: int, *, negated: bool = False) -> Condition:
    """A test of a column of words."""
    return Condition(at, "is not" if negated else "is", rng.integer(0, columns[at].high))


def number_condition(rng: Stream, columns: Sequence[Column], at: int) -> Condition:
    """A test of a column of numbers against a limit in the middle half of its range."""
    quarter = (columns[at].high - columns[at].low) // 4
    limit = rng.integer(columns[at].low + quarter, columns[at].high - quarter)
    return Condition(at, "is greater than" if rng.chance() else "is less than", limit)


def plant(
    rng: Stream,
    columns: Sequence[Column],
    rows: Cells,
    conditions: Sequence[Condition],
    count: int,
    further_misses: float = _MISSES,
    ties: float = _TIES,
) -> None:
    """Make exactly `count` rows meet every condition, of which the first asks for a word.

    Each other row with that word misses one condition, and each of the rest with the chance `further_misses`.
    """
    (first, *rest), words = conditions, columns[conditions[0].column]
    size = max(count, rng.integer(2 * len(rows) // 5, len(rows) // 2)) if rest else count
    # Another word is about as common, so the table does not show which one is asked for.
    rival, *others = rng.shuffled(word for word in range(len(words.words)) if word != first.value)
    rivals = size + rng.pick((-1, 0, 1, 1))
    for turn, row in enumerate(rng.shuffled(rows)):
        other, missed = rng.pick(others), rng.pick(rest or conditions)
        row[first.column] = first.value if turn < size else rival if turn < size + rivals else other
        for condition in rest:
            fails, passes = condition.either(rng, columns[condition.column], ties)
            misses = rng.chance(further_misses if turn < size else _MISSES) or (condition == missed and turn < size)
            row[condition.column] = fails if misses and turn >= count else passes
