"""A report or a comparison as text for the terminal."""

from collections.abc import Callable, Iterable, Sequence
from textwrap import wrap

from trace_tasks_core.errors import unknown

from .comparison_sheet import comparison_sheet
from .first_comparisons import brought_up_to_date
from .run_sheet import run_sheet
from .sheets import Figures, Line, Sheet, Table, revisions, some
from .summary import BREAKDOWNS

__all__ = ["Figures", "Line", "Sheet", "Table", "printable", "revisions", "sheet", "some", "terminal"]

_NOTE_WIDTH = 100
_NEEDS = {name: {name} for name in BREAKDOWNS} | {"grid": {"task", "level"}}
"""The breakdowns that must be asked for to get a table. Other tables are always printed."""


def sheet(report: Figures) -> Sheet:
    """The words and tables of a run's report or of a comparison."""
    return comparison_sheet(brought_up_to_date(report)) if "runs" in report else run_sheet(report)


def terminal(report: Figures, by: Iterable[str] = BREAKDOWNS) -> str:
    """The report as plain text, with the named breakdowns."""
    shown, wanted = sheet(report), list(by)
    for name in wanted:
        if name not in BREAKDOWNS:
            raise unknown("breakdown", name, BREAKDOWNS)
    lines = [shown.title, shown.subtitle]
    for table in shown.tables:
        if _NEEDS.get(table.key, set()) <= set(wanted):
            grid = [[table.title, *table.columns], *([line.name, *line.cells] for line in table.lines)]
            lines += ["", *_aligned(grid, str.rjust), *wrap(table.note, _NOTE_WIDTH)]
    # The headlines come last, where they stay on the screen after long tables.
    lines += ["", *_aligned([[name, value.rjust(6), detail] for name, value, detail in shown.headlines], str.ljust)]
    if shown.findings or shown.notes or shown.warnings:
        lines += ["", *shown.findings, *shown.notes, *shown.warnings]
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a server or a file cannot steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _aligned(grid: Sequence[Sequence[str]], justify: Callable[[str, int], str]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(justify, row[1:], widths[1:])]).rstrip() for row in grid]
