"""What an audit finds: scores by slice, single measures, and failures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from traceback import extract_tb


@dataclass(frozen=True)
class Score:
    """One solver's accuracy on one slice. `limit` allows for sampling error; a slice without one is only reported."""

    check: str
    solver: str
    slice: str
    rows: int
    accuracy: float
    chance: float
    limit: float | None


@dataclass(frozen=True)
class Failure:
    """One broken rule. `check` names its kind, such as blind, partial, grounding, pointing, example or legibility."""

    check: str
    message: str


@dataclass
class TaskAudit:
    """All that was measured for one task. A measure is absent if a failure kept it from being taken."""

    task_id: str
    measures: dict[str, float] = field(default_factory=dict)
    scores: list[Score] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        """Whether no rule is broken."""
        return not self.failures

    def fail(self, check: str, message: str) -> None:
        """Record a broken rule."""
        self.failures.append(Failure(check, message))

    def lines(self) -> list[str]:
        """One line for each failure."""
        return [f"{self.task_id}: {failure.check}: {failure.message}" for failure in self.failures]


class Faults:
    """Faults in single rows. Each kind is reported once, with a count and the first row that shows it."""

    def __init__(self) -> None:
        self._found: dict[str, list[str]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._found.values()))

    def add(self, kind: str, where: str, detail: str) -> None:
        """Note one row's fault."""
        self._found.setdefault(kind, []).append(f"{detail} [{where}]")

    @contextmanager
    def catching(self, where: str) -> Iterator[None]:
        """Note any exception as a fault: a task's code may raise anything, and the other checks must still run."""
        try:
            yield
        except Exception as error:
            frame = extract_tb(error.__traceback__)[-1]
            origin = f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
            self.add(origin, where, f"{origin}: {' '.join(str(error).split())}")

    def report(self, result: TaskAudit, check: str) -> None:
        """Turn the faults into failures."""
        for first, *others in self._found.values():
            result.fail(check, first + (f" (and {len(others)} more like it)" if others else ""))
