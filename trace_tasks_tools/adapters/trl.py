"""Datasets, a reward and an adaptive run for TRL's GRPO and SFT trainers. Nothing here imports TRL or PyTorch."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import whole
from trace_tasks_core.phrases import listing
from trace_tasks_core.reply_formats import worked_reply
from trace_tasks_core.scoring import METRICS, Score, check_options

from .chats import chat, checked_system
from .reward_options import scored, warn_of_unseen_cuts
from .trl_endings import Endings, token_ids, tokenizer_of
from .trl_logs import Rollout, figures
from .trl_replies import Completion, reply_text
from .trl_resume import resume

if TYPE_CHECKING:  # they load the drawing code, which a reward does not need
    from ..curriculum import Curriculum
    from .trl_live import LiveRun

__all__ = ["Completion", "Messages", "Reward", "grpo_dataset", "live_grpo", "resume", "reward", "sft_dataset"]

Messages = list[dict[str, str]]
LogMetric = Callable[[str, float], None]

_KEPT = ("id", "task_id", "level", "image")
_KEPT_IF_THERE = ("reply_format",)
_UNNAMED = "reward"
_MOST_TOKENS = 10**9


def live_grpo(
    course: "Curriculum",
    *,
    system: str | None = None,
    reward_funcs: Any = (),
    callbacks: Any = (),
    **options: Any,
) -> dict[str, Any]:
    """The `train_dataset`, `reward_funcs` and `callbacks` with which a `GRPOTrainer` follows a curriculum.

    `options` are those of `Reward`. Your own `reward_funcs` and `callbacks` come after the curriculum's.
    """
    from ..curriculum import Curriculum
    from ..curriculum.stream import endless_stream
    from .lazy_streams import as_one_shard, never_shuffled
    from .trl_live import LiveRun

    if not isinstance(course, Curriculum):
        raise OptionError(f'live_grpo takes a curriculum, such as tt.Curriculum("all"), not {course!r:.60}.')
    run = LiveRun(course)
    chats = _grpo_chats(endless_stream(course.plan, run.dealer.deal), system)
    return {
        "train_dataset": never_shuffled(as_one_shard(chats)),
        "reward_funcs": [_LiveReward(run, **options), *_listed(reward_funcs)],
        "callbacks": [run, *_listed(callbacks)],
    }


def grpo_dataset(rows: Any, *, system: str | None = None) -> Any:
    """One split, prepared or streamed, with a chat `prompt`, the `image`, and the `ground_truth` for `reward`."""
    chats = _grpo_chats(rows, system)
    # GRPO needs its processes to take turns at one sequence of rows. Given several shards, Accelerate hands each
    # process its own instead, and replies to different questions are then ranked against each other.
    if _is_stream(chats) and os.environ.get("WORLD_SIZE", "1") != "1":
        from .lazy_streams import as_one_shard, is_dealt

        if is_dealt(chats):
            raise OptionError(
                "A curriculum's stream gives each process other rows, and GRPO would rank replies to different "
                "questions as one group. Use GRPOTrainer(model, args=settings, **live_grpo(course))."
            )
        return as_one_shard(chats)
    return chats


def sft_dataset(rows: Any, *, rationale: bool = True, system: str | None = None) -> Any:
    """One split as `prompt`, `completion` and `image`. The completion is the rationale, if wanted, then the target."""
    texts = ["prompt", "target", "rationale"] if rationale else ["prompt", "target"]
    to_chats = partial(_sft_row, checked_system(system))
    return _with_chats(rows, [*_KEPT, *texts], to_chats, texts, ["prompt", "completion"])


class Reward:
    """A reward function for `GRPOTrainer(reward_funcs=...)`. `options` are those of `score`.

    `name` sets it apart from another in the logs. It learns from the trainer that calls it how a finished reply ends;
    for a trainer that does not show this, give `eos_token_id`, `max_completion_length` or both.
    """

    def __init__(
        self,
        *,
        name: str = _UNNAMED,
        eos_token_id: int | Sequence[int] | None = None,
        max_completion_length: int | None = None,
        **options: Any,
    ) -> None:
        check_options(options, own=("name", "eos_token_id", "max_completion_length"))
        if not isinstance(name, str) or not name.strip():
            raise OptionError(f'name must be text for the logs, such as "answer", not {name!r}.')
        self.options = options
        self.__name__ = name  # TRL logs the function under this name
        self._prefix = "trace_tasks" if name == _UNNAMED else f"trace_tasks/{name}"
        self._endings = _given_endings(eos_token_id, max_completion_length)

    def __call__(
        self,
        prompts: Sequence[Any],
        completions: Sequence[Completion],
        ground_truth: Sequence[str],
        log_metric: LogMetric | None = None,
        completion_ids: Sequence[Sequence[int]] | None = None,
        **columns: Any,
    ) -> list[float]:
        trainer = getattr(log_metric, "__self__", None)  # TRL passes no settings, but this is a method of the trainer
        if getattr(trainer, "reward_func_names", []).count(self.__name__) > 1:
            warnings.warn(
                f"Two rewards are logged as {self.__name__!r}, so their figures mix; give each its own name=.",
                stacklevel=1,
            )
        cuts = (
            [False] * len(completions) if completion_ids is None else self._cuts(completion_ids, ground_truth, trainer)
        )
        all_tokens = [None] * len(completions) if completion_ids is None else completion_ids
        scores = [
            scored(reply_text(completion, truth, tokens, tokenizer_of(trainer)), truth, self.options, cut=cut)
            for completion, truth, tokens, cut in zip(completions, ground_truth, all_tokens, cuts, strict=True)
        ]
        logged = self._report(scores, columns) if scores else {}
        if log_metric:
            for name, value in logged.items():
                log_metric(f"{self._prefix}/{name}", value)
        return [score.reward for score in scores]

    def _report(self, scores: Sequence[Score], columns: Mapping[str, Any]) -> dict[str, float]:
        """Take in a round's scores, and give the figures to log."""
        return {name: fmean(score.metrics()[name] for score in scores) for name in METRICS}

    def _cuts(self, completion_ids: Sequence[Sequence[int]], truths: Sequence[str], trainer: Any) -> list[bool]:
        if endings := self._endings or Endings.of(trainer):
            return [endings.is_cut(tokens) for tokens in completion_ids]
        warn_of_unseen_cuts(self.options, truths, "Give Reward the tokenizer's eos_token_id")
        return [False] * len(completion_ids)


