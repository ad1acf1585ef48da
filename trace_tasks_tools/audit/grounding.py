"""Blind grounding: how well the mean annotation for an answer fits a picture that it has not seen."""

from collections.abc import Sequence
from statistics import fmean, mode, stdev

import numpy as np

from trace_tasks_core.annotations import Item, split_type
from trace_tasks_core.answers import ABSENT
from trace_tasks_core.rows import Row
from trace_tasks_core.scoring import read_ground_truth, truth_score

from .findings import TaskAudit
from .limits import ceiling
from .sample import Floats, Sample

GROUNDING_LIMIT = 0.5
UNMARKED_LIMIT = 0.15

_FOLDS = 10


def check_grounding(result: TaskAudit, rows: Sequence[Row]) -> None:
    """Score each row against the mean of other folds' rows with its answer, or of all of them if none has it."""
    rows = [row for row in rows if row["annotation_gt"]["items"]]
    if len(rows) < 2:
        result.fail("grounding", "hardly any row has an annotation. Name the things that prove the answer.")
        return
    shapes, scores = [_relative(row) for row in rows], []
    for at, row in enumerate(rows):
        known = [other for other in range(len(rows)) if (other - at) % _FOLDS]
        alike = [other for other in known if _is_answered_alike(rows[other], row)] or known
        count = mode(len(shapes[other]) for other in alike)
        mean = np.mean([shapes[other] for other in alike if len(shapes[other]) == count], axis=0)
        truth, size = row["annotation_gt"], (row["width"], row["height"])
        roles = [item["role"] for item in truth["items"]] + [""] * count
        guess = [
            Item(role=role, coords=(ends * size).round().astype(int).ravel().tolist())
            for role, ends in zip(roles, mean, strict=False)
        ]
        scores.append(truth_score(guess, read_ground_truth(row)))
    score = result.measures["grounding"] = fmean(scores)
    limit = GROUNDING_LIMIT + 2 * stdev(scores) / len(scores) ** 0.5
    if score > limit:
        result.fail(
            "grounding",
            f"the mean annotation for the answer scores {score:.2f}, limit {limit:.2f} ({len(rows)} rows). "
            "Vary the positions, sizes and arrangement more.",
        )


def _is_answered_alike(first: Row, second: Row) -> bool:
    """A point says where its annotation is, and only a model that looked can give it."""
    answer = first["answer_gt"]
    return bool(answer == second["answer_gt"] and (answer["type"] != "point" or answer["value"] == ABSENT))


def check_unmarked(result: TaskAudit, sample: Sample) -> None:
    """A reply that marks nothing earns the whole reward, unseen, on each row that has nothing to mark."""
    unmarked = np.array([not case.question.proof_names for case in sample.cases])
    bands = sample.groups("levels")
    result.measures["unmarked"] = max(float(unmarked[rows].mean()) for rows in bands.values())
    for name, rows in bands.items():
        if (share := unmarked[rows].mean()) > ceiling(len(rows), UNMARKED_LIMIT):
            result.fail(
                "grounding",
                f"{share:.1%} of the rows of [{name}] have nothing to mark, limit {UNMARKED_LIMIT:.0%}. "
                "Aim with draws.aim_count, or have the annotation name what was searched.",
            )


def _relative(row: Row) -> Floats:
    """The annotation as items by corners by (x, y), in fractions of the canvas, and in an order that rows share."""
    shape, container = split_type(row["annotation_gt"]["type"])
    items = [np.reshape(item["coords"], (-1, 2)).tolist() for item in row["annotation_gt"]["items"]]
    if shape == "segment":
        items = [sorted(ends) for ends in items]
    return np.asarray(np.divide(sorted(items) if container == "set" else items, (row["width"], row["height"])))
