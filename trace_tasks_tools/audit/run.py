"""Runs every check on one task, or on all the tasks of some configs."""

import gc
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from time import process_time
from typing import Any

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from trace_tasks_core.configs import get_config
from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.options import whole
from trace_tasks_core.registry import get_task
from trace_tasks_core.task import Task

from ..pool import process_pool
from .blind import check_blind
from .diversity import FULL_ROWS, check_diversity
from .examples import check_examples
from .findings import Faults, TaskAudit
from .grounding import check_grounding, check_unmarked
from .partial import check_partial
from .pictures import check_legibility, check_text_bounds, draw_rows
from .pointing import check_pointing
from .sample import Sample, sample_cases
from .twins import check_twins

RULES_NUMBER = 2
"""Raised when a check, a solver or a limit changes, which makes every task's recorded audit stale."""

# Python's default of 700 has the collector walk a growing sample hundreds of times, and find nothing to free.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


@dataclass(frozen=True)
class Effort:
    """How many rows are sampled, and how many of them are drawn, given a twin, and inspected pixel by pixel.

    The text of `outlined` rows is laid out without painting.
    """

    rows: int
    pictures: int
    twins: int
    inspected: int
    outlined: int = 0


QUICK = Effort(rows=900, pictures=40, twins=15, inspected=10, outlined=150)
FULL = Effort(rows=FULL_ROWS, pictures=300, twins=90, inspected=60, outlined=1500)


@contextmanager
def _rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_rare_collections()
def audit_task(task: Task[Any], effort: Effort = FULL, *, seed: int = 0, query: str | None = None) -> TaskAudit:
    """Audit one task, which need not be in the registry."""
    result, faults, start = TaskAudit(task.task_id + (f".{query}" if query else "")), Faults(), process_time()
    cases = sample_cases(task, [query] if query else task.queries, effort.rows, seed, faults)
    if not faults:
        result.measures |= {
            "rows": len(cases),
            "sample_ms": 1000 * (process_time() - start) / len(cases),
            "attempts": fmean(case.question.attempts for case in cases),
        }
        sample = Sample(cases)
        with threadpool_limits(1):
            for check in (check_blind, check_partial, check_diversity, check_unmarked):
                with faults.catching(check.__name__):
                    check(result, sample)
        drawn = draw_rows(result, cases[: effort.pictures], faults)
        if drawn and not faults:
            check_grounding(result, [row for _, row in drawn])
            check_pointing(result, drawn[: effort.inspected])
            check_examples(result, [case.question for case in cases])
            check_twins(result, drawn[: effort.twins])
            check_legibility(result, cases, effort.inspected)
            check_text_bounds(result, cases[: effort.outlined])
    faults.report(result, "generation")
    result.measures |= {"generation_failures": len(faults), "audit_seconds": process_time() - start}
    return result


def audit(*names: str, effort: Effort = FULL, seed: int = 0, workers: int = 1) -> Iterator[TaskAudit]:
    """Audit each task of the named configs (by default `all`). Results come in order, as they are ready."""
    configs = [get_config(name) for name in names or ["all"]]
    jobs = list(dict.fromkeys((task_id, config.query) for config in configs for task_id in config.task_ids))
    return _results(partial(_audit_registered, effort, seed), jobs, min(whole("workers", workers, 1, 1024), len(jobs)))


def _results(run: partial[TaskAudit], jobs: Sequence[tuple[str, str | None]], workers: int) -> Iterator[TaskAudit]:
    if workers <= 1:
        yield from map(run, jobs)
        return
    with process_pool(workers) as (executor, _):
        try:
            # `executor.map` would cancel futures at Ctrl-C, which loky then fails to shut down.
            for future in [executor.submit(run, job) for job in jobs]:
                yield future.result()
        except BrokenExecutor as error:
            raise TraceTasksError("A worker died during the audit. If memory ran out, use fewer --workers.") from error


def _audit_registered(effort: Effort, seed: int, job: tuple[str, str | None]) -> TaskAudit:
    task_id, query = job
    faults, unloaded = Faults(), TaskAudit(task_id)
    with faults.catching("while loading the task"):
        task = get_task(task_id)
    faults.report(unloaded, "generation")
    return unloaded if faults else audit_task(task, effort, seed=seed, query=query)
