"""The tables and sentences of a report that say why a model fails, and how far it gets."""

from collections import Counter

from trace_tasks_core.phrases import counted

from .sheets import Figures, Line, Table, percent, span
from .summary import GROUNDED

_HABITS_NAMED = 3


def diagnosis_tables(report: Figures) -> list[Table]:
    """Those of the tables that this run has anything for."""
    tables = [_grid(report.get("grid", {})), _samples(report), _grounding(report), _shortcuts(report)]
    return [table for table in tables if table.lines]


def findings(report: Figures) -> list[str]:
    """What those tables come to."""
    return [*_reach(report.get("grid", {})), *_misses(report["overall"].get("outcomes")), *_habits(report)]


def _short(task_id: str) -> str:
    return task_id.removeprefix("task_")


def _levels(grid: Figures) -> list[str]:
    return sorted({level for task in grid.values() for level in task["levels"]}, key=int)


def _grid(grid: Figures) -> Table:
    levels = _levels(grid)

    def line(task_id: str, task: Figures) -> Line:
        shares = [task["levels"][level]["accuracy"]["mean"] if level in task["levels"] else None for level in levels]
        cells = ["-" if share is None else f"{share:.0%}" for share in shares]
        held = f"{task['highest_level'] or 'none'}{'' if task['firm'] else '?'}"
        return Line(_short(task_id), [*cells, held], filters={"task": _short(task_id)}, shades=shares)

    return Table(
        "grid",
        "Task by level",
        [*levels, "Holds"],
        [line(*task) for task in grid.items()],
        "A model holds a level if there, and at each lower level asked, its accuracy is at least halfway from chance "
        "to 100%. A question mark says that the rows are too few to be sure.",
        [{"level": level} for level in levels],
    )


def _reach(grid: Figures) -> list[str]:
    if len(_levels(grid)) < 2:
        return []
    held = Counter(task["highest_level"] or 0 for task in grid.values() if task["firm"])
    parts = [
        f"{f'level {level}' if level else 'none'} on {counted(count, 'task')}"
        for level, count in sorted(held.items(), reverse=True)
    ]
    sentences = [f"Highest level held: {', '.join(parts)}."] if held else []
    if unsure := len(grid) - held.total():
        sentences.append(
            f"On {counted(unsure, 'task')} the rows are too few to be sure of the level held. That takes some ten "
            "rows for each task and level, or more."
        )
    return [" ".join(sentences)]


def _samples(report: Figures) -> Table:
    passes = report["overall"]["pass_at_k"] if report.get("samples", 1) > 1 else {}
    lines = [
        Line(f"pass@{k}", [f"{share['n']:,}", percent(share), span(share)], share)
        for k, share in passes.items()
        if share
    ]
    note = "pass@k is the chance that one of k replies to a row is right, over the rows that have k replies."
    return Table("samples", "Samples", ["Rows", "Right", "95% CI"], lines, note)


def _grounding(report: Figures) -> Table:
    outcomes = report["overall"].get("outcomes") or {}
    total = sum(outcomes.values())

    def line(outcome: str) -> Line:
        counts = (outcomes[f"{outcome}_grounded"], outcomes[f"{outcome}_ungrounded"])
        return Line(
            outcome, [f"{count:,} ({percent(count / total)})" for count in counts], filters={"outcome": outcome}
        )

    return Table(
        "grounding",
        "Answer and evidence",
        ["Grounded", "Not grounded"],
        [line("right"), line("wrong")] if total else [],
        f"A reply is grounded if its annotation scores {GROUNDED:.0%} or more. One without an answer is wrong and not "
        "grounded.",
        [{"grounding": "grounded"}, {"grounding": "not grounded"}],
    )


def _misses(outcomes: Figures | None) -> list[str]:
    if not outcomes:
        return []
    right = outcomes["right_grounded"] + outcomes["right_ungrounded"]
    wrong = outcomes["wrong_grounded"] + outcomes["wrong_ungrounded"]
    sentences = [
        f"Misses with the right evidence: {outcomes['wrong_grounded']:,} of {wrong:,}." if wrong else "",
        f"Right answers without the right evidence: {outcomes['right_ungrounded']:,} of {right:,}." if right else "",
    ]
    return [" ".join(filter(None, sentences))]


def _step(fit: Figures) -> str:
    return f' (a step such as "{fit["step"]}")' if fit["step"] else ""


def _shortcuts(report: Figures) -> Table:
    def line(task_id: str, fit: Figures) -> Line:
        cells = [
            fit["solver"] + _step(fit),
            f"{fit['agree']:,} of {fit['rows']:,}",
            percent(fit["chance"]),
            f"{fit['p_value']:.1g}",
        ]
        return Line(_short(task_id), cells, filters={"task": _short(task_id), "shortcut": fit["solver"]})

    return Table(
        "shortcuts",
        "Shortcuts",
        ["Partial solver", "Wrong answers that agree", "By chance", "p"],
        [line(*found) for found in report.get("shortcuts", {}).items()],
        "A partial solver skips or fumbles a part of its task, or at a glance picks by place or size. Agreement "
        "suggests that the model does the same, and does not prove it.",
    )


def _habits(report: Figures) -> list[str]:
    fits = sorted(report.get("shortcuts", {}).items(), key=lambda found: found[1]["p_value"])
    named = [
        f'On {_short(task_id)}, {fit["agree"]:,} of {fit["rows"]:,} wrong answers are those of "{fit["solver"]}"'
        f"{_step(fit)}, where chance would give {percent(fit['chance'])}."
        for task_id, fit in fits[:_HABITS_NAMED]
    ]
    rest = len(fits) - _HABITS_NAMED
    return named + ([f"The table of shortcuts names one for {counted(rest, 'more task')}."] if rest > 0 else [])
