"""Grounded visual-reasoning examples, generated from a seed, as a Hugging Face dataset."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import wraps
from hashlib import blake2b
from importlib import import_module
from typing import Any

import datasets

from trace_tasks_core.configs import configs
from trace_tasks_core.errors import GenerationError, OptionError, TraceTasksError, unknown
from trace_tasks_core.plan import LazyRow, Plan
from trace_tasks_core.registry import code_hash, list_tasks
from trace_tasks_core.rows import generate, replay
from trace_tasks_core.schema import Spec
from trace_tasks_core.scoring import Score, score

__all__ = [
    "GenerationError",
    "OptionError",
    "Score",
    "TraceTasks",
    "TraceTasksError",
    "features",
    "generate",
    "list_tasks",
    "load_dataset",
    "register",
    "replay",
    "score",
]

DATASET_NAME = "trace_tasks"

_SHARDS = 960  # divides evenly among most counts of nodes and workers, and costs little before the first row
_TOOLS = {"build": "build", "verify": "build", "push": "hub", "evaluate": "evaluate", "audit": "audit"}
_BUILDER_ARGUMENTS = (
    "base_path", "cache_dir", "data_dir", "data_files", "features", "info", "repo_id", "storage_options", "token",
    "writer_batch_size",
)  # fmt: skip


def features(spec: dict[str, Spec]) -> datasets.Features:
    """The `datasets` features of a plan's columns."""

    def feature(part: Spec) -> Any:
        if isinstance(part, dict):
            return {name: feature(inner) for name, inner in part.items()}
        if isinstance(part, list):
            return datasets.List(feature(part[0]))
        return datasets.Image() if part == "image" else datasets.Value(part)

    return datasets.Features(feature(spec))


class _Configs:
    """Lists the configs when first asked, so that an entry point's module may itself import this one."""

    def __get__(self, instance: object, owner: type) -> list[datasets.BuilderConfig]:
        return [datasets.BuilderConfig(name, version=datasets.Version("1.0.0")) for name in configs()]


class TraceTasks(datasets.GeneratorBasedBuilder):  # type: ignore[misc]
    """The live builder. Keyword arguments other than `DatasetBuilder`'s own are the dataset's options."""

    BUILDER_CONFIGS = _Configs()
    DEFAULT_CONFIG_NAME = "all"
    DEFAULT_WRITER_BATCH_SIZE = 100

    def __init__(self, *, config_name: str | None = None, **arguments: Any) -> None:
        own = {name: arguments.pop(name) for name in _BUILDER_ARGUMENTS if name in arguments}
        for name in ("dataset_name", "hash"):
            arguments.pop(name, None)
        self.plan = Plan(config_name or self.DEFAULT_CONFIG_NAME, **arguments)
        # The cache folder is named by this hash, so other code or options never meet these rows.
        settings = json.dumps([code_hash(), self.plan.options.as_dict()], default=str)
        version = blake2b(settings.encode(), digest_size=8).hexdigest()
        super().__init__(dataset_name=DATASET_NAME, config_name=self.plan.name, hash=version, **own)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=__doc__, features=features(self.plan.spec), license="Apache-2.0")

    def _split_generators(self, dl_manager: object) -> list[datasets.SplitGenerator]:
        return [
            datasets.SplitGenerator(
                split, gen_kwargs={"split": split, "shards": _cut(self.plan.indices(split), _SHARDS)}
            )
            for split in self.plan.options.num_examples
        ]

    def _generate_examples(self, split: str, shards: Sequence[range]) -> Iterator[tuple[int, LazyRow]]:
        for shard in shards:
            for index in shard:
                yield index, LazyRow(self.plan, split, index)

    def as_streaming_dataset(self, split: Any = None, *arguments: Any, **named: Any) -> Any:
        self.check_split(split)
        return super().as_streaming_dataset(split, *arguments, **named)

    def as_dataset(self, split: Any = None, *arguments: Any, **named: Any) -> Any:
        self.check_split(split)
        return super().as_dataset(split, *arguments, **named)

    def check_split(self, split: Any) -> None:
        """Refuse a mistyped split, also inside a slice or a sum such as `train[:10]+test`."""
        for part in split if isinstance(split, list | tuple) else [split]:
            for name in re.sub(r"\[.*?\]", "", part).split("+") if isinstance(part, str) else ():
                if name.strip() not in (*self.plan.options.num_examples, "all"):
                    raise unknown("split", name, self.plan.options.num_examples)


def _cut(indices: range, most: int) -> list[range]:
    count = min(most, len(indices))
    return [indices[len(indices) * shard // count : len(indices) * (shard + 1) // count] for shard in range(count)]


def load_dataset(
    name: str = "all",
    *,
    split: Any = None,
    streaming: bool = False,
    num_proc: int | None = None,
    cache_dir: Any = None,
    **options: Any,
) -> Any:
    """Load a config, as `datasets.load_dataset` would. A stream draws each row when it is read."""
    builder = TraceTasks(config_name=name, cache_dir=cache_dir and str(cache_dir), **options)
    if streaming:
        return builder.as_streaming_dataset(split)
    builder.check_split(split)
    counts = builder.plan.options.num_examples
    if isinstance(split, str) and split in counts and len(counts) > 1:  # rows do not depend on the other splits
        options["num_examples"] = {split: counts[split]}
        return load_dataset(name, split=split, num_proc=num_proc, cache_dir=cache_dir, **options)
    builder.download_and_prepare(num_proc=num_proc)
    return builder.as_dataset(split)


def register() -> None:
    """Make `datasets.load_dataset("trace_tasks", ...)` reach the live builder. It wraps a private function."""
    stock = datasets.load.dataset_module_factory
    if getattr(stock, "serves_trace_tasks", False):
        return

    @wraps(stock)
    def factory(path: str, *arguments: Any, **named: Any) -> Any:
        if path == DATASET_NAME:
            return datasets.load.DatasetModule(__name__, code_hash(), {"dataset_name": DATASET_NAME})
        return stock(path, *arguments, **named)

    factory.__dict__["serves_trace_tasks"] = True
    datasets.load.dataset_module_factory = datasets.inspect.dataset_module_factory = factory


def __getattr__(name: str) -> Any:
    """`build`, `verify`, `push`, `evaluate` and `audit` are imported on first use, as the tools import this module."""
    if name not in _TOOLS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"trace_tasks_tools.{_TOOLS[name]}"), name)
