"""What a report says, as headings, notes and tables. The terminal and the page show the same ones."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trace_tasks_core.errors import unknown
from trace_tasks_core.phrases import counted, listing

from .comparison import changed_tasks
from .intervals import Estimate
from .summary import BREAKDOWNS, UNREAD

Figures = Mapping[str, Any]

_TITLES = {"axis": "visual axis"}
_IDS_NAMED = 5
_TASKS_NAMED = 6


@dataclass(frozen=True)
class Line:
    """One group's cells. The page draws `estimate` as a bar, with `reference` marked on it."""

    name: str
    cells: list[str]
    estimate: Estimate | None
    reference: float | None


@dataclass(frozen=True)
class Table:
    """One breakdown."""

    key: str
    title: str
    columns: list[str]
    lines: list[Line]


@dataclass(frozen=True)
class Sheet:
    """A whole report. `headlines` are (name, value, detail)."""

    title: str
    subtitle: str
    headlines: list[tuple[str, str, str]]
    warnings: list[str]
    notes: list[str]
    tables: list[Table]


def sheet(report: Figures) -> Sheet:
    """The words and tables of a run's report or of a comparison."""
    return _comparison(report) if "runs" in report else _run(report)


def terminal(report: Figures, by: Iterable[str] = BREAKDOWNS) -> str:
    """The report as plain text, with the named breakdowns."""
    shown, wanted = sheet(report), list(by)
    for name in wanted:
        if name not in BREAKDOWNS:
            raise unknown("breakdown", name, BREAKDOWNS)
    lines = [shown.title, shown.subtitle]
    for table in shown.tables:
        if table.key in wanted:
            grid = [[table.title, *table.columns], *([line.name, *line.cells] for line in table.lines)]
            lines += ["", *_aligned(grid, str.rjust)]
    # The headlines come last, where they stay on the screen after long tables.
    lines += ["", *_aligned([[name, value.rjust(6), detail] for name, value, detail in shown.headlines], str.ljust)]
    if shown.notes or shown.warnings:
        lines += ["", *shown.notes, *shown.warnings]
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """The text with control characters spelled out, so that a server or a file cannot steer the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def some(ids: Sequence[str]) -> str:
    """The first few ids, and a count of the rest."""
    rest = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return ", ".join(repr(name[:200]) for name in ids[:_IDS_NAMED]) + rest


def revisions(tasks: Mapping[str, Sequence[Any]], first: str, second: str) -> str:
    """The first few tasks with their editions or versions in two places, and a count of the rest."""
    named = [f"{task} is {a} {first} and {b} {second}" for task, (a, b) in [*tasks.items()][:_TASKS_NAMED]]
    rest = [f"and {len(tasks) - _TASKS_NAMED:,} more"] if len(tasks) > _TASKS_NAMED else []
    return "; ".join([*named, *rest])


def _aligned(grid: Sequence[Sequence[str]], justify: Callable[[str, int], str]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(justify, row[1:], widths[1:])]).rstrip() for row in grid]


def _percent(value: Estimate | float | None, sign: str = "") -> str:
    mean = value["mean"] if isinstance(value, dict) else value
    return "-" if mean is None else f"{100 * mean:{sign}.1f}{'' if sign else '%'}"


def _span(estimate: Estimate | None, sign: str = "") -> str:
    return f"{100 * estimate['low']:{sign}.1f} to {100 * estimate['high']:{sign}.1f}" if estimate else "-"


def _tables(
    report: Figures,
    columns: Mapping[str, Callable[[Figures], str]],
    bar: Callable[[Figures], tuple[Estimate | None, float | None]],
) -> list[Table]:
    kept = {name: cell for name, cell in columns.items() if cell(report["overall"]) != "-"}
    return [
        Table(
            key,
            f"By {_TITLES.get(key, key)}",
            list(kept),
            [
                Line(name.removeprefix("task_"), [cell(group) for cell in kept.values()], *bar(group))
                for name, group in report["by"][key].items()
            ],
        )
        for key in BREAKDOWNS
        if report["by"][key]
    ]


def _dataset(settings: Figures) -> str:
    blind = ", blind (no picture was sent)" if settings.get("blind") else ""
    return f"{settings.get('config')}, {settings.get('split')} split{blind}"


def _run(report: Figures) -> Sheet:
    overall, rows = report["overall"], report["rows"]
    statuses = overall["statuses"]
    unread = ", ".join(f"{statuses[name]:,} {name.replace('_', ' ')}" for name in UNREAD if statuses[name])
    headlines = [
        (name, _percent(overall[key]), detail.replace("@", f"95% CI {_span(overall[key])}"))
        for key, name, detail in (
            ("accuracy", "Accuracy", f"@; chance {_percent(overall['chance'])}"),
            ("pair_accuracy", "Pair accuracy", f"@; chance {_percent(overall['pair_chance'])}"),
            ("grounding", "Grounding", "@"),
            ("reward", "Reward", "@"),
            ("parse_failures", "Parse failures", unread or "every reply gave one answer"),
            ("format_ok", "Strict format", "replies in the form that was asked for"),
        )
        if overall[key] or key == "accuracy"
    ]
    columns: dict[str, Callable[[Figures], str]] = {
        "Rows": lambda group: f"{group['answered']:,}",
        "Accuracy": lambda group: _percent(group["accuracy"]),
        "95% CI": lambda group: _span(group["accuracy"]),
        "Chance": lambda group: _percent(group["chance"]),
        "Pairs": lambda group: _percent(group["pair_accuracy"]),
        "Grounding": lambda group: _percent(group["grounding"]),
        "Parse failures": lambda group: _percent(group["parse_failures"]),
        "Failed": lambda group: f"{group['statuses']['failed']:,}" if rows["failed"] else "-",
    }
    subtitle = f"{_dataset(report['settings'])}: {rows['answered']:,} of {rows['planned']:,} rows answered"
    tables = _tables(report, columns, lambda group: (group["accuracy"], group["chance"]))
    return Sheet(
        str(report["settings"].get("model")),
        subtitle,
        headlines,
        _warnings(report),
        _editions(report["settings"]),
        tables,
    )


def _editions(settings: Figures) -> list[str]:
    tasks = Counter(settings.get("editions", {}).values())
    held = [f"{edition} ({counted(count, 'task')})" for edition, count in sorted(tasks.items())]
    return [f"Edition of the rows: {listing(held)}."] if held else []


def _thinking(figures: Figures, answered: int, correct: int) -> list[str]:
    """The warning for answers that were read from thinking, among `answered` rows of which `correct` are right."""
    thinking = figures.get("reasoning", {})
    if not thinking.get("answer_only_there"):
        return []
    return [
        f"Answers found only in the model's reasoning: {thinking['answer_only_there']:,}, of which "
        f"{thinking['right']:,} right. They are scored; with them counted as wrong, accuracy is "
        f"{_percent((correct - thinking['right']) / answered)}. Rows: {some(thinking['ids'])}."
    ]


def _warnings(report: Figures) -> list[str]:
    rows, statuses, warnings = report["rows"], report["overall"]["statuses"], []
    if rows["answered"] < rows["planned"]:
        warnings.append(
            f"Incomplete: {rows['failed']:,} failed and {rows['missing']:,} missing rows are left out of every figure. "
            f"With them counted as wrong, accuracy is {_percent(statuses['correct'] / rows['planned'])}."
        )
    warnings += [f"Failed ({count:,}): {error}" for error, count in report["errors"].items()]
    for kind, effect in (("missing", ""), ("duplicate", "; the last reply counts"), ("unknown", "; not scored")):
        if ids := report.get("predictions", {}).get(kind):
            warnings.append(f"{kind.title()} ids ({len(ids):,}{effect}): {some(ids)}.")
    if report["damaged_lines"]:
        warnings.append(f"Damaged lines in the stored replies, skipped: {report['damaged_lines']:,}.")
    if statuses["cut_off"]:
        warnings.append(f"Replies cut off before an answer: {statuses['cut_off']:,}. Allow the model more tokens.")
    if report.get("empty_replies"):
        warnings.append(f"Empty replies, counted as wrong: {report['empty_replies']:,}.")
    return warnings + _thinking(report, rows["answered"], statuses["correct"])


def _comparison(report: Figures) -> Sheet:
    overall, runs = report["overall"], report["runs"]
    headlines = [
        (
            f"{name}, B - A",
            _percent(figures["difference"], "+"),
            f"points; 95% CI {_span(figures['difference'], '+')}; A {_percent(figures['a'])}, "
            f"B {_percent(figures['b'])}",
        )
        for key, name in (("accuracy", "Accuracy"), ("pair_accuracy", "Pair accuracy"), ("grounding", "Grounding"))
        if (figures := overall[key])
    ]
    flips = f"only A right on {overall['only_a_right']:,} rows, only B on {overall['only_b_right']:,}"
    headlines.append(("p, exact", f"{overall['p_value']:.2g}", flips))
    columns: dict[str, Callable[[Figures], str]] = {
        "Rows": lambda group: f"{group['shared']:,}",
        "A": lambda group: _percent(group["accuracy"]["a"]),
        "B": lambda group: _percent(group["accuracy"]["b"]),
        "B - A": lambda group: _percent(group["accuracy"]["difference"], "+"),
        "95% CI": lambda group: _span(group["accuracy"]["difference"], "+"),
        "p": lambda group: f"{group['p_value']:.2g}",
        "Pairs B - A": lambda group: _percent((group["pair_accuracy"] or {}).get("difference"), "+"),
        "Grounding B - A": lambda group: _percent((group["grounding"] or {}).get("difference"), "+"),
    }
    warnings = [
        f"Rows that only {key.upper()} answered, left out: {run['left_out']:,}."
        for key, run in runs.items()
        if run["left_out"]
    ]
    for key, run in runs.items():
        correct = round(overall["accuracy"][key]["mean"] * overall["shared"])
        warnings += [f"{key.upper()}: {text}" for text in _thinking(run, overall["shared"], correct)]
    for setting, what, effect in (
        ("task_versions", "task versions", "Those tasks' rows are not paired."),
        ("editions", "editions of the rows", "Their questions are paired, though the wording may differ."),
    ):
        if tasks := changed_tasks(report["changed_settings"], setting):
            warnings.append(f"The runs hold different {what}: {revisions(tasks, 'in A', 'in B')}. {effect}")
    changes = [
        f"{name} ({json.dumps(a)}, {json.dumps(b)})"[:160]
        for name, (a, b) in report["changed_settings"].items()
        if not name.startswith(("task_versions.", "editions."))
    ]
    notes = [f"Settings that differ: {', '.join(changes[:8])}{' and more' * (len(changes) > 8)}."] if changes else []
    title = " and ".join(f"{key.upper()}: {run['name']}" for key, run in runs.items())
    tables = _tables(report, columns, lambda group: (group["accuracy"]["difference"], 0.0))
    return Sheet(
        title, f"Paired on the {overall['shared']:,} rows that both answered", headlines, warnings, notes, tables
    )
