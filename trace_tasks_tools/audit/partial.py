"""The solvers that a task declares, each of which does only part of the work."""

from collections import defaultdict
from numbers import Real
from typing import Any

import numpy as np

from trace_tasks_core.answers import LETTERS

from .findings import Faults, TaskAudit
from .limits import ceiling, judge, verdict
from .sample import Case, Floats, Sample

PARTIAL_LIMIT = 0.6


def check_partial(result: TaskAudit, sample: Sample) -> None:
    """Hold each partial solver to the limit on the default mix of levels and queries, overall and in each split."""
    credits: dict[str, Floats] = defaultdict(lambda: np.full(len(sample.cases), np.nan))
    faults = Faults()
    for row, case in enumerate(sample.cases):
        with faults.catching(case.where):
            for solver, guess in sample.task.partial(case.question.state, case.question.query).items():
                credits[solver][row] = _credit(sample, case, solver, guess, sample.chance[row])
    faults.report(result, "partial")
    if not credits and not faults:
        result.fail("partial", "the task declares no partial solver. Return one or two from partial().")
    mixes = {"all", *sample.groups("split")}

    def limit(name: str, rows: int, _chance: float) -> float | None:
        return ceiling(rows, PARTIAL_LIMIT) if name in mixes else None

    for solver, credit in credits.items():
        if worst := judge(result, sample, "partial", solver, credit, limit):
            result.fail("partial", f"{verdict(worst)}. Make the part that it skips decide the answer more often.")
    if overall := [score.accuracy for score in result.scores if (score.check, score.slice) == ("partial", "all")]:
        result.measures["partial"] = max(overall)


def _credit(sample: Sample, case: Case, solver: str, guess: Any, chance: float) -> float:
    truth, offered = case.question.solution.answer, case.question.draws.offered
    guesses = [item for item in (guess if isinstance(guess, list) else [guess]) if item is not None]
    for item in guesses:
        # A guess of the wrong kind could never be right, and would pass unnoticed.
        alike = isinstance(item, Real if isinstance(truth, Real) else type(truth))
        if not alike or (sample.has_options and item not in tuple(LETTERS)):
            raise TypeError(f"{solver!r} guessed {item!r}; give an answer such as {truth!r}, or a list of them.")
    candidates = {item for item in guesses if not offered or item in offered}
    return (truth in candidates) / len(candidates) if candidates else chance