class _LiveReward(Reward):
    """Also tells the curriculum which answers were right."""

    def __init__(self, run: "LiveRun", **options: Any) -> None:
        super().__init__(**options)
        self._run = run

    def _report(self, scores: Sequence[Score], columns: Mapping[str, Any]) -> dict[str, float]:
        rows = zip(columns["id"], columns["level"], scores, strict=True)
        own = [Rollout(row_id, level, score.answer_correct) for row_id, level, score in rows]
        # Every process logs the figures of the whole round, so TRL's mean over the processes leaves them as they are.
        return super()._report(scores, columns) | figures(self._run.report(own))


def _given_endings(eos_token_id: int | Sequence[int] | None, limit: int | None) -> Endings | None:
    end_tokens = frozenset(whole("eos_token_id", token, 0, _MOST_TOKENS) for token in token_ids(eos_token_id))
    if limit is not None:
        return Endings(end_tokens, whole("max_completion_length", limit, 1, _MOST_TOKENS))
    return Endings(end_tokens) if end_tokens else None


reward = Reward()


def _listed(given: Any) -> list[Any]:
    """TRL takes one reward or a list of them, and a reward model's name is one."""
    if given is None:
        return []
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _grpo_chats(rows: Any, system: object) -> Any:
    to_chats = partial(_grpo_row, checked_system(system))
    return _with_chats(rows, [*_KEPT, "prompt", "ground_truth"], to_chats, ["prompt"], ["prompt"])


def _with_chats(
    rows: Any, columns: list[str], to_chats: Callable[..., dict[str, Messages]], texts: list[str], chats: list[str]
) -> Any:
    """The `columns` of the rows, with the `chats` that `to_chats` makes of the `texts`."""
    import datasets

    from .lazy_streams import is_undecoded, reshaped

    columns = [*columns, *(name for name in _KEPT_IF_THERE if name in (getattr(rows, "column_names", None) or ()))]
    chosen = _selected(rows, columns)
    turns = datasets.List({"role": datasets.Value("string"), "content": datasets.Value("string")})
    features = datasets.Features((chosen.features or {}) | dict.fromkeys(chats, turns))
    if not _is_stream(rows):
        return chosen.map(to_chats, input_columns=texts, features=features, writer_batch_size=100)
    if is_undecoded(rows):
        return reshaped(rows, partial(_chat_row, columns, to_chats, texts), features)
    # Given features, this stream would encode each decoded picture again, at several times the cost of drawing it.
    return chosen.map(to_chats, input_columns=texts)


def _selected(rows: Any, columns: list[str]) -> Any:
    if isinstance(rows, Mapping) or not hasattr(rows, "select_columns"):
        raise OptionError(f'Expected one split and got a {type(rows).__name__}; pass load_dataset(..., split="train").')
    if missing := [name for name in columns if name not in (rows.column_names or columns)]:
        raise OptionError(f"The dataset lacks {listing(missing)}; pass rows as load_dataset gives them.")
    return rows.select_columns(columns)


def _is_stream(rows: Any) -> bool:
    import datasets

    return isinstance(rows, datasets.IterableDataset)


def _chat_row(
    columns: list[str], to_chats: Callable[..., dict[str, Messages]], texts: list[str], row: Mapping[str, Any]
) -> dict[str, Any]:
    return {name: row[name] for name in columns} | to_chats(*(row[name] for name in texts))


def _grpo_row(system: str | None, prompt: str) -> dict[str, Messages]:
    return {"prompt": chat(prompt, system)}


def _sft_row(system: str | None, prompt: str, target: str, rationale: str | None = None) -> dict[str, Messages]:
    reply = target if rationale is None else worked_reply(rationale, target)
    return _grpo_row(system, prompt) | {"completion": [{"role": "assistant", "content": reply}]}
