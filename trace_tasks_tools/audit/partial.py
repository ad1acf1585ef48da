"""The shortcuts: solvers that do only part of the work, whether the task declares them or the core finds them."""

from collections import defaultdict
from numbers import Real
from typing import Any

import numpy as np

from trace_tasks_core.answers import LETTERS
from trace_tasks_core.judging import is_right
from trace_tasks_core.phrases import listing
from trace_tasks_core.shortcuts import GLANCE, candidates, shortcuts
from trace_tasks_core.task import foils_of

from .findings import Faults, TaskAudit
from .limits import ceiling, judge, verdict
from .sample import Case, Floats, Sample

PARTIAL_LIMIT = 0.6


def check_partial(result: TaskAudit, sample: Sample) -> None:
    """Hold each shortcut to the limit on levels 1 to 5 together, and on the rest together, also in each split."""
    credits: dict[str, Floats] = defaultdict(lambda: np.full(len(sample.cases), np.nan))
    faults = Faults()
    for row, case in enumerate(sample.cases):
        with faults.catching(case.where):
            for solver, guess in shortcuts(case.question).items():
                credits[solver][row] = _credit(sample, case, solver, guess, sample.chance[row])
    faults.report(result, "partial")
    if all(solver.startswith(GLANCE) for solver in credits) and not faults:
        result.fail(
            "partial", "the task declares no partial solver. Solve it over Things, or return one from partial()."
        )
    for foil in foils_of(sample.task):
        if foil.shortcut not in credits and not faults:
            result.fail(
                "partial", f"the foil {foil.shortcut!r} names no shortcut. There are {listing(map(repr, credits))}."
            )
    bands = ("levels",) if len(sample.groups("levels")) > 1 else ()
    mixes = {*sample.groups(*bands), *sample.groups(*bands, "split")}

    def limit(name: str, rows: int, _chance: float) -> float | None:
        return ceiling(rows, PARTIAL_LIMIT) if name in mixes else None

    for solver, credit in credits.items():
        if _is_the_rule(sample, solver, credit):
            continue
        if worst := judge(result, sample, "partial", solver, credit, limit):
            advice = f"Make the part that it skips decide the answer more often, or add Foil({solver!r}) to `foils`."
            result.fail("partial", f"{verdict(worst)}. {advice}")
    judged = [score for score in result.scores if score.check == "partial" and score.slice in sample.groups(*bands)]
    if judged:
        result.measures["partial"] = max(score.accuracy for score in judged)


def _is_the_rule(sample: Sample, solver: str, credit: Floats) -> bool:
    """When the query `nearest` is audited alone, a glance for the nearest thing may simply be what it asks."""
    return all(GLANCE + case.question.query == solver for case in sample.cases) and bool(credit.min() == 1)


def _credit(sample: Sample, case: Case, solver: str, guess: Any, chance: float) -> float:
    truth = case.question.solution.answer
    guesses = [item for item in (guess if isinstance(guess, list) else [guess]) if item is not None]
    for item in guesses:
        # A guess of the wrong kind could never be right, and would pass unnoticed.
        alike = isinstance(item, Real if isinstance(truth, Real) else type(truth))
        if not alike or (sample.has_options and item not in tuple(LETTERS)):
            raise TypeError(f"{solver!r} guessed {item!r}; give an answer such as {truth!r}, or a list of them.")
    left = candidates(case.question, guess)
    return sum(is_right(case.question, answer) for answer in left) / len(left) if left else chance
