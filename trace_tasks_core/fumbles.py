"""Runs a solver again with one of its steps skipped or slipped. `Things` asks here what to get wrong."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from .answers import Answer
from .draws import Reject

T = TypeVar("T")

_MOST_RUNS = 24
"""A fault that leaves more ways to go than this is as good as a blind guess, so the rest are not tried."""


@dataclass
class Run:
    """One run of a solver. It makes the named `fault`, if any, and notes every fault that it could have made."""

    fault: str = ""
    script: Sequence[int] = ()
    """Which way its first guesses go."""
    guesses: list[tuple[int, int]] = field(default_factory=list)
    """Which way each guess went, and out of how many."""
    possible: dict[str, None] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    """The id of each thing, by its name."""
    steps: Counter[str] = field(default_factory=Counter)
    about: dict[str, str] = field(default_factory=dict)
    """What the step of each numbered fault does in this question."""

    def next_script(self) -> list[int] | None:
        """The guesses of the next run that has not been tried, counting as an odometer does."""
        for last, (way, ways) in reversed(list(enumerate(self.guesses))):
            if way + 1 < ways:
                return [earlier for earlier, _ in self.guesses[:last]] + [way + 1]
        return None


class Outcomes(list[Answer]):
    """Where a fault can lead. Each run commits to its guesses, and does not look back from the answer."""


CURRENT: ContextVar[Run | None] = ContextVar("run", default=None)
"""The run under way, or None while a question is really being solved."""


def fumbling() -> bool:
    """Whether this run makes a fault."""
    run = CURRENT.get()
    return bool(run and run.fault)


def fumbled(kind: str, *ways: str, about: str = "") -> str | None:
    """Count a step of this kind, which does what `about` says, and say in which of these ways it goes wrong, if any."""
    if (run := CURRENT.get()) is None:
        return None
    run.steps[kind] += 1
    faults = {f"{kind} {run.steps[kind]} {way}": way for way in ways}
    run.possible.update(dict.fromkeys(faults))
    run.about.update(dict.fromkeys(faults if about else (), about))
    return faults.get(run.fault)


def slipped(right: T, slips: Mapping[str, T]) -> T:
    """`right`, unless this run makes one of the slips. A slip is a habit, so it is made wherever it is offered."""
    if (run := CURRENT.get()) is None:
        return right
    run.possible.update(dict.fromkeys(slips))
    return slips.get(run.fault, right)


def guess(alike: Sequence[T]) -> T:
    """One of some items that a fault has left no way to tell apart. Later runs take the others."""
    run = CURRENT.get() or Run()
    way = run.script[len(run.guesses)] if len(run.guesses) < len(run.script) else 0
    run.guesses.append((way, len(alike)))
    return alike[way]


@contextmanager
def _running(run: Run) -> Iterator[None]:
    token = CURRENT.set(run)
    try:
        yield
    finally:
        CURRENT.reset(token)


def survey(solve: Callable[[], Answer]) -> Run:
    """A faultless run, which shows what could go wrong."""
    run = Run()
    with _running(run):
        solve()
    return run


def fumbled_answers(solve: Callable[[], Answer], fault: str) -> Outcomes | None:
    """The answers that a fault leads to: several if it leaves a tie, and none if it leaves the solver stuck.

    `None` says that this solver has no such step.
    """
    answers: dict[Answer, None] = {}
    run = Run(fault)
    for _ in range(_MOST_RUNS):
        with _running(run), suppress(Reject, LookupError, ArithmeticError, ValueError):
            answers[solve()] = None
        if fault not in run.possible:
            return None
        if (script := run.next_script()) is None:
            break
        run = Run(fault, script)
    return Outcomes(answers)
