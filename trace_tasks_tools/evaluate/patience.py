"""Decides when failures end a run. It counts rows, since all of a row's samples may fail for that row's own reason."""

from trace_tasks_core.phrases import counted

from ..report.runs import Record, Run, RunError
from ..report.tables import printable
from .replies import Refused

MAX_FAILURES_IN_A_ROW = 10
MAX_OPENING_REFUSALS = 3
"""How many rows may be refused before any reply, until the key, the URL or the model takes the blame."""


class Patience:
    """Tells rows that fail alone from a cause that fails them all."""

    def __init__(self, before: Run) -> None:
        self._before, self._replied = before, False
        self._failed_before = set(before.failed())
        self._failing, self._refused = set[int](), set[int]()
        self._error, self._advice = "", ""
        self._cause: Exception | None = None
        self.spent = ""
        """Why no more rows are asked. A reply to a request that was still open takes it back."""

    def note(self, record: Record, cause: Exception | None) -> None:
        """Count a reply or a failure."""
        if cause is None:
            self._replied, self._advice, self.spent = True, "", ""
            self._failing.clear()
            return
        self._error, self._cause = record.error or "", cause
        self._advice = cause.advice if isinstance(cause, Refused) else ""
        if record.position not in self._failed_before:
            self._failing.add(record.position)
        if isinstance(cause, Refused) and not self._replied and not self._failed_alone(record):
            self._refused.add(record.position)
            if cause.certain or len(self._refused) >= MAX_OPENING_REFUSALS:
                self.spent = f"Stopped after {counted(len(self._refused), 'refusal')} and no reply"
        if len(self._failing) >= MAX_FAILURES_IN_A_ROW:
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
        before, position = self._before, record.position
        if not (position in self._failed_before and before.replies):
            return False
        with before.reader() as read:
            earlier = [read(position, sample) for sample in range(before.samples) if before.asked(position, sample)]
        return any(_status(one) == _status(record) for one in earlier)


def _status(record: Record) -> str:
    return (record.error or "").partition(":")[0]
