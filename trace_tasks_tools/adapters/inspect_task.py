"""The dataset as an Inspect task, which Inspect finds through the `inspect_ai` entry point."""

from base64 import b64encode
from collections.abc import Mapping
from typing import Any

from trace_tasks_core.errors import TraceTasksError
from trace_tasks_core.reply_formats import rejoined
from trace_tasks_core.scoring import METRICS, check_options, read_ground_truth

from .chats import checked_system
from .reward_options import scored

try:
    from inspect_ai import Task, task
    from inspect_ai.dataset import MemoryDataset, Sample
    from inspect_ai.model import ChatMessage, ChatMessageSystem, ChatMessageUser, ContentImage, ContentText
    from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
    from inspect_ai.solver import TaskState, generate
    from inspect_ai.util import registry_info
except ModuleNotFoundError as error:
    raise TraceTasksError(
        'The Inspect task needs inspect-ai; in the checkout, run pip install ".[inspect]".'
    ) from error

_METADATA = ("task_id", "query_id", "domain", "scene_id", "level", "ground_truth")


def _sample(row: Mapping[str, Any], system: str | None) -> Sample:
    picture = ContentImage(image=f"data:image/png;base64,{b64encode(row['image']['bytes']).decode()}")
    opening: list[ChatMessage] = [] if system is None else [ChatMessageSystem(content=system)]
    return Sample(
        id=row["id"],
        input=[*opening, ChatMessageUser(content=[picture, ContentText(text=row["prompt"])])],
        target=row["target"],
        metadata={name: row[name] for name in _METADATA},
    )


@scorer(metrics={part: [mean(), stderr()] for part in METRICS})
def trace_tasks_scorer(**options: Any) -> Scorer:
    """Scores a sample against the `ground_truth` in its metadata. `options` are those of `score`."""
    check_options(options)

    async def score_sample(state: TaskState, target: Target) -> Score:
        cut = bool(state.output.choices) and state.output.stop_reason in ("max_tokens", "model_length")
        truth = read_ground_truth(state.metadata)
        reply = rejoined(state.output.completion, _thought(state), truth.reply_format)
        result = scored(reply, truth, options, cut=cut)
        return Score(value=result.metrics(), answer=result.answer, explanation=result.status)

    return score_sample


def _thought(state: TaskState) -> str:
    """Inspect keeps a reply's think block apart from its text."""
    parts = state.output.message.content if state.output.choices else ""
    return "" if isinstance(parts, str) else "".join(part.reasoning for part in parts if part.type == "reasoning")


def trace_tasks(config: str = "all", split: str = "test", *, system: str | None = None, **options: Any) -> Task:
    """One split of a config. `options` are the builder's, such as `level`, and those of `score`, such as `strict`."""
    # Inspect imports every entry point each time it starts, so the drawing code waits until this task is asked for.
    from trace_tasks_core.options import OPTION_NAMES
    from trace_tasks_core.plan import Plan

    building = {name: _as_flag(name, value) for name, value in options.items() if name in OPTION_NAMES}
    scoring = {name: value for name, value in options.items() if name not in OPTION_NAMES}
    if _is_texts(scoring.get("resized")):
        scoring["resized"] = [int(side) if side.strip().isdecimal() else side for side in scoring["resized"]]
    check_options(scoring, own=("config", "split", "system", *OPTION_NAMES))
    system = checked_system(_unsplit(system))
    plan = Plan(config, **building)
    samples = [_sample(plan.row(split, index), system) for index in plan.indices(split)]
    return Task(
        dataset=MemoryDataset(samples, name=f"{config}/{split}"),
        solver=generate(),
        scorer=trace_tasks_scorer(**scoring),
        metadata={"task_versions": plan.task_versions(), "editions": plan.editions()},
    )


def _as_flag(name: str, value: Any) -> Any:
    """A builder option, read as its flag would be. `-T` has read it as YAML, and split any text at its commas."""
    from ..flags import parse_flag

    text = _unsplit(value)
    return parse_flag(name, text) if isinstance(text, str) else value


def _unsplit(value: Any) -> Any:
    return ",".join(value) if _is_texts(value) else value


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(part, str) for part in value)


# Inspect puts the package's name in front after a plain install, but not after an editable one.
if "/" not in registry_info(task(trace_tasks)).name:
    task(name="trace_tasks_tools/trace_tasks")(trace_tasks)
