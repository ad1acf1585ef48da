"""Rows and a reward function for EasyR1. It loads this file by path, so every import here is absolute."""

from collections.abc import Mapping, Sequence
from typing import Any

from trace_tasks_core.scoring import score

REWARD_NAME = "trace_tasks"
REWARD_TYPE = "batch"

SPEC: dict[str, Any] = {"id": "string", "problem": "string", "answer": "string", "images": ["image"]}


def convert(row: Mapping[str, Any], index: int) -> dict[str, Any]:
    """A row in EasyR1's columns. Its reward sees `answer` and no other, so that holds the whole ground truth."""
    return {
        "id": row["id"],
        "problem": f"<image>{row['prompt']}",
        "answer": row["ground_truth"],
        "images": [row["image"]],
    }


def compute_score(reward_inputs: Sequence[Mapping[str, Any]], **options: Any) -> list[dict[str, float]]:
    """Each reply's reward as `overall`, with its parts. `options` are those of `score`."""
    results = (score(given["response"], given["ground_truth"], **options).metrics() for given in reward_inputs)
    return [{"overall": metrics.pop("reward"), **metrics} for metrics in results]
