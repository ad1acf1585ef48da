"""What the report on one run says."""

from collections import Counter
from collections.abc import Callable

from trace_tasks_core.phrases import counted, listing

from .diagnosis import diagnosis_tables, findings
from .intervals import Estimate
from .sheets import Figures, Sheet, breakdown_tables, percent, some, span, thinking_warnings
from .summary import UNREAD

_TOKENS = {"prompt_tokens": "read", "completion_tokens": "written", "reasoning_tokens": "of those in thinking"}


def _dataset(settings: Figures) -> str:
    shown = ", blind (no picture was sent)" if settings.get("blind") else ""
    shown = ", text (a description was sent for each picture)" if settings.get("text") else shown
    return f"{settings.get('config')}, {settings.get('split')} split{shown}"


def run_sheet(report: Figures) -> Sheet:
    """The words and tables of a run's report. One that an earlier release wrote lacks the later parts."""
    rows, samples = report["rows"], report.get("samples", 1)
    subtitle = f"{_dataset(report['settings'])}: {rows['answered']:,} of {rows['planned']:,} rows answered"
    tables = breakdown_tables(report, _columns(report), lambda group: (group["accuracy"], group["chance"]))
    return Sheet(
        str(report["settings"].get("model")),
        subtitle + (f", {samples:,} samples each" if samples > 1 else ""),
        _headlines(report),
        _warnings(report),
        _editions(report["settings"]),
        [*tables, *diagnosis_tables(report)],
        findings(report),
    )


def _headlines(report: Figures) -> list[tuple[str, str, str]]:
    overall, samples = report["overall"], report.get("samples", 1)
    statuses = overall["statuses"]
    unread = ", ".join(f"{statuses[name]:,} {name.replace('_', ' ')}" for name in UNREAD if statuses[name])
    shares = [
        ("Accuracy", overall["accuracy"], f"@; chance {percent(overall['chance'])}"),
        *(
            (name, share(overall), f"@; {meaning}")
            for name, share, meaning in (_sample_figures(samples) if samples > 1 else ())
        ),
        ("Pair accuracy", overall["pair_accuracy"], f"@; chance {percent(overall['pair_chance'])}"),
        ("Grounding", overall["grounding"], "@"),
        ("Reward", overall["reward"], "@"),
        ("Parse failures", overall["parse_failures"], unread or "every reply gave one answer"),
        ("Strict format", overall["format_ok"], "replies in the form that was asked for"),
    ]
    headlines = [
        (name, percent(share), detail.replace("@", f"95% CI {span(share)}"))
        for name, share, detail in shares
        if share or name == "Accuracy"
    ]
    return headlines + _tokens(report)


def _sample_figures(samples: int) -> list[tuple[str, Callable[[Figures], Estimate | None], str]]:
    return [
        (f"pass@{samples}", lambda group: group["pass_at_k"][str(samples)], "rows with a right reply"),
        ("Majority", lambda group: group["majority"], "rows whose commonest answer is right"),
        ("Mixed", lambda group: group["mixed"], "rows with both a right reply and a miss"),
    ]


def _tokens(report: Figures) -> list[tuple[str, str, str]]:
    usage = report["usage"]
    if not (total := usage.get("prompt_tokens", 0) + usage.get("completion_tokens", 0)):
        return []
    parts = [f"{usage[name]:,.0f} {words}" for name, words in _TOKENS.items() if usage.get(name)]
    metered, replies = (report["overall"].get(name, 0) for name in ("replies_with_tokens", "replies"))
    only = f"; counted for {metered:,} of {replies:,} replies" if 0 < metered < replies else ""
    return [("Tokens", f"{total:,.0f}", ", ".join(parts) + only)]


def _tokens_a_reply(group: Figures) -> str:
    written = group.get("usage", {}).get("completion_tokens")
    return f"{written / group['replies_with_tokens']:,.0f}" if written else "-"


def _columns(report: Figures) -> dict[str, Callable[[Figures], str]]:
    def as_cell(share: Callable[[Figures], Estimate | None]) -> Callable[[Figures], str]:
        return lambda group: percent(share(group))

    samples, failures = report.get("samples", 1), report["overall"]["statuses"]["failed"]
    return {
        "Rows": lambda group: f"{group['answered']:,}",
        "Accuracy": lambda group: percent(group["accuracy"]),
        "95% CI": lambda group: span(group["accuracy"]),
        "Chance": lambda group: percent(group["chance"]),
        **{name: as_cell(share) for name, share, _ in _sample_figures(samples) if samples > 1},
        "Pairs": lambda group: percent(group["pair_accuracy"]),
        "Grounding": lambda group: percent(group["grounding"]),
        "Parse failures": lambda group: percent(group["parse_failures"]),
        "Failed": lambda group: f"{group['statuses']['failed']:,}" if failures else "-",
        "Tokens a reply": _tokens_a_reply,
    }


def _editions(settings: Figures) -> list[str]:
    tasks = Counter(settings.get("editions", {}).values())
    held = [f"{edition} ({counted(count, 'task')})" for edition, count in sorted(tasks.items())]
    return [f"Edition of the rows: {listing(held)}."] if held else []


def _unfit_ids(problems: Figures, samples: int) -> list[str]:
    advice = " If they are samples, give --samples." if samples == 1 else ""
    return [
        f"{name} ({len(ids):,}{effect}): {some(ids)}.{advice if kind == 'duplicate' else ''}"
        for kind, name, effect in (
            ("missing", "Missing ids", ""),
            ("duplicate", "Duplicate ids", "; the last reply counts"),
            ("unknown", "Unknown ids", "; not scored"),
            ("too_many", "Ids with too many replies", f"; the first {samples:,} count"),
            ("too_few", "Ids with too few replies", ""),
        )
        if (ids := problems.get(kind))
    ]


def _warnings(report: Figures) -> list[str]:
    rows, statuses, warnings = report.get("replies", report["rows"]), report["overall"]["statuses"], []
    unit = "samples" if report.get("samples", 1) > 1 else "rows"
    if rows["answered"] < rows["planned"]:
        warnings.append(
            f"Incomplete: {rows['failed']:,} failed and {rows['missing']:,} missing {unit} are left out of every "
            f"figure. With them counted as wrong, accuracy is {percent(statuses['correct'] / rows['planned'])}."
        )
    samples, overall = report.get("samples", 1), report["overall"]
    if samples > 1 and (whole := (overall["pass_at_k"][str(samples)] or {"n": 0})["n"]) < overall["answered"]:
        warnings.append(
            f"pass@{samples} covers only the {whole:,} of {overall['answered']:,} answered rows that have all "
            f"{samples} replies, so it may lie below the other figures of a group."
        )
    warnings += [f"Failed ({count:,}): {error}" for error, count in report["errors"].items()]
    warnings += _unfit_ids(report.get("predictions", {}), report.get("samples", 1))
    if report["damaged_lines"]:
        warnings.append(f"Damaged lines in the stored replies, skipped: {report['damaged_lines']:,}.")
    if statuses["cut_off"]:
        warnings.append(f"Replies cut off before an answer: {statuses['cut_off']:,}. Allow the model more tokens.")
    if report.get("samples_identical"):
        warnings.append(
            "Each row got the very same reply every time, so pass@k and the majority add nothing to accuracy. Check "
            "that the model samples: some servers need more than a temperature to turn that on."
        )
    if report.get("empty_replies"):
        warnings.append(f"Empty replies, counted as wrong: {report['empty_replies']:,}.")
    return warnings + thinking_warnings(report, rows["answered"], statuses["correct"])
