"""The parts of what a report says. The terminal and the page show the same ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .intervals import Estimate
from .summary import BREAKDOWNS

Figures = Mapping[str, Any]

_TITLES = {"axis": "visual axis"}
_IDS_NAMED = 5
_TASKS_NAMED = 6


@dataclass(frozen=True)
class Line:
    """One group's cells. The page draws `estimate` as a bar, with `reference` marked on it.

    `filters` picks the line's examples: a value for a breakdown (a task's without `task_`), or for `outcome`,
    `grounding` or `shortcut`. `shades` colours the first cells, each by a share from 0 to 1.
    """

    name: str
    cells: list[str]
    estimate: Estimate | None = None
    reference: float | None = None
    filters: Mapping[str, str] = field(default_factory=dict)
    shades: Sequence[float | None] = ()


@dataclass(frozen=True)
class Table:
    """One breakdown, or another table. `note` says how to read it.

    `filters` has one entry for each of the first columns, which a cell there adds to the filters of its line.
    """

    key: str
    title: str
    columns: list[str]
    lines: list[Line]
    note: str = ""
    filters: Sequence[Mapping[str, str]] = ()


@dataclass(frozen=True)
class Sheet:
    """A whole report. `headlines` are (name, value, detail), and `findings` are its conclusions as sentences.

    `chart` is markup that only the page shows.
    """

    title: str
    subtitle: str
    headlines: list[tuple[str, str, str]]
    warnings: list[str]
    notes: list[str]
    tables: list[Table]
    findings: list[str] = field(default_factory=list)
    chart: str = ""


def some(ids: Sequence[str]) -> str:
    """The first few ids, and a count of the rest."""
    rest = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return ", ".join(repr(name[:200]) for name in ids[:_IDS_NAMED]) + rest


def revisions(tasks: Mapping[str, Sequence[Any]], first: str, second: str) -> str:
    """The first few tasks with their editions or versions in two places, and a count of the rest."""
    named = [f"{task} is {a} {first} and {b} {second}" for task, (a, b) in [*tasks.items()][:_TASKS_NAMED]]
    rest = [f"and {len(tasks) - _TASKS_NAMED:,} more"] if len(tasks) > _TASKS_NAMED else []
    return "; ".join([*named, *rest])


def percent(value: Estimate | float | None, sign: str = "") -> str:
    """A share as a percentage, or with the sign `+` as points of difference."""
    mean = value["mean"] if isinstance(value, dict) else value
    return "-" if mean is None else f"{100 * mean:{sign}.1f}{'' if sign else '%'}"


def span(estimate: Estimate | None, sign: str = "") -> str:
    """An estimate's interval, in the same units."""
    return f"{100 * estimate['low']:{sign}.1f} to {100 * estimate['high']:{sign}.1f}" if estimate else "-"


def breakdown_tables(
    report: Figures,
    columns: Mapping[str, Callable[[Figures], str]],
    bar: Callable[[Figures], tuple[Estimate | None, float | None]],
    note: str = "",
) -> list[Table]:
    """A table for each breakdown, without the columns that are empty for all rows together."""
    kept = {name: cell for name, cell in columns.items() if cell(report["overall"]) != "-"}

    def line(key: str, name: str, group: Figures) -> Line:
        return Line(name, [cell(group) for cell in kept.values()], *bar(group), filters={key: name})

    return [
        Table(
            key,
            f"By {_TITLES.get(key, key)}",
            list(kept),
            [line(key, name.removeprefix("task_"), group) for name, group in report["by"][key].items()],
            note,
        )
        for key in BREAKDOWNS
        if report["by"].get(key)
    ]


def thinking_warnings(figures: Figures, answered: int, correct: int) -> list[str]:
    """The warning for answers that were read from thinking, among `answered` rows of which `correct` are right."""
    thinking = figures.get("reasoning", {})
    if not thinking.get("answer_only_there"):
        return []
    return [
        f"Answers found only in the model's reasoning: {thinking['answer_only_there']:,}, of which "
        f"{thinking['right']:,} right. They are scored; with them counted as wrong, accuracy is "
        f"{percent((correct - thinking['right']) / answered)}. Rows: {some(thinking['ids'])}."
    ]
