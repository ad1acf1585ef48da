"""Finds the rows that several runs have in common."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from weakref import WeakKeyDictionary

from .runs import Record, Run

Question = tuple[object, ...]

# A comparison and its page both pair the same runs, and an opened run never changes.
_PLACES = WeakKeyDictionary[Run, dict[Question, int]]()


def _question(record: Record) -> Question:
    """The id alone is not enough: params and task versions change its question."""
    answer = record.truth["answer"]
    value = None if answer.get("region") else answer["value"]  # a point moves with the look and the frame
    return record.id, record.task_version, record.content_key, value


def _replied(run: Run, position: int) -> list[int]:
    return [sample for sample in range(run.samples) if run.replied(position, sample)]


def answered_questions(run: Run) -> Mapping[Question, int]:
    """The position of each question that has a reply."""
    if run not in _PLACES:
        with run.reader() as read:
            firsts = (read(position, sample) for position in range(run.rows) for sample in _replied(run, position)[:1])
            _PLACES[run] = {_question(record): record.position for record in firsts}
    return _PLACES[run]


def shared_rows(runs: Sequence[Run]) -> Iterator[list[list[Record]]]:
    """For each row that every run answered, in the first run's order: each run's replies to it."""
    places = [answered_questions(run) for run in runs]
    with ExitStack() as stack:
        readers = [stack.enter_context(run.reader()) for run in runs]
        for question in places[0]:
            if all(question in positions for positions in places):
                yield [
                    [read(at[question], sample) for sample in _replied(run, at[question])]
                    for run, read, at in zip(runs, readers, places, strict=True)
                ]
