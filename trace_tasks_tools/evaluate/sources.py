"""Where the rows of an evaluation come from: generated live, or read from a built folder."""

import os
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from itertools import accumulate
from typing import Any, Protocol

from pyarrow.parquet import ParquetFile

from trace_tasks_core.errors import OptionError
from trace_tasks_core.mixture import ORDERS
from trace_tasks_core.options import LATER_OPTIONS, Options, one_of
from trace_tasks_core.phrases import counted, listing
from trace_tasks_core.plan import Plan
from trace_tasks_core.rows import Row, row_id
from trace_tasks_core.splits import SPLITS

from ..build.errors import BuildError
from ..build.folder import Folder
from ..build.manifest import finished_manifest
from ..build.recipe import NATIVE, Slot
from ..report.tables import some
from .clicked import point_tasks
from .in_words import check_describable, in_words, options_for_text


class Source(Protocol):
    """One split's rows by position. `settings` holds all that decides them, except how many there are."""

    settings: dict[str, Any]

    @property
    def size(self) -> int:
        """How many rows there are."""

    def row(self, position: int) -> Row:
        """A row, with its picture as PNG bytes."""

    def ids(self) -> Iterator[str]:
        """Every row's id, in order, without drawing."""


def open_source(
    name: str | None, split: str, data: str | os.PathLike[str] | None, options: Mapping[str, Any], text: bool = False
) -> Source:
    """The rows of a config with these options, or those in the built folder `data`. With `text`, put into words."""
    one_of("split", split, SPLITS)
    if text:
        source = InWords(open_source(name, split, data, options_for_text(options) if data is None else options))
        _say_what_is_left_out(source)
        return source
    if data is None:
        return Generated(name or "all", split, options)
    if given := [option for option, value in options.items() if value is not None]:
        raise OptionError(
            f"The rows in {data} are already built, so {listing(given)} cannot apply; drop one or the other."
        )
    return Built(data, name, split)


def in_every_order(source: Source) -> list[Source]:
    """The source, then the rows that earlier releases gave for its options, where tasks took turns differently."""
    if isinstance(source, InWords):
        return [InWords(one) for one in in_every_order(source.pictured)]
    if not isinstance(source, Generated):
        return [source]
    return [source, *(source.in_order(order) for order in reversed(ORDERS) if order < source.settings["order"])]


class Generated:
    """Rows made on demand."""

    def __init__(self, name: str, split: str, options: Mapping[str, Any]) -> None:
        self._plan, self._split = Plan(name, **options), split
        self._indices = self._plan.indices(split)
        self.size = len(self._indices)
        plan = self._plan
        self.settings = _settings(
            name, split, plan.options.as_dict(), plan.task_versions(), plan.editions(), plan.order, plan.top_levels
        )

    def in_order(self, order: int) -> "Generated":
        """The rows that these options give when the tasks take turns by another rule."""
        source = copy(self)
        source._plan, source.settings = self._plan.in_order(order), self.settings | {"order": order}
        return source

    def row(self, position: int) -> Row:
        return self._plan.row(self._split, self._indices[position])

    def ids(self) -> Iterator[str]:
        return (row_id(self._plan.question(self._split, index)) for index in self._indices)


