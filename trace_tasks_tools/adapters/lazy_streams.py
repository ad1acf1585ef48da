"""Changes to a stream that leave its rows unread, so that those which it passes over are never drawn.

`IterableDataset.map` reads every row that goes by, and `datasets` has no public step that does not. So these classes
extend its private base class, and tests hold them to that promise.
"""

from collections.abc import Callable, Iterator, Mapping
from copy import copy, deepcopy
from functools import cached_property
from typing import Any, Self

import datasets
from datasets.iterable_dataset import _BaseExamplesIterable

from ..curriculum.stream import DealtRows

Reshape = Callable[[Mapping[str, Any]], dict[str, Any]]


def is_undecoded(stream: Any) -> bool:
    """Whether a stream's rows are still as the live builder gave them, with nothing decoded or formatted."""
    rows = stream._ex_iterable
    return bool(stream.features) and not (rows.is_typed or rows.iter_arrow or stream._formatting)


def is_dealt(stream: Any) -> bool:
    """Whether any of a stream's rows come from a curriculum, which keeps their position itself."""
    steps = [stream._ex_iterable]
    while steps:
        step = steps.pop()
        if isinstance(step, DealtRows):
            return True
        steps += [step.ex_iterable] if hasattr(step, "ex_iterable") else getattr(step, "ex_iterables", [])
    return False


def reshaped(stream: Any, reshape: Reshape, features: Any) -> Any:
    """An undecoded stream with `reshape` applied to each row as it is read. `features` types the result."""
    return _with_rows(stream, _Reshaped(stream._ex_iterable, reshape, tuple(features)), features)


def as_one_shard(stream: Any) -> Any:
    """The same rows in the same order, as a single shard."""
    return _with_rows(stream, _OneShard(stream._ex_iterable), stream.features)


def never_shuffled(stream: Any) -> Any:
    """The same stream, which `shuffle` leaves as it is."""
    return _with_rows(stream, stream._ex_iterable, stream.features, _NeverShuffled)


class _NeverShuffled(datasets.IterableDataset):  # type: ignore[misc]
    """TRL shuffles by default, and its buffer would hold 1,000 rows back. They are in random order already."""

    def shuffle(self, *arguments: Any, **named: Any) -> Self:
        return self


def _with_rows(stream: Any, rows: "_Step", features: Any, kind: Any = datasets.IterableDataset) -> Any:
    info = stream.info.copy()
    info.features = features
    return kind(
        rows,
        info=info,
        split=stream.split,
        formatting=stream._formatting,
        distributed=deepcopy(stream._distributed),
        token_per_repo_id=stream._token_per_repo_id,
    )


class _Step(_BaseExamplesIterable):  # type: ignore[misc]
    """Passes rows, shards and state through."""

    def __init__(self, ex_iterable: Any) -> None:
        super().__init__()
        self.ex_iterable = ex_iterable  # `datasets` walks a chain of steps by this name

    def __iter__(self) -> Iterator[tuple[Any, Mapping[str, Any]]]:
        yield from self.ex_iterable

    @property
    def num_shards(self) -> int:
        count: int = self.ex_iterable.num_shards  # not converted: the builder's count says how it may be divided
        return count

    def shuffle_data_sources(self, *arguments: Any, **named: Any) -> Self:
        return self._over(self.ex_iterable.shuffle_data_sources(*arguments, **named))

    def shard_data_sources(self, *arguments: Any, **named: Any) -> Self:
        return self._over(self.ex_iterable.shard_data_sources(*arguments, **named))

    def reshard_data_sources(self) -> Self:
        return self._over(self.ex_iterable.reshard_data_sources())

    def _init_state_dict(self) -> Any:
        self._state_dict = self.ex_iterable._init_state_dict()
        return self._state_dict

    def _over(self, ex_iterable: Any) -> Self:
        step = copy(self)
        step.ex_iterable, step._state_dict = ex_iterable, None
        return step


class _Reshaped(_Step):
    def __init__(self, ex_iterable: Any, reshape: Reshape, columns: tuple[str, ...]) -> None:
        super().__init__(ex_iterable)
        self.reshape, self.columns = reshape, columns

    def __iter__(self) -> Iterator[tuple[Any, Mapping[str, Any]]]:
        for key, row in self.ex_iterable:
            yield key, _ReshapedRow(row, self.reshape, self.columns)

    def _init_state_dict(self) -> Any:
        # The keys are those of `map`, so that a position saved from a mapped stream loads here.
        self._state_dict = {
            "examples_iterable": self.ex_iterable._init_state_dict(),
            "previous_state": None,
            "num_examples_since_previous_state": 0,
            "previous_state_example_idx": 0,
            "type": type(self).__name__,
        }
        return self._state_dict


class _ReshapedRow(Mapping[str, Any]):
    def __init__(self, source: Mapping[str, Any], reshape: Reshape, columns: tuple[str, ...]) -> None:
        self._source, self._reshape, self._columns = source, reshape, columns

    @cached_property
    def _row(self) -> dict[str, Any]:
        return self._reshape(self._source)

    def __getitem__(self, column: str) -> Any:
        return self._row[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)


class _OneShard(_Step):
    @property
    def num_shards(self) -> int:
        return 1

    @property
    def is_typed(self) -> bool:
        return bool(self.ex_iterable.is_typed)

    @property
    def features(self) -> Any:
        return self.ex_iterable.features

    def shard_data_sources(self, num_shards: int, index: int, contiguous: bool = True) -> Self:
        if index:
            raise IndexError(
                f"This stream is one shard, so it has no shard {index}; shard the rows that it is made of."
            )
        return self._over(self.ex_iterable)
