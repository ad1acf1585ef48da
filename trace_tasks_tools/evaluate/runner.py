"""Asks a model for each reply that a run still lacks, a few at a time."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import chain
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from tqdm import tqdm

from trace_tasks_core.rows import Row

from ..report.runs import Record, Run, RunError
from .patience import MAX_FAILURES_IN_A_ROW, Patience
from .recorder import Recorder, unanswered
from .replies import Ask, Refused, Reply, RequestFailed, Sampler
from .resizing import Resizing
from .sources import Source

__all__ = ["MAX_FAILURES_IN_A_ROW", "Ask", "Refused", "Reply", "RequestFailed", "ask_all"]

Result = TypeVar("Result")
Outcomes = list[tuple[Record, Exception | None]]
"""Stored records, each with the cause of its failure if it failed."""


def ask_all(
    ask: Ask, source: Source, recorder: Recorder, concurrency: int, progress: bool, resizing: Resizing | None = None
) -> None:
    """Record a reply or a failure for each sample without a reply."""
    before, patience = recorder.before, Patience(recorder.before)
    planned, answered, failed = source.size * before.samples, before.replies, 0
    right = sum(record.status == "correct" for record in before) if progress else 0
    waiting = _jobs(ask, source, recorder, resizing)

    def jobs() -> Iterator[Callable[[], Outcomes]]:
        while not patience.spent and (job := next(waiting, None)):
            yield job

    unit = "row" if before.samples == 1 else "reply"
    with tqdm(total=planned, initial=answered, unit=unit, disable=not progress, mininterval=1) as bar:
        # Refusals come back sooner than replies, so open requests are awaited before the run is given up.
        while not patience.spent and answered + failed < planned:
            for record, cause in chain.from_iterable(_as_finished(jobs(), concurrency)):
                patience.note(record, cause)
                answered, failed = answered + (cause is None), failed + (cause is not None)
                right += record.status == "correct"
                bar.set_postfix_str(f"accuracy {right / max(answered, 1):.1%}, {failed} failed", refresh=False)
                bar.update()
    if patience.spent or not answered:
        raise patience.error(patience.spent or "Every request failed")


def _jobs(ask: Ask, source: Source, recorder: Recorder, resizing: Resizing | None) -> Iterator[Callable[[], Outcomes]]:
    """A job for each request. A row is made once, when its first request is due."""
    before = recorder.before
    per_request = ask.samples_per_request if isinstance(ask, Sampler) else 1
    # Old failures go last, so that rows which always fail never hold up the rest.
    failed = dict.fromkeys(before.failed())
    others = (position for position in range(source.size) if position not in failed)
    for position in chain(others, failed):
        if lacking := _lacking(before, position, per_request):
            row = source.row(position)
            recorder.keep_picture(position, row, rank=position)
            record = unanswered(position, row, resizing)
            yield from (partial(_ask_for, samples, ask, row, record, recorder) for samples in lacking)


def _lacking(run: Run, position: int, per_request: int) -> list[range]:
    """A row's samples without a reply, by request. Those of one request are consecutive, as their seeds will be."""
    requests: list[range] = []
    for sample in range(run.samples):
        if run.replied(position, sample):
            continue
        if requests and requests[-1].stop == sample and len(requests[-1]) < per_request:
            requests[-1] = range(requests[-1].start, sample + 1)
        else:
            requests.append(range(sample, sample + 1))
    return requests


def _ask_for(samples: range, ask: Ask, row: Row, record: Record, recorder: Recorder) -> Outcomes:
    """Store an outcome for each sample. A server that gives fewer than it was asked for is asked for the rest."""
    outcomes: Outcomes = []
    while rest := samples[len(outcomes) :]:
        arrived = _request(rest, ask, row, record)
        recorder.add(*(one for one, _ in arrived))
        outcomes += arrived
    return outcomes


def _request(samples: range, ask: Ask, row: Row, record: Record) -> Outcomes:
    began = time.monotonic()
    try:
        replies: Sequence[Reply | Exception] = ask.replies(row, samples) if isinstance(ask, Sampler) else [ask(row)]
        seconds = round((time.monotonic() - began) / len(replies), 3)
        return [_outcome(record, sample, reply, seconds) for sample, reply in zip(samples, replies, strict=False)]
    except RunError:
        raise
    except Exception as error:
        return [_outcome(record, sample, error) for sample in samples]


def _outcome(
    record: Record, sample: int, reply: Reply | Exception, seconds: float = 0
) -> tuple[Record, Exception | None]:
    if isinstance(reply, Exception):
        message = str(reply) if isinstance(reply, RequestFailed) else f"{type(reply).__name__}: {reply}"
        return replace(record, sample=sample, error=message[:500]), reply
    record = reply.answering(replace(record, sample=sample))
    record.usage.setdefault("seconds", seconds)
    return record, None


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