class Built:
    """Rows from a finished build, which an older release may have made. One row group is in memory at a time."""

    def __init__(self, location: str | os.PathLike[str], name: str | None, split: str) -> None:
        self._folder = Folder(location)
        manifest, where = finished_manifest(self._folder), self._folder.name
        if name is None and len(manifest.configs) > 1:
            raise OptionError(f"{where} holds the configs {listing(manifest.configs)}; choose one with --config.")
        name = one_of(f"config (in {where})", name or manifest.configs[0], manifest.configs)
        recipe = manifest.recipes[manifest.configs.index(name)]
        if recipe.format != NATIVE:
            raise OptionError(f"{where} is in the {recipe.format} format; give its --config and options, not --data.")
        self.size = recipe.counts[one_of(f"split (in {where})", split, list(recipe.counts))]
        self.settings = _settings(
            name, split, recipe.options, recipe.task_versions, recipe.editions, recipe.order, recipe.top_levels
        )
        self._slots, self._shard_rows = [slot for slot in recipe.slots() if slot.split == split], recipe.shard_rows
        self._first, self._group = 0, list[Row]()  # the row group in memory, and the position of its first row

    def row(self, position: int) -> Row:
        if not 0 <= position - self._first < len(self._group):
            number, offset = divmod(position, self._shard_rows)
            with self._shard(self._slots[number]) as file:
                sizes = (file.metadata.row_group(group).num_rows for group in range(file.num_row_groups))
                starts = [0, *accumulate(sizes)]
                group = bisect_right(starts, offset) - 1
                self._first, self._group = position - offset + starts[group], file.read_row_group(group).to_pylist()
        return dict(self._group[position - self._first])

    def ids(self) -> Iterator[str]:
        for slot in self._slots:
            with self._shard(slot) as file:
                ids = file.read(columns=["id"])["id"].to_pylist()
            yield from ids

    @contextmanager
    def _shard(self, slot: Slot) -> Iterator[Any]:
        try:
            with self._folder.open(slot.path) as raw:
                if (file := ParquetFile(raw)).metadata.num_rows != len(slot.indices):
                    raise ValueError("it has the wrong number of rows")
                yield file
        except (OSError, ValueError) as error:
            where = self._folder.name
            raise BuildError(f"Cannot read {slot.path} in {where} ({error}); run trace-tasks verify on it.") from error


class InWords:
    """Another source's rows, whose prompts describe the picture and ask for the answer alone.

    Rows that ask for a point are passed over, so the rest are still those of a run with pictures.
    """

    def __init__(self, pictured: Source) -> None:
        self.pictured, self.left_out = pictured, point_tasks(pictured.settings)
        if not pictured.settings.get("describe"):
            check_describable(pictured.settings["task_versions"])
        # Whether the rows came with their descriptions makes no difference to the run.
        kept = {name: value for name, value in pictured.settings.items() if name != "describe"}
        self.settings: dict[str, Any] = {"text": True, **kept, "mode": "answer_only"}

    @cached_property
    def size(self) -> int:
        return len(self._positions)

    @cached_property
    def _positions(self) -> Sequence[int]:
        if not self.left_out:
            return range(self.pictured.size)
        return [position for position, one in enumerate(self.pictured.ids()) if self._is_asked(one)]

    def _is_asked(self, one: str) -> bool:
        return one.partition(".")[0] not in self.left_out

    def row(self, position: int) -> Row:
        return in_words(self.pictured.row(self._positions[position]))

    def ids(self) -> Iterator[str]:
        return filter(self._is_asked, self.pictured.ids())


def _say_what_is_left_out(source: InWords) -> None:
    why = f"A description has no place to click, so --text cannot ask {some(source.left_out)}."
    if source.pictured.size and not source.size:
        raise OptionError(f"{why} Drop --text, or choose other tasks.")
    if count := source.pictured.size - source.size:
        warnings.warn(f"{why} It leaves out {counted(count, 'row')}.", stacklevel=2)


def _settings(
    name: str,
    split: str,
    options: Mapping[str, Any],
    versions: Mapping[str, int],
    editions: Mapping[str, str],
    order: int,
    top_levels: Mapping[str, int],
) -> dict[str, Any]:
    deciding = {option: value for option, value in options.items() if option not in ("num_examples", "trace")}
    # These are written only when in use, so that a run without them has the settings that it always had.
    deciding["top_levels"] = top_levels
    unused: dict[str, Any] = Options.parse().as_dict() | {"top_levels": {}}
    for option in (*LATER_OPTIONS, "top_levels"):
        if option in deciding and deciding[option] == unused[option]:
            del deciding[option]
    return {"config": name, "split": split, **deciding, "task_versions": versions, "editions": editions, "order": order}
