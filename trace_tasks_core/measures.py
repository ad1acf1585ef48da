"""One thing in a picture, and what can be read off it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from .fumbles import slipped
from .mentions import mention

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Thing(Generic[T]):
    """`id` is what the drawing places it as, `name` what the working calls it, and `value` what tests are given."""

    id: str
    name: str
    value: T

    def __str__(self) -> str:
        return mention(self.name, self.id)


@dataclass(frozen=True)
class Measure(Generic[T]):
    """Something to read off each thing. `place` says where, if not on the thing. `slips` are ways to misread it."""

    name: str
    of: Callable[[T], Any]
    place: Callable[[T], str] | None = None
    text: Callable[[Any], str] = str
    slips: Mapping[str, Callable[[T], Any]] = field(default_factory=dict)
    preposition: str = "for"
    """What joins a reading to its thing, as in `52 at noon`."""

    def id_of(self, thing: Thing[T]) -> str:
        """The placed thing from which it is read."""
        return self.place(thing.value) if self.place else thing.id

    def reading(self, thing: Thing[T]) -> str:
        """`52 for Harbour`, for a step."""
        return f"{self._said(thing)} {self.preposition} {thing}"

    def aside(self, thing: Thing[T]) -> str:
        """`Harbour (52)`, for a step."""
        return f"{thing} ({self._said(thing)})"

    def _said(self, thing: Thing[T]) -> str:
        text = self.text(self.of(thing.value))
        return mention(text, self.place(thing.value)) if self.place else text

    def reader(self) -> Callable[[T], Any]:
        """`of`, unless this run misreads it."""
        return slipped(self.of, self.slips)
