"""Judges a solver slice by slice, allowing for sampling error."""

from collections.abc import Callable

import numpy as np
from scipy.stats import binom

from .findings import Score, TaskAudit
from .sample import Floats, Sample

BLIND_MARGIN = 0.05

# A catalogue has some 40,000 blind slices, so each may take a fair task for an unfair one once in ten million.
_LUCK = 1e-7
_DOUBT = 1e-3


def ceiling(rows: int, rate: float, risk: float = _DOUBT) -> float:
    """The highest share of `rows` that sampling error explains, if the true share is `rate`."""
    return float(binom.isf(risk, rows, min(rate, 1.0))) / rows


def blind_limit(rows: int, chance: float) -> float:
    """The accuracy above which a solver is clearly past the margin, and cannot be a lucky guesser."""
    return max(ceiling(rows, chance + BLIND_MARGIN), ceiling(rows, chance, _LUCK))


def judge(
    result: TaskAudit, sample: Sample, check: str, solver: str, credit: Floats,
    limit: Callable[[str, int, float], float | None],
) -> Score | None:  # fmt: skip
    """Record the solver's score on each slice, and return the one furthest past its limit, if any is.

    `credit` is NaN for a row that the solver did not try. `limit` takes a slice's name, rows and chance.
    """
    scores = []
    for name, rows in sample.slices.items():
        if len(tried := rows[~np.isnan(credit[rows])]):
            accuracy, chance = float(credit[tried].mean()), float(sample.chance[tried].mean())
            scores.append(Score(check, solver, name, len(tried), accuracy, chance, limit(name, len(tried), chance)))
    result.scores += scores
    excess = {score: score.accuracy - score.limit for score in scores if score.limit is not None}
    return max((score for score in excess if excess[score] > 1e-6), key=excess.__getitem__, default=None)


def verdict(score: Score) -> str:
    """A failed score in words."""
    return (
        f"{score.solver} scores {score.accuracy:.1%} on [{score.slice}], limit {score.limit:.1%} "
        f"(chance {score.chance:.1%}, {score.rows:,} rows)"
    )
