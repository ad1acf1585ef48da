"""The features of a matrix's figures, and the rules that a feature may follow along the rows."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import permutations, product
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


def figures(features: Mapping[str, Sequence[Value]]) -> tuple[Figure, ...]:
    """Figures from the values that each feature takes in them."""
    return tuple(map(Figure._make, zip(*(features[name] for name in VALUES), strict=True)))


def values_of(cells: Sequence[Figure], feature: str) -> list[Value]:
    return [getattr(figure, feature) for figure in cells]


def shared(figure: Figure, others: Sequence[Figure]) -> int:
    """How many feature values the figure has in common with the others, all told."""
    return sum(mine == theirs for other in others for mine, theirs in zip(figure, other, strict=True))


@cache
def _rows(rule: str, feature: str) -> list[Row]:
    """Every row that the rule allows."""
    values = VALUES[feature]
    if rule == "same":
        return [(value,) * 3 for value in values]
    if rule == "mix":
        return list(permutations(values, 3))
    numbers = [value for value in values if isinstance(value, int)]
    return [
        (a, b, c)
        for a, b, c in product(numbers, repeat=3)
        if {"rise": b - a == c - b == 1, "fall": a - b == b - c == 1, "sum": c == a + b, "difference": c == a - b}[rule]
    ]


def rule_of(values: Sequence[Value], feature: str, rules: Sequence[str] = tuple(RULES)) -> str | None:
    """The first of the rules that a feature's nine values obey."""
    rows = tuple(values[:3]), tuple(values[3:6]), tuple(values[6:])
    latin = len(set(values)) == 3 and all(len(set(line)) == 3 for line in (*rows, *zip(*rows, strict=True)))
    return next((r for r in rules if (latin if r == "mix" else all(row in _rows(r, feature) for row in rows))), None)


def repairs(
    values: Sequence[Value], feature: str, cell: int, rules: Sequence[str] = tuple(RULES)
) -> list[tuple[Value, str]]:
    """Each value for one cell with which the feature obeys a rule, and that rule."""
    before, after = values[:cell], values[cell + 1 :]
    return [(value, rule) for value in VALUES[feature] if (rule := rule_of([*before, value, *after], feature, rules))]


def possible(rule: str, feature: str, column: int) -> list[Value]:
    """The values that a rule can put in a column."""
    return list(dict.fromkeys(row[column] for row in _rows(rule, feature)))


def following(rng: Stream, rule: str, feature: str, cell: int, value: Value, rival: Value) -> list[Value]:
    """Nine values that obey a rule, with `value` in the cell, and often `rival` in another row."""
    line, column = divmod(cell, 3)
    allowed = _rows(rule, feature)
    row = rng.pick([row for row in allowed if row[column] == value and (rule != "mix" or rival in row)])
    if rule == "mix":
        others = [row[1:] + row[:1], row[2:] + row[:2]]
    else:
        # Either may be in another row or not, so that the value is not simply the rarer of the two.
        others = []
        for wanted, unwanted, shown in ((value, rival, rng.chance(0.6)), (rival, value, rng.chance())):
            fresh = [other for other in allowed if rule == "same" or other not in (row, *others)]
            fresh = [other for other in fresh if (wanted in other) == shown] or fresh
            others.append(rng.pick([other for other in fresh if unwanted not in other] or fresh))
    rows = rng.shuffled(others)
    rows.insert(line, row)
    return [value for row in rows for value in row]
