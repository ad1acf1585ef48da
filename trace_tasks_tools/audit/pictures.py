"""The checks that draw: what a row costs, and whether it can be read."""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean
from time import process_time

from trace_tasks_core.legibility import inspect
from trace_tasks_core.rows import Row, look_of, make_row
from trace_tasks_core.text_bounds import text_faults

from .findings import Faults, TaskAudit
from .sample import MAX_FAULTS, Case


def draw_rows(result: TaskAudit, cases: Sequence[Case], faults: Faults) -> list[tuple[Case, Row]]:
    """Make whole rows, and measure their time and size."""
    drawn, seconds = [], []
    for case in cases:
        with faults.catching(case.where):
            start = process_time()
            drawn.append((case, make_row(case.question, encoded=True)))
            seconds.append(process_time() - start)
        if len(faults) >= MAX_FAULTS:
            break
    if drawn:
        # The first rows load fonts and fill caches, which a long run does once.
        result.measures["row_ms"] = result.measures["sample_ms"] + 1000 * fmean(seconds[len(seconds) // 2 :])
        result.measures["row_kb"] = fmean(len(row["image"]["bytes"]) for _, row in drawn) / 1000
    return drawn


def check_legibility(result: TaskAudit, cases: Sequence[Case], count: int) -> None:
    """Inspect the pixels of `count` rows: the levels in turn, half on light themes and half on dark ones."""
    faults, least = Faults(), dict[str, float]()
    for case in _light_and_dark(cases, count):
        with faults.catching(case.where):
            found = inspect(case.question)
            for fault in found.faults:
                faults.add(fault.split()[0], case.where, fault)
            for name in ("text_contrast", "mark_contrast", "text_size"):
                if (value := getattr(found, name)) is not None:
                    least[name] = min(float(value), least.get(name, float(value)))
    faults.report(result, "legibility")
    result.measures |= least


def check_text_bounds(result: TaskAudit, cases: Sequence[Case]) -> None:
    """Lay the text out without painting, which is cheap enough to find the faults that one row in hundreds has."""
    faults = Faults()
    for case in cases:
        with faults.catching(case.where):
            for fault in text_faults(case.question):
                faults.add(fault.split()[0], case.where, fault)
    faults.report(result, "legibility")


def _light_and_dark(cases: Sequence[Case], count: int) -> list[Case]:
    chosen, rest, top = list[Case](), iter(cases), cases[0].question.task.top_level
    for turn in range(count):
        lap, down = divmod(turn, top)
        level, dark = top - down, (lap + down) % 2 == 1
        fitting = (case for case in rest if case.question.level == level and look_of(case.question).theme.dark == dark)
        chosen += islice(fitting, 1)
    return chosen + list(cases[: count - len(chosen)])
