"""What the report on one run says."""

from collections import Counter
from collections.abc import Callable

from trace_tasks_core.phrases import counted, listing

from .sheets import Figures, Sheet, breakdown_tables, percent, some, span, thinking_warnings
from .summary import UNREAD


def _dataset(settings: Figures) -> str:
    blind = ", blind (no picture was sent)" if settings.get("blind") else ""
    return f"{settings.get('config')}, {settings.get('split')} split{blind}"


def run_sheet(report: Figures) -> Sheet:
    overall, rows = report["overall"], report["rows"]
    statuses = overall["statuses"]
    unread = ", ".join(f"{statuses[name]:,} {name.replace('_', ' ')}" for name in UNREAD if statuses[name])
    headlines = [
        (name, percent(overall[key]), detail.replace("@", f"95% CI {span(overall[key])}"))
        for key, name, detail in (
            ("accuracy", "Accuracy", f"@; chance {percent(overall['chance'])}"),
            ("pair_accuracy", "Pair accuracy", f"@; chance {percent(overall['pair_chance'])}"),
            ("grounding", "Grounding", "@"),
            ("reward", "Reward", "@"),
            ("parse_failures", "Parse failures", unread or "every reply gave one answer"),
            ("format_ok", "Strict format", "replies in the form that was asked for"),
        )
        if overall[key] or key == "accuracy"
    ]
    columns: dict[str, Callable[[Figures], str]] = {
        "Rows": lambda group: f"{group['answered']:,}",
        "Accuracy": lambda group: percent(group["accuracy"]),
        "95% CI": lambda group: span(group["accuracy"]),
        "Chance": lambda group: percent(group["chance"]),
        "Pairs": lambda group: percent(group["pair_accuracy"]),
        "Grounding": lambda group: percent(group["grounding"]),
        "Parse failures": lambda group: percent(group["parse_failures"]),
        "Failed": lambda group: f"{group['statuses']['failed']:,}" if rows["failed"] else "-",
    }
    subtitle = f"{_dataset(report['settings'])}: {rows['answered']:,} of {rows['planned']:,} rows answered"
    tables = breakdown_tables(report, columns, lambda group: (group["accuracy"], group["chance"]))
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


def _warnings(report: Figures) -> list[str]:
    rows, statuses, warnings = report["rows"], report["overall"]["statuses"], []
    if rows["answered"] < rows["planned"]:
        warnings.append(
            f"Incomplete: {rows['failed']:,} failed and {rows['missing']:,} missing rows are left out of every figure. "
            f"With them counted as wrong, accuracy is {percent(statuses['correct'] / rows['planned'])}."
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
    return warnings + thinking_warnings(report, rows["answered"], statuses["correct"])
