"""Reports on stored runs: in the terminal, as JSON and as a page."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from trace_tasks_core.options import whole

from .comparison import compare_all
from .lineup import Lineup, open_runs
from .page import EXAMPLES, page_of
from .runs import Run, RunError
from .summary import summarise
from .tables import terminal

__all__ = ["Report", "compare_runs", "report_run", "write_whole"]

Folder = str | os.PathLike[str]


class Report(dict[str, Any]):
    """The JSON report as a dict. `print` shows it as tables."""

    def __str__(self) -> str:
        return terminal(self)

    def weights(self) -> dict[str, float]:
        """A training mixture for `tasks=`: each answered task in proportion to how often the model misses it.

        Half a miss and half a hit are added to a task's rows, so that a few lucky ones never drop it altogether.
        """
        if "runs" in self:
            raise RunError("A comparison has no weights. Call report_run on one of its runs, and take that report's.")
        misses = {
            task_id: (task["answered"] * (1 - task["accuracy"]["mean"]) + 0.5) / (task["answered"] + 1)
            for task_id, task in self["by"]["task"].items()
            if task["answered"]
        }
        if not misses:
            raise RunError("The run has no reply yet, so it has no failures to weigh. Finish it first.")
        total = sum(misses.values())
        return {task_id: share / total for task_id, share in misses.items()}


def report_run(folder: Folder, out: Folder | None = None, *, examples: int = EXAMPLES) -> Report:
    """Score a stored run. With `out`, write `report.json`, `report.html` and `scores.jsonl` there."""
    run, examples = Run(folder), checked_examples(examples)
    report = Report(summarise(run))
    if out is not None:
        _write(Path(out, "report"), report, page_of(report, [run], examples))
        write_whole(Path(out, "scores.jsonl"), _scores(run))
    return report


def compare_runs(
    first: Folder | Iterable[Folder],
    second: Folder | None = None,
    out: Folder | None = None,
    *,
    examples: int = EXAMPLES,
    checkpoints: bool | None = None,
) -> Report:
    """Compare two stored runs, or a list of them, row by row.

    With `out`, write `comparison.json` and `comparison.html` there. `checkpoints` says whether the runs are stages of
    one training; by default their names decide.
    """
    lineup, examples = Lineup(open_runs(first, second), checkpoints), checked_examples(examples)
    report = Report(compare_all(lineup))
    if out is not None:
        _write(Path(out, "comparison"), report, page_of(report, lineup.runs, examples))
    return report


def checked_examples(examples: int) -> int:
    """How many examples a page may show."""
    return whole("examples", examples, 0, 10_000)


def write_whole(path: Path, pieces: Iterable[str]) -> None:
    """Write a file so that it is never seen half written."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        # A reply may hold half of a surrogate pair, which UTF-8 cannot encode.
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines(pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(stem: Path, report: Report, html: str) -> None:
    stem.parent.mkdir(parents=True, exist_ok=True)
    write_whole(stem.with_suffix(".json"), [json.dumps(report, indent=1), "\n"])
    write_whole(stem.with_suffix(".html"), [html])


def _scores(run: Run) -> Iterator[str]:
    for record in run:
        row = {name: getattr(record, name) for name in ("id", "task_id", "query_id", "level", "sample", "status")}
        for name in ("answer", "answer_correct", "annotation_score", "reward", "format_ok"):
            row[name] = getattr(record.score, name, None)
        yield json.dumps(row | {"from_reasoning": record.from_reasoning}) + "\n"
