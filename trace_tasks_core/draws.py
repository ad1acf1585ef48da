"""The randomness that a sampler is handed, and the way it turns a draw down."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import islice
from types import SimpleNamespace
from typing import Any, TypeVar, cast

from .answers import LETTERS, Answer
from .seeding import Stream
from .splits import family_split

T = TypeVar("T")
A = TypeVar("A", bound=Answer)


class Reject(Exception):
    """This draw makes no fair question. The core draws again."""


def require(condition: object) -> None:
    """Turn the draw down unless the condition holds. Usable in `sample` and in `solve`."""
    if not condition:
        raise Reject


def only(items: Iterable[T]) -> T:
    """The one item. A tie, or no item, turns the draw down."""
    found = list(islice(items, 2))
    require(len(found) == 1)
    return found[0]


def tied_best(items: Iterable[T], scores: Iterable[float], sign: int = 1) -> list[T]:
    """The items that share the highest score, or the lowest if `sign` is -1. Items past the last score are ignored."""
    signed = [sign * score for score in scores]
    best = max(signed, default=0)
    return [item for item, score in zip(items, signed, strict=False) if score == best]


class Draws:
    """One attempt at a question.

    `setup` draws what a twin keeps: the prompt's values, the options, the sizes. `answer` draws what the reader
    must find in the picture. A rejected attempt keeps its setup and its aim, so neither can hint at the other.
    `level` holds the task's level parameters.
    """

    __slots__ = (
        "_aim",
        "_kept",
        "_pins",
        "_scene",
        "aimed",
        "answer",
        "level",
        "offered",
        "setup",
        "split",
        "zero_halved",
    )

    def __init__(
        self, scene: str, split: str, pins: Mapping[str, Any], setup: Stream, kept: dict[Any, Any], aim: int,
        answer: Stream, level: SimpleNamespace | None = None,
    ) -> None:  # fmt: skip
        self._scene, self._pins, self._kept, self._aim = scene, pins, kept, aim
        self.split, self.setup, self.answer = split, setup, answer
        self.level = level or SimpleNamespace()
        self.offered: Sequence[Answer] = ()
        self.aimed: Answer | None = None
        self.zero_halved = False

    def aim(self, answers: Sequence[A]) -> A:
        """Pick the answer to build towards, uniformly. The core keeps only a state that solves to it.

        A whole number aims a set or a plan at its size, and a point at any thing in the zone with that number.
        """
        require(answers)
        aimed = answers[self._aim * len(answers) >> 64]
        self.offered, self.aimed = answers, aimed
        return aimed

    def aim_count(self, counts: Sequence[int]) -> int:
        """Aim at how many things there are to mark. Zero comes half as often as its share.

        With nothing to mark, a blind reply of zero earns the annotation's half of the reward too, as no other does.
        """
        count, self.zero_halved = self.aim(counts), True
        redirected, place = self._aim & 1, self._aim >> 1  # `aim` reads the high bits
        if count == 0 and redirected and (others := [other for other in counts if other]):
            self.aimed = count = others[place % len(others)]
        return count

    def aim_option(self, count: int) -> int:
        """Aim at one of the first `count` letters, and return its position."""
        return LETTERS.index(self.aim(LETTERS[:count]))

    def knob(self, name: str, values: Sequence[T]) -> T:
        """A setup value that users can pin with `params`. The task lists it in `knobs`."""
        return cast(T, self._pins.get(name, self.setup.pick(values)))

    def pinned(self, name: str) -> bool:
        """Whether `params` pins a knob. A pinned value may be one that the level would never draw."""
        return name in self._pins

    def belongs(self, family: object) -> bool:
        """Whether questions of this family lie in the split being sampled."""
        return family_split(self._scene, family) == self.split

    def fair(self, candidates: Sequence[T], count: int, family: Callable[[T], object]) -> list[T]:
        """`count` setup candidates that could each be right in this split, given the family that each would make."""
        chosen = list(islice((item for item in self.setup.deal(candidates) if self.belongs(family(item))), count))
        require(len(chosen) == count)
        return chosen

    def once(self, build: Callable[..., T], *arguments: Hashable) -> T:
        """`build(stream, *arguments)` as part of the setup, computed once for all attempts. Do not change it."""
        word = self.setup.word()
        if (word, arguments) not in self._kept:
            self._kept[word, arguments] = build(Stream(word), *arguments)
        return cast(T, self._kept[word, arguments])

    def varied(self, aim: int | None, edits: Mapping[int, int]) -> "Draws":
        """The same attempt from its start, with another aim and some words of the answer stream replaced."""
        aim = self._aim if aim is None else aim
        setup, answer = self.setup.rewound(), self.answer.rewound(edits)
        return Draws(self._scene, self.split, self._pins, setup, self._kept, aim, answer, self.level)
