"""Datasets and a reward function for TRL's GRPO and SFT trainers. Nothing here imports TRL or PyTorch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.phrases import listing
from trace_tasks_core.scoring import METRICS, score

Messages = list[dict[str, str]]
Completion = str | Sequence[Mapping[str, Any]]

_KEPT = ("id", "task_id", "level", "image")


def grpo_dataset(rows: Any) -> Any:
    """One split, prepared or streamed, with a chat `prompt`, the `image`, and the `ground_truth` for `reward`."""
    chosen = _selected(rows, [*_KEPT, "prompt", "ground_truth"])
    return chosen.map(_grpo_row, input_columns=["prompt"], **_typed(chosen, "prompt"))


def sft_dataset(rows: Any, *, rationale: bool = True) -> Any:
    """One split as `prompt`, `completion` and `image`. The completion is the rationale, if wanted, then the target."""
    texts = ["rationale", "target"] if rationale else ["target"]
    chosen = _selected(rows, [*_KEPT, "prompt", *texts])
    return chosen.map(_sft_row, input_columns=["prompt", *texts], **_typed(chosen, "prompt", "completion"))


class Reward:
    """A reward function for `GRPOTrainer(reward_funcs=...)`. `options` are those of `score`."""

    def __init__(self, **options: Any) -> None:
        self.options = options
        self.__name__ = "reward"  # TRL logs the function under this name

    def __call__(
        self,
        prompts: Sequence[Any],
        completions: Sequence[Completion],
        ground_truth: Sequence[str],
        log_metric: Callable[[str, float], None] | None = None,
        **columns: Any,
    ) -> list[float]:
        pairs = zip(completions, ground_truth, strict=True)
        results = [score(_text(completion), truth, **self.options).metrics() for completion, truth in pairs]
        if log_metric and results:
            for name in METRICS:
                log_metric(f"trace_tasks/{name}", sum(metrics[name] for metrics in results) / len(results))
        return [metrics["reward"] for metrics in results]


reward = Reward()


def _text(completion: Completion) -> str:
    """The model's last turn. A tool's output is never taken for its answer."""
    if isinstance(completion, str):
        return completion
    turns = [turn.get("content") for turn in completion if turn.get("role", "assistant") == "assistant"]
    content = (turns[-1] if turns else None) or ""
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content)


def _selected(rows: Any, columns: list[str]) -> Any:
    if isinstance(rows, Mapping) or not hasattr(rows, "select_columns"):
        raise OptionError(f'Expected one split and got a {type(rows).__name__}; pass load_dataset(..., split="train").')
    if missing := [name for name in columns if name not in (rows.column_names or columns)]:
        raise OptionError(f"The dataset lacks {listing(missing)}; pass rows as load_dataset gives them.")
    return rows.select_columns(columns)


def _typed(rows: Any, *chats: str) -> dict[str, Any]:
    import datasets

    # Given features, a stream would encode each decoded picture again, at several times the cost of drawing it.
    if isinstance(rows, datasets.IterableDataset):
        return {}
    chat = datasets.List({"role": datasets.Value("string"), "content": datasets.Value("string")})
    return {"features": datasets.Features(rows.features | dict.fromkeys(chats, chat)), "writer_batch_size": 100}


def _grpo_row(prompt: str) -> dict[str, Messages]:
    return {"prompt": [{"role": "user", "content": prompt}]}


def _sft_row(prompt: str, *texts: str) -> dict[str, Messages]:
    return _grpo_row(prompt) | {"completion": [{"role": "assistant", "content": "\n\n".join(texts)}]}
