"""Finds the rows that several runs have in common."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from .runs import Record, Run


def _question(record: Record) -> tuple[object, ...]:
    """The id alone is not enough: params and task versions change its question."""
    return record.id, record.task_version, record.content_key, record.truth["answer"]["value"]


def _answered(run: Run) -> Iterator[Record]:
    """The first reply to each row that has one."""
    for samples in run.by_row():
        yield from [record for record in samples if record.response is not None][:1]


def shared_rows(runs: Sequence[Run]) -> Iterator[list[list[Record]]]:
    """For each row that every run answered, in the first run's order: each run's replies to it."""
    places = [{_question(record): record.position for record in _answered(run)} for run in runs]
    with ExitStack() as stack:
        readers = [stack.enter_context(run.reader()) for run in runs]
        for question in places[0]:
            if all(question in positions for positions in places):
                yield [
                    [read(at[question], sample) for sample in range(run.samples) if run.replied(at[question], sample)]
                    for run, read, at in zip(runs, readers, places, strict=True)
                ]
