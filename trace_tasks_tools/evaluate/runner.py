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

from trace_tasks_core.rows import Row

from ..report.runs import Record, RunError
from ..report.tables import printable
from .recorder import Recorder, unanswered
from .sources import Source

MAX_FAILURES_IN_A_ROW = 10

Result = TypeVar("Result")


@dataclass(frozen=True)
class Reply:
    """A model's reply, with what the text cannot say.

    `truncated`: it ran out of tokens. `resized`: the (width, height) of the picture that its pixels refer to.
    `usage`: amounts, such as tokens, that the report adds up.
    """

    text: str
    truncated: bool = False
    resized: tuple[int, int] | None = None
    usage: Mapping[str, float] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"A reply must be text, not {type(self.text).__name__}.")
        if self.resized is not None and (len(self.resized) != 2 or not all(1 <= side < 1e6 for side in self.resized)):
            raise ValueError(f"resized must be a (width, height) in pixels, not {self.resized!r}.")

    def answering(self, record: Record) -> Record:
        """The record with this reply in it, as plain JSON values."""
        resized = None if self.resized is None else (int(self.resized[0]), int(self.resized[1]))
        usage = {str(name): float(amount) for name, amount in self.usage.items()}
        return replace(record, response=self.text, truncated=bool(self.truncated), resized=resized, usage=usage)


class RequestFailed(Exception):
    """One request failed. Its message is stored as it is."""


Ask = Callable[[Row], Reply]
"""It raises `RunError` if no later request could succeed. Any other exception fails that row alone."""


def ask_all(ask: Ask, source: Source, recorder: Recorder, concurrency: int, progress: bool) -> None:
    """Record a reply or a failure for each row without a reply."""
    before = recorder.before
    answered, failed, streak, stopped = before.answered, 0, 0, False
    right = sum(record.status == "correct" for record in before) if progress else 0

    def jobs() -> Iterator[Callable[[], tuple[Record, Exception | None]]]:
        # Old failures go last, so that rows which always fail never hold up the rest.
        for position in chain(filterfalse(before.asked, range(source.size)), before.failed()):
            if stopped:  # requests that are open are still awaited, as their replies are paid for
                return
            row = source.row(position)
            recorder.keep_picture(position, row, rank=position)
            yield partial(_ask_one, ask, row, unanswered(position, row), recorder)

    last_error, last_cause = "", None
    with tqdm(total=source.size, initial=answered, unit="row", disable=not progress, mininterval=1) as bar:
        for record, cause in _as_finished(jobs(), concurrency):
            if cause is None:
                answered, right, streak = answered + 1, right + (record.status == "correct"), 0
            else:
                failed, streak = failed + 1, streak + (not before.asked(record.position))
                last_error, last_cause = record.error or "", cause
                stopped |= streak >= MAX_FAILURES_IN_A_ROW
            bar.set_postfix_str(f"accuracy {right / max(answered, 1):.1%}, {failed} failed", refresh=False)
            bar.update()
    if stopped or not answered:
        what = f"Stopped after {MAX_FAILURES_IN_A_ROW} failures in a row" if stopped else "Every request failed"
        raise RunError(
            f"{what}. The last: {printable(last_error)}\nMend the cause and run it again; no reply is asked for twice."
        ) from last_cause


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
