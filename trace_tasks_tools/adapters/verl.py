"""Rows and a reward function for verl. It loads this file by path, so every import here is absolute."""

from collections.abc import Mapping
from typing import Any

from trace_tasks_core.scoring import check_options
from trace_tasks_tools.adapters.reward_options import scored, warn_of_unseen_cuts

SPEC: dict[str, Any] = {
    "data_source": "string",
    "prompt": [{"role": "string", "content": "string"}],
    "images": ["image"],
    "ability": "string",
    "reward_model": {"style": "string", "ground_truth": "string"},
    "extra_info": {"index": "int64", "id": "string", "level": "int64", "target": "string"},
}


def convert(row: Mapping[str, Any], index: int) -> dict[str, Any]:
    """A row in verl's columns. verl groups its validation scores by `data_source`, so that is the task."""
    return {
        "data_source": row["task_id"],
        "prompt": [{"role": "user", "content": f"<image>{row['prompt']}"}],
        "images": [row["image"]],
        "ability": row["domain"],
        "reward_model": {"style": "rule", "ground_truth": row["ground_truth"]},
        "extra_info": {"index": index, "id": row["id"], "level": row["level"], "target": row["target"]},
    }


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Mapping[str, Any] | None = None,
    *,
    reward_router_address: object = None,
    reward_model_tokenizer: object = None,
    **options: Any,
) -> dict[str, float]:
    """The reward as `score`, with its parts for the logs. `options` are those of `score`, from `reward_kwargs`.

    `extra_info["truncated"]` says that the reply was cut at the token limit; the classes in `verl_rewards` set it.
    verl passes the two `reward_` arguments when a reward model is also running; they play no part here.
    """
    check_options(options)
    if extra_info is not None and "truncated" not in extra_info:
        warn_of_unseen_cuts(options, [ground_truth], "Use the RewardManager in trace_tasks_tools.adapters.verl_rewards")
    cut = bool(extra_info and extra_info.get("truncated"))
    metrics = scored(solution_str, ground_truth, options, cut=cut).metrics()
    return {"score": metrics.pop("reward"), "acc": metrics.pop("accuracy"), **metrics}
