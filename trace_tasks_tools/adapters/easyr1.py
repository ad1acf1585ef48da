"""Rows and a reward function for EasyR1. It loads this file by path, so every import here is absolute."""

from collections.abc import Mapping, Sequence
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import whole
from trace_tasks_core.scoring import check_options
from trace_tasks_tools.adapters.reward_options import scored, warn_of_unseen_cuts

REWARD_NAME = "trace_tasks"
REWARD_TYPE = "batch"

SPEC: dict[str, Any] = {"id": "string", "problem": "string", "answer": "string", "images": ["image"]}


def checked_system(system: object) -> None:
    """Refuse a system turn, since EasyR1 makes one user turn of each row."""
    if system is not None:
        raise OptionError(
            "EasyR1's rows have no system turn, so system cannot apply. Put the text in the chat template "
            "(data.override_chat_template), or around the question (data.format_prompt)."
        )


def convert(row: Mapping[str, Any], index: int, *, system: None = None) -> dict[str, Any]:
    """A row in EasyR1's columns. Its reward sees `answer` and no other, so that holds the whole ground truth."""
    checked_system(system)
    return {
        "id": row["id"],
        "problem": f"<image>{row['prompt']}",
        "answer": row["ground_truth"],
        "images": [row["image"]],
    }


def compute_score(
    reward_inputs: Sequence[Mapping[str, Any]], *, max_response_length: int | None = None, **options: Any
) -> list[dict[str, float]]:
    """Each reply's reward as `overall`, with its parts. `options` are those of `score`.

    EasyR1 gives each reply's length but not the limit, so repeat `data.max_response_length` as `max_response_length`.
    """
    check_options(options, own=["max_response_length"])
    if max_response_length is not None:
        limit = whole("max_response_length", max_response_length, 1, 10**9)
        cuts = [_fills(given, limit) for given in reward_inputs]
    else:
        cuts = [False] * len(reward_inputs)
        if any("response_length" in given for given in reward_inputs):
            truths = [given["ground_truth"] for given in reward_inputs]
            warn_of_unseen_cuts(options, truths, "Put max_response_length in worker.reward.reward_function_kwargs")
    results = (
        scored(given["response"], given["ground_truth"], options, cut=cut).metrics()
        for given, cut in zip(reward_inputs, cuts, strict=True)
    )
    return [{"overall": metrics.pop("reward"), **metrics} for metrics in results]


def _fills(given: Mapping[str, Any], limit: int) -> bool:
    if "response_length" not in given:
        raise OptionError("This EasyR1 gives no response_length; drop max_response_length, and score with strict=True.")
    if (length := int(given["response_length"])) > limit:
        raise OptionError(
            f"A reply has {length:,} tokens, and the reward's max_response_length is {limit:,}; "
            "give it the value of data.max_response_length."
        )
    return length == limit
