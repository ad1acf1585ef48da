"""The features of a matrix's figures, and the rules that a feature may follow along the rows."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from trace_tasks_core import Stream, counted
from trace_tasks_core.keys import released_key

Value = int | str
Row = tuple[Value, ...]

VALUES: dict[str, Row] = {
    "shape": ("circle", "square", "triangle", "diamond", "star", "cross"),
    "number": (1, 2, 3, 4, 5, 6),
    "shading": ("hollow", "half-filled", "solid"),
    "border": ("single", "double", "dashed"),
}
RULES = {
    "same": "stays the same along each row",
    "mix": "takes the same three values once in each row and column",
    "rise": "rises by one along each row",
    "fall": "falls by one along each row",
    "sum": "in the third cell is the sum of the first two",
    "difference": "in the third cell is the first minus the second",
}


@released_key("progressive_matrix.figure")
class Figure(NamedTuple):
    """What one cell holds."""

    shape: str
    number: int
    shading: str
    border: str

    def __str__(self) -> str:
        shapes = counted(
            self.number, f"{self.shading} {self.shape}", f"{self.shading} crosses" * (self.shape == "cross")
        )
        return f"{shapes} in a {self.border} border"


class Wheel(NamedTuple):
    """What one cell holds at the higher levels: a toothed rim, a flower at the hub, and dots between the two."""

    teeth: int
    dots: int
    petals: int

    def __str__(self) -> str:
        return f"a wheel with {self.teeth} teeth, {self.dots} dots and {self.petals} petals"


Cell = Figure | Wheel

MOST_SHAPES = len(VALUES["number"])
COUNTS = ("number", *Wheel._fields)
"""The features whose values are numbers."""

_WHEEL_COUNTS: Row = tuple(range(2, 25))
_WINDOW_SHIFTS = 4


def has_wheels(greatest_count: int) -> bool:
    return greatest_count > MOST_SHAPES


def features_for(greatest_count: int) -> tuple[str, ...]:
    return Wheel._fields if has_wheels(greatest_count) else Figure._fields


def close_values(rng: Stream, feature: str, greatest_count: int) -> Row:
    """The values that a feature takes in one matrix. A wheel's lie close together, so estimates do not help."""
    if feature in VALUES:
        return VALUES[feature]
    top = greatest_count - rng.below(_WINDOW_SHIFTS)
    return tuple(range(top - MOST_SHAPES + 1, top + 1))


def spoken(feature: str) -> str:
    return f"number of {feature}" if feature in Wheel._fields else feature


def figures(features: Mapping[str, Sequence[Value]]) -> tuple[Figure, ...]:
    """Figures from the values that each feature takes in them."""
    return tuple(map(Figure._make, zip(*(features[name] for name in VALUES), strict=True)))


def figures_or_wheels(features: Mapping[str, Sequence[Value]]) -> tuple[tuple[Figure, ...], tuple[Wheel, ...]]:
    """The figures and the wheels that have these values. One of the two is empty."""
    if "shape" in features:
        return figures(features), ()
    return (), tuple(map(Wheel._make, zip(*(features[name] for name in Wheel._fields), strict=True)))


def values_of(cells: Sequence[Cell], feature: str) -> list[Value]:
    return [getattr(figure, feature) for figure in cells]


def shared(figure: Cell, others: Sequence[Cell]) -> int:
    """How many feature values the figure has in common with the others, all told."""
    return sum(mine == theirs for other in others for mine, theirs in zip(figure, other, strict=True))


def changed(values: Sequence[Value], place: int, value: Value) -> Row:
    return *values[:place], value, *values[place + 1 :]


def obeys(rule: str, row: Sequence[Value]) -> bool:
    """Whether the rule allows a row, taken by itself."""
    a, b, c = row
    if rule == "same":
        return a == b == c
    if rule == "mix":
        return a != b != c != a
    if isinstance(a, str) or isinstance(b, str):
        return False
    if rule in ("sum", "difference"):
        return c == (a + b if rule == "sum" else a - b)
    step = 1 if rule == "rise" else -1
    return b == a + step and c == b + step


@cache
def allowed_rows(rule: str, values: Row) -> list[Row]:
    return [row for row in product(values, repeat=3) if obeys(rule, row)]


def rule_of(values: Sequence[Value], feature: str, rules: Sequence[str] = tuple(RULES)) -> str | None:
    """The first of the rules that a feature's nine values obey."""
    for rule in rules:
        if rule == "mix":
            if len(set(values)) == 3 and all(obeys(rule, line) for line in (*_rows(values), *_columns(values))):
                return rule
        elif all(obeys(rule, row) for row in _rows(values)):
            return rule
    return None


def _rows(values: Sequence[Value]) -> list[Sequence[Value]]:
    return [values[:3], values[3:6], values[6:]]


def _columns(values: Sequence[Value]) -> list[Sequence[Value]]:
    return [values[::3], values[1::3], values[2::3]]


def row_by_row(values: Sequence[Value]) -> str:
    """`1, 2, 3; 2, 3, 4; 4, 5, 6`."""
    return "; ".join(", ".join(map(str, row)) for row in _rows(values))


def repairs(
    values: Sequence[Value], feature: str, cell: int, rules: Sequence[str] = tuple(RULES)
) -> list[tuple[Value, str]]:
    """Each value for one cell with which the feature obeys a rule, and that rule."""
    others = [row for line, row in enumerate(_rows(values)) if line != cell // 3]
    rules = [rule for rule in rules if all(obeys(rule, row) for row in others)]
    tried = VALUES.get(feature, _WHEEL_COUNTS) if rules else ()
    return [(value, rule) for value in tried if (rule := rule_of(changed(values, cell, value), feature, rules))]


def possible(rule: str, feature: str, column: int) -> list[Value]:
    """The values that a rule can put in a column."""
    return list(dict.fromkeys(row[column] for row in allowed_rows(rule, VALUES[feature])))


def following(rng: Stream, rule: str, feature: str, cell: int, value: Value, rival: Value) -> list[Value]:
    """Nine values that obey a rule, with `value` in the cell, and often `rival` in another row."""
    values = VALUES[feature]
    rows = [row for row in allowed_rows(rule, values) if row[cell % 3] == value and (rule != "mix" or rival in row)]
    return completed(rng, rule, values, rng.pick(rows), cell, rival)


def completed(rng: Stream, rule: str, values: Row, row: Row, cell: int, rival: Value) -> list[Value]:
    """Nine values that obey a rule, of which the cell's row is given."""
    line, column = divmod(cell, 3)
    if rule == "mix":
        others = [row[1:] + row[:1], row[2:] + row[:2]]
    else:
        # Either may be in another row or not, so that the value is not simply the rarer of the two.
        others = []
        for wanted, unwanted, shown in ((row[column], rival, rng.chance(0.6)), (rival, row[column], rng.chance())):
            fresh = [other for other in allowed_rows(rule, values) if rule == "same" or other not in (row, *others)]
            fresh = [other for other in fresh if (wanted in other) == shown] or fresh
            others.append(rng.pick([other for other in fresh if unwanted not in other] or fresh))
    rows = rng.shuffled(others)
    rows.insert(line, row)
    return [value for row in rows for value in row]
