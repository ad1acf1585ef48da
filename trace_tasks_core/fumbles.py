"""Runs a solver again with one of its steps skipped or slipped. `Things` asks here what to get wrong."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field

from .answers import Answer
from .draws import Reject

_TIE_BREAKS = 8


@dataclass
class Run:
    """One run of a solver. It makes the named `fault`, if any, and notes every fault that it could have made."""

    fault: str = ""
    turn: int = 0
    """Decides which way ties fall."""
    tied: bool = False
    possible: dict[str, None] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    """The id of each thing, by its name."""
    steps: Counter[str] = field(default_factory=Counter)

    def fumbled(self, kind: str, ways: Iterable[str]) -> str | None:
        """Count a step of this kind, and say in which of these ways it goes wrong."""
        self.steps[kind] += 1
        faults = {f"{kind} {self.steps[kind]} {way}": way for way in ways}
        self.possible.update(dict.fromkeys(faults))
        return faults.get(self.fault)

    def slipped(self, slips: Iterable[str]) -> str | None:
        """The one of these slips that is made. A slip is a habit, so it is made in every step that offers it."""
        offered = dict.fromkeys(slips)
        self.possible.update(offered)
        return self.fault if self.fault in offered else None


CURRENT: ContextVar[Run | None] = ContextVar("run", default=None)
"""The run under way, or None while a question is really being solved."""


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


def fumbled_answers(solve: Callable[[], Answer], fault: str) -> list[Answer] | None:
    """The answers that a fault leads to: several if it leaves a tie, and none if it leaves the solver stuck.

    `None` says that this solver has no such step.
    """
    answers: dict[Answer, None] = {}
    for turn in range(_TIE_BREAKS):
        run = Run(fault, turn)
        with _running(run), suppress(Reject, LookupError, ArithmeticError, ValueError):
            answers[solve()] = None
        if fault not in run.possible:
            return None
        if not run.tied:
            break
    return list(answers)
