"""Grounded visual-reasoning examples, generated from a seed, as a Hugging Face dataset."""

import json
import re
import warnings
from collections.abc import Iterator, Sequence
from copy import copy, deepcopy
from functools import wraps
from hashlib import blake2b
from importlib import import_module
from typing import Any

import datasets
from datasets.iterable_dataset import ExamplesIterable
from datasets.utils.info_utils import is_small_dataset

from trace_tasks_core.configs import configs
from trace_tasks_core.errors import GenerationError, OptionError, TraceTasksError, unknown
from trace_tasks_core.notebook import show
from trace_tasks_core.plan import LazyRow, Plan, illegible_tasks
from trace_tasks_core.registry import code_hash, list_tasks
from trace_tasks_core.row_sequence import rows
from trace_tasks_core.rows import generate, replay
from trace_tasks_core.schema import Spec
from trace_tasks_core.scoring import Score, score
from trace_tasks_core.shards import ShardCount, cut, share
from trace_tasks_core.small_text import SmallTextWarning, without_notice

__all__ = [
    "GenerationError",
    "OptionError",
    "Score",
    "SmallTextWarning",
    "TraceTasks",
    "TraceTasksError",
    "features",
    "generate",
    "illegible_tasks",
    "list_tasks",
    "load_dataset",
    "register",
    "replay",
    "rows",
    "score",
    "show",
]

DATASET_NAME = "trace_tasks"

_NOISY = ("noise", "mixed", "photo", "scan")
_NOISY_BATCH_ROWS = 10  # a noisy picture takes about a megabyte
_TOOLS = {
    "build": "build", "verify": "build", "push": "hub", "evaluate": "evaluate", "audit": "audit",
    "Curriculum": "curriculum",
}  # fmt: skip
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


class RowStream(ExamplesIterable):  # type: ignore[misc]
    """Gives each node or worker one stretch of the rows. Shards dealt in turn would line up with a mixture's period."""

    def __init__(self, generate: Any, arguments: dict[str, Any], *, paired: bool) -> None:
        super().__init__(generate, arguments)
        self._paired, self._cut_as_stock = paired, not paired

    @property
    def num_shards(self) -> int:
        return ShardCount(super().num_shards)

    def shard_data_sources(self, num_shards: int, index: int, contiguous: bool = True) -> "RowStream":
        shards = share(self.kwargs["shards"], index, num_shards, paired=self._paired, rotated=not contiguous)
        stream = self._over(shards)
        stream._cut_as_stock &= num_shards == 1
        return stream

    def shuffle_data_sources(self, generator: Any) -> "RowStream":
        shards = list(self.kwargs["shards"])
        deepcopy(generator).shuffle(shards)
        return self._over(shards)

    def reshard_data_sources(self) -> "RowStream":
        return self._over(self.kwargs["shards"])

    def _over(self, shards: list[range]) -> "RowStream":
        stream = copy(self)
        stream.kwargs, stream._state_dict = {**self.kwargs, "shards": shards}, None
        return stream

    def __iter__(self) -> Iterator[tuple[int, LazyRow]]:
        saved_by_stock = self._state_dict and self._state_dict["type"].endswith(ExamplesIterable.__name__)
        if saved_by_stock and not self._cut_as_stock:
            raise OptionError(
                "This position was saved by release 0.1.0, which cut a shared, shuffled or twinned stream in other "
                "places, so it would repeat some rows and skip others. Go on without it, and with a `start` past the "
                "old stream's last row."
            )
        yield from super().__iter__()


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
        if self.plan.degradation in _NOISY:
            own["writer_batch_size"] = own.get("writer_batch_size") or _NOISY_BATCH_ROWS
        # The cache folder is named by this hash, so other code or options never meet these rows.
        settings = json.dumps([code_hash(), self.plan.options.as_dict()], default=str)
        version = blake2b(settings.encode(), digest_size=8).hexdigest()
        super().__init__(dataset_name=DATASET_NAME, config_name=self.plan.name, hash=version, **own)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(description=__doc__, features=features(self.plan.spec), license="Apache-2.0")

    def _split_generators(self, dl_manager: object) -> list[datasets.SplitGenerator]:
        options = self.plan.options
        shards = {split: cut(self.plan.indices(split), paired=options.twins) for split in options.num_examples}
        return [datasets.SplitGenerator(split, {"split": split, "shards": shards[split]}) for split in shards]

    def _get_examples_iterable_for_split(self, split_generator: datasets.SplitGenerator) -> RowStream:
        return RowStream(self._generate_examples, split_generator.gen_kwargs, paired=self.plan.options.twins)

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


def load_dataset(
    name: str = "all",
    *,
    split: Any = None,
    streaming: bool = False,
    num_proc: int | None = None,
    cache_dir: Any = None,
    keep_in_memory: bool | None = None,
    download_mode: Any = None,
    download_config: Any = None,
    verification_mode: Any = None,
    **options: Any,
) -> Any:
    """Load a config, as `datasets.load_dataset` would. A stream draws each row when it is read."""
    settings: dict[str, Any] = {"config_name": name, "cache_dir": cache_dir and str(cache_dir), **options}
    builder = TraceTasks(**settings)
    download_mode = datasets.DownloadMode(download_mode or datasets.DownloadMode.REUSE_DATASET_IF_EXISTS)
    if streaming:
        if num_proc is not None:
            warnings.warn("num_proc has no effect on a stream; read it with a DataLoader's workers.", stacklevel=2)
        return builder.as_streaming_dataset(split)
    builder.check_split(split)
    counts = builder.plan.options.num_examples
    if isinstance(split, str) and split in counts and len(counts) > 1:  # rows do not depend on the other splits
        settings["num_examples"] = {split: counts[split]}
        with without_notice():
            builder = TraceTasks(**settings)
    builder.download_and_prepare(
        download_config=download_config,
        download_mode=download_mode,
        verification_mode=verification_mode,
        num_proc=num_proc,
    )
    in_memory = is_small_dataset(builder.info.dataset_size) if keep_in_memory is None else keep_in_memory
    return builder.as_dataset(split, in_memory=in_memory)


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
    """The names in `_TOOLS` are imported on first use, as the tools import this module."""
    if name not in _TOOLS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"trace_tasks_tools.{_TOOLS[name]}"), name)
