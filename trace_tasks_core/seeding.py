"""Named random streams, built on SHAKE-128 alone so that no Python or NumPy release can change a draw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b, shake_128
from itertools import islice
from struct import Struct
from typing import TypeVar

T = TypeVar("T")

_BLOCK = Struct("<32Q")


def digest(*parts: object) -> int:
    """A 64-bit hash of the parts' text, equal in every process."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest(), "big")


class Stream:
    """A tape of random 64-bit words, fixed by its name. Each simple draw reads exactly one word."""

    __slots__ = ("_name", "_tape", "used")

    def __init__(self, *name: str | int) -> None:
        self._name = "/".join(map(str, name))
        self._tape: list[int] = []
        self.used = 0

    def word(self) -> int:
        """The next 64 raw bits."""
        position = self.used
        self.used = position + 1
        if position == len(self._tape):
            self._tape += _BLOCK.unpack(shake_128(f"{self._name}#{position}".encode()).digest(_BLOCK.size))
        return self._tape[position]

    def below(self, count: int) -> int:
        """One of 0 to `count - 1`."""
        if count < 1:
            raise ValueError("Cannot draw from an empty range; call require(...) on it first.")
        return self.word() * count >> 64

    def integer(self, low: int, high: int) -> int:
        """One of `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def uniform(self, low: float = 0.0, high: float = 1.0) -> float:
        """A number from `low` up to `high`."""
        return low + (high - low) * ((self.word() >> 11) / 9007199254740992)

    def chance(self, probability: float = 0.5) -> bool:
        """True with the given probability."""
        return self.word() >> 11 < probability * 9007199254740992

    def pick(self, items: Sequence[T]) -> T:
        """One item, uniformly."""
        return items[self.below(len(items))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        """One key, in proportion to its whole-number weight."""
        left = self.below(sum(weights.values()))
        return next(item for item, weight in weights.items() if (left := left - weight) < 0)

    def deal(self, items: Sequence[T]) -> Iterator[T]:
        """The items in random order, paying only for those that are taken."""
        moved: dict[int, int] = {}
        count = len(items)
        for position in range(count):
            other = position + (self.word() * (count - position) >> 64)
            yield items[moved.get(other, other)]
            moved[other] = moved.get(position, position)

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        """`count` items from different positions, in random order."""
        if count > len(items):
            raise ValueError(f"Cannot draw {count} of {len(items)} items; call require(...) on the size first.")
        return list(islice(self.deal(items), count))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """All the items, in random order."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.word() * (last + 1) >> 64
            order[last], order[other] = order[other], order[last]
        return order

    def fork(self, name: str | int) -> "Stream":
        """An independent stream, the same however much of this one has been read."""
        return Stream(self._name, name)

    def rewound(self, edits: Mapping[int, int] | None = None) -> "Stream":
        """This stream from its start, with the words at the given positions (already read) replaced."""
        copy = Stream(self._name)
        copy._tape = self._tape.copy()
        for position, word in (edits or {}).items():
            copy._tape[position] = word
        return copy
