"""verl's reward managers, extended to tell the reward which replies were cut at the token limit.

verl's own hand a reward function the text alone, and record a cut reply as completed.
"""

from functools import partial
from typing import Any

import numpy as np

from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.scoring import check_options
from trace_tasks_tools.adapters import verl as adapter
from trace_tasks_tools.adapters.tag_tokens import KeepsTags, special_ids, special_tags

try:
    from verl.experimental.reward_loop import reward_manager as stock  # type: ignore[import-not-found, unused-ignore]
except ModuleNotFoundError as error:
    raise TraceTasksError(f"These reward managers need verl 0.9, and {error.name} is missing; install it.") from error


class _MarksCuts(stock.base.RewardManagerBase):  # type: ignore[misc]
    """Sets `extra_info["truncated"]`. Unless the config names a reward function, the adapter's is used."""

    def __init__(self, config: Any, tokenizer: Any, compute_score: Any, **others: Any) -> None:
        custom = config.reward.custom_reward_function
        if not custom.path:
            options = dict(custom.get("reward_kwargs", {}))
            check_options(options)
            compute_score = partial(adapter.compute_score, **options)
        tags = special_tags(tokenizer)
        super().__init__(config, KeepsTags(tokenizer) if tags else tokenizer, compute_score, **others)
        self._end_tokens = special_ids(tokenizer) - set(tags.values())

    async def run_single(self, data: Any) -> Any:
        last = data[-1:]
        # The replies to one prompt may share one `extra_info`, and are scored at the same time.
        extra_info = {**last[0].non_tensor_batch.get("extra_info", {}), "truncated": self._is_cut(last[0].batch)}
        last.non_tensor_batch = last.non_tensor_batch | {"extra_info": np.array([extra_info])}
        return await super().run_single(last)

    def _is_cut(self, tensors: Any) -> bool:
        rollout, reply, mask = self.config.actor_rollout_ref.rollout, tensors["responses"], tensors["attention_mask"]
        length = int(mask[len(mask) - len(reply) :].sum())
        fills_context = rollout.max_model_len is not None and int(mask.sum()) >= rollout.max_model_len
        if length == 0 or (length < rollout.response_length and not fills_context):
            return False
        return int(reply[length - 1]) not in self._end_tokens


class RewardManager(_MarksCuts, stock.NaiveRewardManager):  # type: ignore[misc]
    """verl's default manager, aware of cut replies."""


class DAPORewardManager(_MarksCuts, stock.DAPORewardManager):  # type: ignore[misc]
    """The same for verl's DAPO manager, which can also penalise long replies."""
