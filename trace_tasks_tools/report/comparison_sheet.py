"""What a comparison of runs says."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from trace_tasks_core.phrases import counted, listing

from .chart import accuracy_chart, step_text
from .comparison import changed_tasks
from .difference_words import evidence, gain, limits, p_value
from .differences import significant
from .intervals import Estimate
from .lineup import sorted_as_text
from .seeing_sheet import seeing_findings, seeing_table, seeing_warnings
from .sheets import Figures, Line, Sheet, Table, breakdown_tables, percent, revisions, span, thinking_warnings

_MEASURES = {"accuracy": "Accuracy", "pair_accuracy": "Pair accuracy", "grounding": "Grounding"}
_RUNS_NAMED = 4
_SETTINGS_NAMED = 8
_FEW_RUNS = 5
_HEADINGS_WIDTH = 48


def comparison_sheet(report: Figures) -> Sheet:
    """The words, tables and chart of a comparison."""
    names, seeing = _names(report), report["seeing"]
    findings, warnings = [_verdict(report)], _warnings(report)
    tables = [*_group_tables(report), _runs_table(report)]
    if seeing:
        findings += seeing_findings(seeing)
        warnings += seeing_warnings(report)
        tables.append(seeing_table(seeing))
    if report["no_diagnosis"]:
        warnings.append(f"Seeing cannot be told from reasoning: {report['no_diagnosis']}.")
    everyone = "both" if len(names) == 2 else f"all {len(names)} runs"
    subtitle = f"Paired on the {_rows(report['overall']['shared'])} that {everyone} answered"
    return Sheet(
        _title(report), subtitle, _headlines(report), warnings, _notes(report), tables, findings, accuracy_chart(report)
    )


def _names(report: Figures) -> list[str]:
    return [run["label"] for run in report["runs"].values()]


def _model_and_marks(names: Sequence[str]) -> tuple[str, list[str]]:
    """The model that all names begin with, if there is one, and the rest of each name."""
    models, _, marks = zip(*(name.rpartition(" (") for name in names), strict=True)
    if len(set(models)) == 1 and models[0]:
        return models[0], [mark.replace(")", "") for mark in marks]
    return "", list(names)


def _title(report: Figures) -> str:
    model, marks = _model_and_marks(_names(report))
    trend = report["checkpoints"] and len(marks) > 2
    runs = f"{len(marks)} checkpoints, {marks[0]} to {marks[-1]}" if trend else _some(marks)
    return f"{model}: {runs}" if model else runs


def _rows(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def _some(items: Sequence[str]) -> str:
    rest = len(items) - _RUNS_NAMED
    return listing([*items[:_RUNS_NAMED], f"{rest} more"] if rest > 1 else items)


def _has_ends(report: Figures) -> bool:
    """Whether the report is about the last run against the first."""
    return "p_value" in report["overall"]


def _verdict(report: Figures) -> str:
    """The one sentence on significance."""
    first, *later = _names(report)
    differences = [one["accuracy"] for one in report["against_first"].values()]
    if _has_ends(report):
        last, difference = later[-1], differences[-1]
        if len(later) > 1:
            last, first = f"The last checkpoint, {last},", f"the first, {first}"
        figures = f"{gain(difference)} points ({evidence(difference)})"
        if not significant(difference):
            return f"{last} does not differ significantly in accuracy from {first}: {figures}."
        return (
            f"{last} is significantly {'more' if difference['mean'] > 0 else 'less'} accurate than {first}: {figures}."
        )
    more, less, neither = "significantly more accurate", "significantly less accurate", "not significantly different"
    sides: dict[str, list[str]] = {more: [], less: [], neither: []}
    for name, difference in zip(later, differences, strict=True):
        side = more if difference["mean"] > 0 else less
        sides[side if significant(difference) else neither].append(f"{name} ({gain(difference)})")
    clauses = [f"{_some(runs)} {'is' if len(runs) == 1 else 'are'} {side}" for side, runs in sides.items() if runs]
    corrected = "corrected" if report["corrected_for"] > 1 else "not corrected"
    return f"Against {first}, in points and {corrected} for {len(later)} comparisons: {'; '.join(clauses)}."


def _headlines(report: Figures) -> list[tuple[str, str, str]]:
    overall, names, keys = report["overall"], _names(report), list(report["runs"])
    if not _has_ends(report):
        ranked = sorted(keys, key=lambda key: -overall["accuracy"][key]["mean"])
        titles = {key: run["label"] for key, run in report["runs"].items()}
        if len(keys) > _FEW_RUNS:
            titles = {key: f"{rank}: {titles[key]}" for rank, key in (("Highest", ranked[0]), ("Lowest", ranked[-1]))}
        return [
            (title, percent(overall["accuracy"][key]), f"accuracy; 95% CI {span(overall['accuracy'][key])}")
            for key, title in titles.items()
        ]
    headlines = [
        (
            f"{title} change",
            gain(figures["difference"]),
            f"points, from {percent(figures['a'])} to {percent(figures[keys[-1]])}; {evidence(figures['difference'])}",
        )
        for measure, title in _MEASURES.items()
        if (figures := overall[measure]) and figures["difference"]
    ]
    worse, better = overall["only_a_right"], overall["only_b_right"]
    flips = f"{names[0]} does better on {worse:,}, and {names[-1]} on {better:,}"
    return [*headlines, ("Rows that changed", f"{worse + better:,}", flips)]


def _headings(report: Figures) -> list[str]:
    """A short column heading for each run: its name, the part of it that differs, its step, or its number."""
    runs = report["runs"].values()
    _, short = _model_and_marks(_names(report))
    # A heading must not repeat another column's.
    if sum(map(len, short)) <= _HEADINGS_WIDTH and len({*short, "Rows", "Change", "p"}) == len(short) + 3:
        return short
    if all(run["step"] is not None for run in runs):
        return [step_text(run["step"]) for run in runs]
    return _numbers(report)


def _numbers(report: Figures) -> list[str]:
    return [f"#{place}" for place in range(1, len(report["runs"]) + 1)]


def _group_tables(report: Figures) -> list[Table]:
    keys = list(report["runs"])

    def accuracy(key: str) -> Callable[[Figures], str]:
        if len(keys) > _FEW_RUNS:
            return lambda group: f"{group['accuracy'][key]['mean']:.0%}"
        return lambda group: percent(group["accuracy"][key])

    def change(measure: str, part: Callable[[Estimate | None], str]) -> Callable[[Figures], str]:
        return lambda group: part((group[measure] or {}).get("difference"))

    columns = {heading: accuracy(key) for heading, key in zip(_headings(report), keys, strict=True)}
    columns |= {
        "Rows": lambda group: f"{group['shared']:,}",
        "Change": change("accuracy", gain),
        "95% CI": change("accuracy", limits),
        "p": change("accuracy", p_value),
    }
    if len(keys) == 2:
        columns |= {"Pairs change": change("pair_accuracy", gain), "Grounding change": change("grounding", gain)}
    note = "Each run's accuracy."
    if _has_ends(report):
        names = _names(report)
        note += f" The change is {names[-1]} less {names[0]}, in points; p is not corrected for the number of groups."
    tables = breakdown_tables(report, columns, lambda group: (group["accuracy"].get("difference"), 0.0), note)
    return [_shaded(table, report) for table in tables] if len(keys) > 2 else tables


def _shaded(table: Table, report: Figures) -> Table:
    lines = [
        replace(line, shades=[group["accuracy"][key]["mean"] for key in report["runs"]])
        for line, group in zip(table.lines, report["by"][table.key].values(), strict=True)
    ]
    return replace(table, lines=lines)


def _runs_table(report: Figures) -> Table:
    overall, runs, names = report["overall"], report["runs"], _names(report)
    differences = {key: report["against_first"].get(key, {}).get("accuracy") for key in runs}
    columns: dict[str, Callable[[str], str]] = {
        "Accuracy": lambda key: percent(overall["accuracy"][key]),
        "95% CI": lambda key: span(overall["accuracy"][key]),
        "Against first": lambda key: gain(differences[key]),
        "Its 95% CI": lambda key: limits(differences[key]),
        "p": lambda key: p_value(differences[key]),
        "Pairs": lambda key: percent((overall["pair_accuracy"] or {}).get(key)),
        "Grounding": lambda key: percent((overall["grounding"] or {}).get(key)),
        "Left out": lambda key: f"{runs[key]['left_out']:,}" if runs[key]["left_out"] else "-",
    }
    kept = {title: cell for title, cell in columns.items() if any(cell(key) != "-" for key in runs)}
    if _headings(report) == _numbers(report):
        names = [f"{number} {name}" for number, name in zip(_numbers(report), names, strict=True)]
    lines = [
        Line(name, [cell(key) for cell in kept.values()], differences[key], 0.0)
        for key, name in zip(runs, names, strict=True)
    ]
    note = "Each run against the first, in points of accuracy."
    if len(runs) > 2:
        corrected = "are corrected (Bonferroni)" if report["corrected_for"] > 1 else "are not corrected"
        note += f" These intervals and p-values {corrected} for the {len(runs) - 1} comparisons."
    return Table("runs", "Runs", list(kept), lines, note)


def _warnings(report: Figures) -> list[str]:
    runs, warnings = report["runs"].values(), []
    if left_out := [f"{run['left_out']:,} of {run['label']}" for run in runs if run["left_out"]]:
        least = min(run["left_out"] for run in runs)
        shortest = [run["label"] for run in runs if run["left_out"] == least]
        fewest = f" {_some(shortest)} answered the fewest." if len(runs) > max(2, len(shortest)) else ""
        warnings.append(f"Rows left out, as not every run answered them: {_some(left_out)}.{fewest}")
    if report["checkpoints"] and (pair := sorted_as_text(_names(report))):
        warnings.append(
            f"{pair[0]} stands before {pair[1]}, as a shell sorts names. The order given was kept: if it is not that "
            "of the training, list the runs from first to last."
        )
    for run in runs:
        if run["same_as"]:
            warnings.append(f"{report['runs'][run['same_as']]['label']} and {run['label']} are the same folder.")
        replies = run["replies"]
        warnings += [f"{run['label']}: {text}" for text in thinking_warnings(run, replies["all"], replies["right"])]
    for setting, what, effect in (
        ("task_versions", "task versions", "Those tasks' rows are not paired."),
        ("editions", "editions of the rows", "Their questions are paired, though the wording may differ."),
    ):
        if revised := _revised(report, setting):
            warnings.append(f"The runs hold different {what}: {revised}. {effect}")
    return warnings


def _revised(report: Figures, setting: str) -> str:
    """The tasks whose edition or version is not the first run's, in the earliest run that has some."""
    names, changes = _names(report), report["changed_settings"]
    for place, name in enumerate(names):
        both = {task: (each[0], each[place]) for task, each in changes.items() if each[0] != each[place]}
        if tasks := changed_tasks(both, setting):
            return revisions(tasks, f"in {names[0]}", f"in {name}")
    return ""


def _notes(report: Figures) -> list[str]:
    runs, notes = report["runs"].values(), []
    if report["reordered"]:
        by_view = report["seeing"] and len(runs) == len(report["seeing"]["runs"])
        notes.append(f"The runs were put in {'the order picture, text, blind' if by_view else 'numeric order'}.")
    if len(runs) > 2 and not report["checkpoints"] and len({run["view"] for run in runs}) == 1:
        notes.append("If these runs are stages of one training, --checkpoints joins them and tests last against first.")
    if (samples := sorted({run["samples"] for run in runs})) != [1]:
        each = f"{listing(samples[:-1])} or " * (len(samples) > 1) + counted(samples[-1], "sample")
        notes.append(f"With {each} a row, each row counts once, by its share of right replies.")
    changes = [
        f"{name} ({', '.join(dict.fromkeys(map(json.dumps, values)))})"[:160]
        for name, values in report["changed_settings"].items()
        if name not in ("model", "blind", "text") and not name.startswith(("task_versions.", "editions."))
    ]
    if changes:
        more = " and more" * (len(changes) > _SETTINGS_NAMED)
        notes.append(f"Settings that differ: {', '.join(changes[:_SETTINGS_NAMED])}{more}.")
    return notes
