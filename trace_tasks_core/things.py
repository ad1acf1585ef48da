"""Solving over things: each call narrows or orders them, and adds the sentence that says so.

One chain of calls gives the answer, the proof and the working. The core also runs it with each step gone wrong.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import pairwise
from typing import Any, Generic, TypeVar

from .answers import ABSENT, Answer
from .directions import Direction
from .draws import only, require
from .errors import DefinitionError
from .fumbles import CURRENT, fumbled, fumbling, guess, slipped
from .measures import Measure as Measure
from .measures import Thing as Thing
from .mentions import mention
from .phrases import counted, listing, ordinal
from .task import Solution

T = TypeVar("T")
U = TypeVar("U")

_SKIPPED, _REVERSED = "skipped", "reversed"
_NO_SLIPS: Mapping[str, Any] = {}


class Things(Generic[T]):
    """Things in an order, and the working that led to them. No call changes them: each returns new ones."""

    def __init__(self, noun: str, things: Iterable[Thing[T]], *, plural: str = "") -> None:
        self._noun, self._plural, self._items = noun, plural or f"{noun}s", tuple(things)
        self._whole = len(self._items)
        self.steps: tuple[str, ...] = ()
        if run := CURRENT.get():
            for thing in self._items:
                run.places.setdefault(thing.name, thing.id)

    def __iter__(self) -> Iterator[Thing[T]]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __str__(self) -> str:
        return listing(self._items)

    @property
    def ids(self) -> list[str]:
        """The things as a proof."""
        return [thing.id for thing in self._items]

    @property
    def one(self) -> Thing[T]:
        """The only thing. Any other number turns the draw down."""
        return guess(self._items) if fumbling() and self._items else only(self._items)

    def say(self, *sentences: str) -> "Things[T]":
        """The same things, with more working."""
        return self._then(self._items, *sentences)

    def after(self, earlier: "Things[Any]") -> "Things[T]":
        """The same things, with the working of another chain in front of their own."""
        joined = self.say()
        joined.steps = tuple(dict.fromkeys([*earlier.steps, *self.steps]))
        return joined

    def named(self, name: str) -> "Things[T]":
        """The thing that the prompt names."""
        return self._then([only(thing for thing in self._items if thing.name == name)])

    def without(self, names: Collection[str]) -> "Things[T]":
        """All but the things that the prompt names."""
        dropped = [thing for thing in self._items if thing.name in names]
        unknown = set(names) - {thing.name for thing in dropped}
        if unknown and not fumbling():
            raise DefinitionError(f"No {self._noun} is named {min(unknown)!r}. Give the names of things that are left.")
        skipped = fumbled("filter", _SKIPPED, about=f"leave out {listing(dropped)}")
        kept = [thing for thing in self._items if skipped or thing.name not in names]
        return self._then(kept, f"Dropping {listing(dropped)} leaves {listing(kept)}.")

    def where(
        self, spoken: str, test: Callable[[T], object], slips: Mapping[str, Callable[[T], object]] = _NO_SLIPS
    ) -> "Things[T]":
        """Those that pass a test, which `spoken` states: `Region is East`. `slips` are ways to get it wrong."""
        kept = self._passing(spoken, slipped(test, slips))
        return self._then(kept, *self._filtering(spoken, kept))

    def beyond(self, measure: Measure[T], way: Direction, limit: Any) -> "Things[T]":
        """Those that are strictly `above`, or `less than`, a limit. The working names the nearest that is not."""
        read = measure.reader()

        def margin(value: T) -> Any:
            return way.sign * (read(value) - limit)

        spoken = f"{measure.name} is {way} {measure.text(limit)}"
        test = slipped(lambda value: margin(value) > 0, {"limit included": lambda value: margin(value) >= 0})
        kept = self._passing(spoken, test)
        said = self._filtering(spoken, map(measure.aside, kept))
        return self._then(kept, *said, *self._nearest_miss(kept, measure, margin))

    def between(self, measure: Measure[T], low: Any, high: Any) -> "Things[T]":
        """Those from `low` to `high`, both included. The working names the nearest that is not."""
        read = measure.reader()

        def margin(value: T) -> Any:
            return min(read(value) - low, high - read(value))

        slips: dict[str, Callable[[T], object]] = {
            "lower bound only": lambda value: read(value) >= low,
            "upper bound only": lambda value: read(value) <= high,
            "bounds left out": lambda value: margin(value) > 0,
        }
        spoken = f"{measure.name} is at least {measure.text(low)} and at most {measure.text(high)}"
        kept = self._passing(spoken, slipped(lambda value: margin(value) >= 0, slips))
        said = self._filtering(spoken, map(measure.aside, kept))
        return self._then(kept, *said, *self._nearest_miss(kept, measure, margin))

    def relate(
        self, spoken: str, anchor: "Things[U]", test: Callable[[T, U], object],
        slips: Mapping[str, Callable[[T, U], object]] = _NO_SLIPS,
    ) -> "Things[T]":  # fmt: skip
        """Those that pass a test against the one thing that another chain found."""
        other, related = anchor.one.value, slipped(test, slips)
        return self.after(anchor).where(spoken, lambda value: related(value, other))

    def ranked(self, measure: Measure[T], way: Direction) -> "Things[T]":
        """All of them, starting from the `highest`, or the `earliest`. A tie turns the draw down."""
        order = self._ordered(measure, way, range(len(self)))
        return self._then(order, f"From the {way}, {measure.name} is {listing(map(measure.reading, order))}.")

    def best(self, measure: Measure[T], way: Direction) -> "Things[T]":
        """The `highest`, or the `earliest`. A tie for it turns the draw down."""
        winner, *rest = self._ordered(measure, way, [0])
        ahead = f", and the next is {measure.reading(rest[0])}" if rest else ""
        return self._then([winner], f"The {way} {measure.name} is {measure.reading(winner)}{ahead}.")

    def nth(self, rank: int, measure: Measure[T], way: Direction) -> "Things[T]":
        """The one at a rank, where 1 is the best. A tie at that rank, or before it, turns the draw down."""
        if rank == 1:
            return self.best(measure, way)
        order = self._ordered(measure, way, [rank - 1])
        leaders, rest = order[:rank], order[rank:]
        ahead = f", and the next is {measure.reading(rest[0])}" if rest else ""
        chosen = slipped(leaders[-1], {"rank ignored": leaders[0]})
        return self._then(
            [chosen],
            f"From the {way}, {measure.name} is {listing(map(measure.reading, leaders))}.",
            f"The {ordinal(rank)} {way} is {measure.reading(chosen)}{ahead}.",
        )

    def first(self) -> "Things[T]":
        """The first, in the order that they stand in."""
        require(self._items)
        chosen = guess(self._items) if fumbled("choice", _SKIPPED, about="take the first") else self._items[0]
        return self._then([chosen], f"The first of these is {chosen}.")

    def count(self) -> Solution:
        """How many there are."""
        return self.say(f"That makes {self._counted()}.").prove(len(self), self.ids)

    def total(self, measure: Measure[T]) -> Solution:
        """The sum of a measure, proved by its terms."""
        read, places = measure.reader(), [measure.id_of(thing) for thing in self._items]
        terms = [read(thing.value) for thing in self._items]
        added = " + ".join(mention(measure.text(term), place) for term, place in zip(terms, places, strict=True))
        working = f"The total of {measure.name} is {added + ' = ' if len(terms) > 1 else ''}{measure.text(sum(terms))}."
        return self.say(working).prove(sum(terms), places)

    def label(self) -> Solution:
        """The name of the only thing."""
        thing = self.one
        return self.prove(thing.name, thing.id)

    def read(self, measure: Measure[T]) -> Solution:
        """A measure of the only thing."""
        thing = self.one
        return self.prove(measure.reader()(thing.value), measure.id_of(thing))

    def order(self) -> Solution:
        """The names, in the order that they stand in."""
        return self.prove(tuple(thing.name for thing in self._items), self.ids)

    def labels(self) -> Solution:
        """The names, as a `set`."""
        return self.order()

    def click(self) -> Solution:
        """The only thing as a `point`, or `ABSENT` if none is left. The proof is a list, for a `_set` annotation."""
        found = [self.one.id] if self._items else []
        return self.prove(found[0] if found else ABSENT, found)

    def prove(self, answer: Answer, proof: str | list[str] | Mapping[str, str]) -> Solution:
        """Any other answer and proof, with the working so far."""
        return Solution(answer, proof, self.steps)

    def _then(self, things: Iterable[Thing[T]], *sentences: str) -> "Things[T]":
        following = copy(self)
        following._items, following.steps = tuple(things), (*self.steps, *sentences)
        return following

    def _counted(self) -> str:
        return counted(len(self), self._noun, self._plural)

    def _filtering(self, spoken: str, found: Iterable[object]) -> list[str]:
        """The sentence for a filter, which needs none once nothing is left."""
        if len(self) == self._whole:
            return [f"Among all the {self._plural}, {spoken} for {listing(found)}."]
        return [f"Of the {self._counted()} left, {spoken} for {listing(found)}."] if self._items else []

    def _nearest_miss(self, kept: list[Thing[T]], measure: Measure[T], margin: Callable[[T], Any]) -> list[str]:
        """The sentence for the thing that came closest to passing, if any failed."""
        passed = {thing.id for thing in kept}
        missed = [thing for thing in self._items if thing.id not in passed]
        if not missed:
            return []
        nearest = max(missed, key=lambda thing: margin(thing.value))
        return [f"The nearest miss is {measure.aside(nearest)}."]

    def _passing(self, spoken: str, test: Callable[[T], object]) -> list[Thing[T]]:
        skipped = fumbled("filter", _SKIPPED, about=spoken)
        return [thing for thing in self._items if skipped or test(thing.value)]

    def _ordered(self, measure: Measure[T], way: Direction, asked: Sequence[int]) -> list[Thing[T]]:
        """The things from the best down, with no tie at or before the positions that are `asked` for."""
        require(asked and asked[-1] in range(len(self)))
        read, fault = measure.reader(), fumbled("ranking", _SKIPPED, _REVERSED, about=f"{measure.name}, from the {way}")
        sign = 0 if fault == _SKIPPED else -way.sign if fault == _REVERSED else way.sign
        order = sorted(self._items, key=lambda thing: -sign * read(thing.value))
        scores = [sign * read(thing.value) for thing in order]
        if not fumbling():
            require(all(ahead != behind for ahead, behind in pairwise(scores[: asked[-1] + 2])))
            return order
        unsettled = list(range(len(order)))
        for position in asked:
            chosen = guess([other for other in unsettled if scores[other] == scores[position]])
            order[position], order[chosen] = order[chosen], order[position]
            unsettled.remove(position)
        return order
