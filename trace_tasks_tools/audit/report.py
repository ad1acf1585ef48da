"""An audit as a table, a summary and JSON."""

from collections.abc import Sequence
from dataclasses import asdict
from statistics import median
from typing import Any, NamedTuple

from .findings import TaskAudit
from .run import Effort

FORMAT_VERSION = 1


class _Column(NamedTuple):
    measure: str
    heading: str
    form: str
    meaning: str
    low_is_worst: bool = False


_COLUMNS = (
    _Column("chance", "chance", ".1%", ""),
    _Column("blind_excess", "blind", "+.1%", "Best blind solver, above chance"),
    _Column("partial", "partial", ".1%", "Best partial solver"),
    _Column("grounding", "ground", ".2f", "Blind grounding score"),
    _Column("unmarked", "", ".1%", "Rows with nothing to mark"),
    _Column("neighbour", "rival", ".2f", "Credit for a point on a neighbour"),
    _Column("honest", "honest", ".2f", "Credit for an honest point", True),
    _Column("slip", "slip", ".1f", "Items that one slip costs a sequence"),
    _Column("distinct", "distinct", ",.0f", "Distinct questions", True),
    _Column("duplicate_rate", "dup", ".0%", "Duplicate rate"),
    _Column("overlap", "", ".0f", "Questions in two splits"),
    _Column("twins_inside", "twin in", ".0%", "Twins inside the split", True),
    _Column("twin_pixels", "twin px", ".1%", "Pixels that a twin changes"),
    _Column("text_contrast", "text", ".1f", "Text contrast", True),
    _Column("mark_contrast", "mark", ".1f", "Mark contrast", True),
    _Column("text_size", "px", ".0f", "Text size, px", True),
    _Column("row_ms", "ms", ".1f", "CPU ms a row"),
    _Column("row_kb", "KB", ".0f", "KB a picture"),
    _Column("attempts", "tries", ".1f", "Attempts a question"),
    _Column("generation_failures", "", ".0f", "Failures to generate"),
)
_SHOWN = [column for column in _COLUMNS if column.heading]


def _line(verdict: str, cells: Sequence[str], name: str) -> str:
    padded = [cell.rjust(max(5, len(column.heading)) + 1) for cell, column in zip(cells, _SHOWN, strict=True)]
    return f"{verdict:4} {' '.join(padded)}  {name}"


def table_heading() -> str:
    """The table's first line."""
    return _line("", [column.heading for column in _SHOWN], "task")


def table_line(result: TaskAudit) -> str:
    """One task's line. The name is last, so that lines can be printed as tasks finish."""
    known = result.measures
    cells = [format(known[column.measure], column.form) if column.measure in known else "-" for column in _SHOWN]
    return _line("ok" if result.passed else "FAIL", cells, result.task_id.removeprefix("task_"))


def slice_lines(result: TaskAudit) -> list[str]:
    """Every solver's accuracy on every slice, as a table."""
    cells = {(score.slice, f"{score.check}: {score.solver}"): score for score in result.scores}
    solvers = list(dict.fromkeys(solver for _, solver in cells))
    slices = {name: score.chance for (name, _), score in cells.items()}
    width = max(map(len, slices), default=0)
    lines = [result.task_id, "  ".join([" " * width, "chance", *solvers])]
    for name, chance in slices.items():
        figures = [(f"{cells[name, s].accuracy:.1%}" if (name, s) in cells else "-").rjust(len(s)) for s in solvers]
        lines.append("  ".join([name.ljust(width), f"{chance:6.1%}", *figures]))
    return lines


def summary_lines(results: Sequence[TaskAudit]) -> list[str]:
    """The median and the worst figure of each check, as a Markdown table."""
    lines = ["| Check | Median | Worst | Worst task |", "|---|---|---|---|"]
    for measure, _, form, meaning, low_is_worst in _COLUMNS:
        ranked = sorted(
            ((r.measures[measure], r.task_id) for r in results if measure in r.measures), reverse=low_is_worst
        )
        if meaning and ranked:
            worst, task_id = ranked[-1]
            culprit = f"`{task_id}`" if worst != ranked[0][0] else ""
            lines.append(f"| {meaning} | {median(value for value, _ in ranked):{form}} | {worst:{form}} | {culprit} |")
    return lines


def worst_lines(results: Sequence[TaskAudit]) -> list[str]:
    """The worst figure of each check, as a Markdown table that most new tasks leave as it is."""
    lines = ["| Check | Worst | Worst task |", "|---|---|---|"]
    for measure, _, form, meaning, low_is_worst in _COLUMNS:
        figures = {result.task_id: result.measures[measure] for result in results if measure in result.measures}
        if meaning and figures:
            worst = format(min(figures.values()) if low_is_worst else max(figures.values()), form)
            culprits = [task_id for task_id, figure in figures.items() if format(figure, form) == worst]
            lines.append(f"| {meaning} | {worst} | {f'`{culprits[0]}`' if len(culprits) == 1 else 'several'} |")
    return lines


def as_json(results: Sequence[TaskAudit], effort: Effort, seed: int) -> dict[str, Any]:
    """Everything that was measured."""
    return {
        "version": FORMAT_VERSION,
        "passed": all(result.passed for result in results),
        "seed": seed,
        "effort": asdict(effort),
        "tasks": [{"passed": result.passed, **asdict(result)} for result in results],
    }
