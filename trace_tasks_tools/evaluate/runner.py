"""Asks a model about each row that a run still lacks, a few at a time."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, filterfalse
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from tqdm import tqdm

from trace_tasks_core.phrases import counted
from trace_tasks_core.rows import Row

from ..report.runs import Record, Run, RunError
from ..report.tables import printable
from .recorder import Recorder, unanswered
from .sources import Source

MAX_FAILURES_IN_A_ROW = 10
MAX_OPENING_REFUSALS = 3
"""How many rows may be refused before any reply, until the key, the URL or the model takes the blame."""

Result = TypeVar("Result")


@dataclass(frozen=True)
class Reply:
    """A model's reply, with what the text cannot say.

    `truncated`: it ran out of tokens. `resized`: the (width, height) of the picture that its pixels refer to.
    `usage`: amounts, such as tokens, that the report adds up. `reasoning`: thinking that came apart from the text.
    """

    text: str
    truncated: bool = False
    resized: tuple[int, int] | None = None
    usage: Mapping[str, float] = field(default_factory=dict)
    reasoning: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"A reply must be text, not {type(self.text).__name__}.")
        if not isinstance(self.reasoning, str):
            raise TypeError(f"reasoning must be text, not {type(self.reasoning).__name__}.")
        if self.resized is not None and (len(self.resized) != 2 or not all(1 <= side < 1e6 for side in self.resized)):
            raise ValueError(f"resized must be a (width, height) in pixels, not {self.resized!r}.")

    def answering(self, record: Record) -> Record:
        """The record with this reply in it, as plain JSON values."""
        resized = None if self.resized is None else (int(self.resized[0]), int(self.resized[1]))
        usage = {str(name): float(amount) for name, amount in self.usage.items()}
        record = replace(record, response=self.text, reasoning=self.reasoning)
        return replace(record, truncated=bool(self.truncated), resized=resized, usage=usage)


class RequestFailed(Exception):
    """One request failed. Its message is stored as it is."""


class Refused(RequestFailed):
    """One request failed, and the others may all fail alike. `advice` says what to mend if they do.

    `certain`: the server has said so plainly.
    """

    def __init__(self, message: str, advice: str, *, certain: bool = False) -> None:
        super().__init__(message)
        self.advice, self.certain = advice, certain


Ask = Callable[[Row], Reply]
"""It raises `RunError` if no later request could succeed. Any other exception fails that row alone."""


class _Patience:
    """Tells rows that fail alone from a cause that fails them all."""

    def __init__(self, before: Run) -> None:
        self._before, self._replied = before, False
        self._failures = self._refusals = 0
        self._error, self._advice = "", ""
        self._cause: Exception | None = None
        self.spent = ""
        """Why no more rows are asked. A reply to a request that was still open takes it back."""

    def note(self, record: Record, cause: Exception | None) -> None:
        """Count a reply or a failure."""
        if cause is None:
            self._replied, self._failures, self._advice, self.spent = True, 0, "", ""
            return
        self._error, self._cause = record.error or "", cause
        self._advice = cause.advice if isinstance(cause, Refused) else ""
        self._failures += not self._before.asked(record.position)
        if isinstance(cause, Refused) and not self._replied and not self._failed_alone(record):
            self._refusals += 1
            if cause.certain or self._refusals >= MAX_OPENING_REFUSALS:
                self.spent = f"Stopped after {counted(self._refusals, 'refusal')} and no reply"
        if self._failures >= MAX_FAILURES_IN_A_ROW:
            self.spent = f"Stopped after {MAX_FAILURES_IN_A_ROW} failures in a row"

    def error(self, what: str) -> RunError:
        """The error that ends the run, with the last failure and its advice."""
        advice = self._advice or "Mend the cause."
        error = RunError(
            f"{what}. The last: {printable(self._error)}\n{advice} Then run it again; no reply is asked for twice."
        )
        error.__cause__ = self._cause
        return error

    def _failed_alone(self, record: Record) -> bool:
        """Whether the row met the same status in an earlier sitting, in a run where other rows have replies."""
        if not (self._before.asked(record.position) and self._before.answered):
            return False
        with self._before.reader() as read:
            earlier = read(record.position).error or ""
        return earlier.partition(":")[0] == self._error.partition(":")[0]


def ask_all(ask: Ask, source: Source, recorder: Recorder, concurrency: int, progress: bool) -> None:
    """Record a reply or a failure for each row without a reply."""
    before, patience = recorder.before, _Patience(recorder.before)
    answered, failed = before.answered, 0
    right = sum(record.status == "correct" for record in before) if progress else 0
    # Old failures go last, so that rows which always fail never hold up the rest.
    positions = chain(filterfalse(before.asked, range(source.size)), before.failed())

    def jobs() -> Iterator[Callable[[], tuple[Record, Exception | None]]]:
        while not patience.spent and (position := next(positions, None)) is not None:
            row = source.row(position)
            recorder.keep_picture(position, row, rank=position)
            yield partial(_ask_one, ask, row, unanswered(position, row), recorder)

    with tqdm(total=source.size, initial=answered, unit="row", disable=not progress, mininterval=1) as bar:
        # Refusals come back sooner than replies, so open requests are awaited before the run is given up.
        while not patience.spent and answered + failed < source.size:
            for record, cause in _as_finished(jobs(), concurrency):
                patience.note(record, cause)
                answered, failed = answered + (cause is None), failed + (cause is not None)
                right += record.status == "correct"
                bar.set_postfix_str(f"accuracy {right / max(answered, 1):.1%}, {failed} failed", refresh=False)
                bar.update()
    if patience.spent or not answered:
        raise patience.error(patience.spent or "Every request failed")


def _ask_one(ask: Ask, row: Row, record: Record, recorder: Recorder) -> tuple[Record, Exception | None]:
    began, cause = time.monotonic(), None
    try:
        record = ask(row).answering(record)
        record.usage.setdefault("seconds", round(time.monotonic() - began, 3))
    except RunError:
        raise
    except Exception as error:
        message = str(error) if isinstance(error, RequestFailed) else f"{type(error).__name__}: {error}"
        record, cause = replace(record, error=message[:500]), error
    recorder.add(record)
    return record, cause


def _as_finished(jobs: Iterable[Callable[[], Result]], concurrency: int) -> Iterator[Result]:
    """Run at most `concurrency` jobs at a time, and make only one more ahead. A single one runs in this thread.

    An executor's threads are joined at exit, so Ctrl-C or a bad key would wait for the slowest open request.
    """
    if concurrency == 1:
        yield from (job() for job in jobs)
        return
    finished = SimpleQueue[Future[Result]]()

    def work(job: Callable[[], Result]) -> None:
        outcome = Future[Result]()
        try:
            outcome.set_result(job())
        except BaseException as error:
            outcome.set_exception(error)
        finished.put(outcome)

    running = 0
    for job in jobs:
        while running == concurrency or not finished.empty():
            running -= 1
            yield finished.get().result()
        Thread(target=work, args=(job,), daemon=True).start()
        running += 1
    for _ in range(running):
        yield finished.get().result()
