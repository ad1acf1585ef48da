"""Rows and a reward function for verl. It loads this file by path, so every import here is absolute."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.scoring import check_options
from trace_tasks_tools.adapters import chats
from trace_tasks_tools.adapters.reward_options import scored, warn_of_unseen_cuts

FOLDER = "curriculum_folder"
"""The key of `extra_info` that only a curriculum's training rows have."""

SPEC: dict[str, Any] = {
    "data_source": "string",
    "prompt": [{"role": "string", "content": "string"}],
    "images": ["image"],
    "ability": "string",
    "reward_model": {"style": "string", "ground_truth": "string"},
    "extra_info": {"index": "int64", "id": "string", "level": "int64", "target": "string"},
}


def checked_system(system: object) -> str | None:
    """The text of a system turn that verl can carry, or None."""
    text = chats.checked_system(system)
    if text and (mark := re.search("<(image|video|audio)>", text)):
        raise OptionError(f"verl would take the {mark[0]} in system for the place of a file; leave it out.")
    return text


def convert(row: Mapping[str, Any], index: int, *, system: str | None = None) -> dict[str, Any]:
    """A row in verl's columns. verl groups its validation scores by `data_source`, so that is the task."""
    return {
        "data_source": row["task_id"],
        "prompt": chats.chat(f"<image>{row['prompt']}", checked_system(system)),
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
    The outcome goes to the row's curriculum, if it has one.
    """
    check_options(options)
    if extra_info is not None and "truncated" not in extra_info:
        warn_of_unseen_cuts(options, [ground_truth], "Use the RewardManager in trace_tasks_tools.adapters.verl_rewards")
    cut = bool(extra_info and extra_info.get("truncated"))
    result = scored(solution_str, ground_truth, options, cut=cut)
    report(extra_info, result.answer_correct)
    metrics = result.metrics()
    return {"score": metrics.pop("reward"), "acc": metrics.pop("accuracy"), **metrics}


def report(extra_info: Mapping[str, Any] | None, correct: bool) -> None:
    """Tell a row's curriculum whether one rollout's answer was right. A cut reply counts as wrong.

    `compute_score` does this. A reward function that does not call it calls this, once for each rollout.
    """
    if extra_info and extra_info.get(FOLDER):
        _curriculum(extra_info[FOLDER]).update([extra_info["id"]], [False if extra_info.get("truncated") else correct])


@cache
def _curriculum(folder: str) -> Any:
    from trace_tasks_tools.curriculum import Curriculum  # it loads the drawing code, which scoring does not need

    return Curriculum.open(folder)
