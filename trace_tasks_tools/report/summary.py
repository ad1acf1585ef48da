"""A run's figures: overall, and for each group of its rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from .grid import Grid
from .habits import Habits
from .intervals import CONFIDENCE
from .questions import Questions, families_of
from .runs import Record, Run
from .samples import varies
from .tally import GROUNDED as GROUNDED
from .tally import UNREAD as UNREAD
from .tally import Cluster, Tally
from .tally import measures as measures

REPORT_VERSION = 1
BREAKDOWNS = ("domain", "scene", "task", "query", "reasoning", "level", "axis")

_ERRORS_KEPT = 5


class _Figures(Protocol):
    def figures(self) -> dict[str, Any]: ...


Group = TypeVar("Group", bound=_Figures)


def groups_of(record: Record) -> dict[str, list[str]]:
    """The groups that a row belongs to in each breakdown."""
    return {
        "domain": [record.domain],
        "scene": [record.scene],
        "task": [record.task_id],
        "query": [f"{record.task_id}.{record.query_id}"],
        "reasoning": families_of(record),
        "level": [str(record.level)],
        "axis": [f"{axis}={value}" for axis, value in record.axes.items()],
    }


def _numbers_in_order(key: str) -> tuple[int, str]:
    return int(key) if key.isdecimal() else 0, key


class Breakdown(Generic[Group]):
    """One tally for all rows, and one for each group of them."""

    def __init__(self, tally: Callable[[], Group]) -> None:
        self._overall = tally()
        self._by: dict[str, defaultdict[str, Group]] = {name: defaultdict(tally) for name in BREAKDOWNS}

    def tallies(self, record: Record) -> Iterator[Group]:
        """The tallies that a row counts in. Its twin counts in the same ones."""
        yield self._overall
        for name, keys in groups_of(record).items():
            yield from (self._by[name][key] for key in keys)

    def figures(self) -> dict[str, Any]:
        """The `overall` and `by` parts of a report."""
        by = {
            name: {key: groups[key].figures() for key in sorted(groups, key=_numbers_in_order)}
            for name, groups in self._by.items()
        }
        return {"overall": self._overall.figures(), "by": by}


class Thinking:
    """Counts the replies that came with thinking, and names those whose answer stands only there."""

    def __init__(self) -> None:
        self._rows, self._right, self._ids = 0, 0, list[str]()

    def add(self, record: Record) -> None:
        """Count one row."""
        self._rows += bool(record.reasoning)
        if record.from_reasoning:
            self._ids.append(record.id)
            self._right += record.status == "correct"

    def figures(self) -> dict[str, Any]:
        """The `reasoning` part of a report."""
        return {"rows": self._rows, "answer_only_there": len(self._ids), "right": self._right, "ids": self._ids}


def _wrong_replies(cluster: Sequence[Record]) -> list[Record]:
    """The wrong answers to the first of a cluster's rows that has any."""
    wrong = [record for record in cluster if record.status == "wrong"]
    return [record for record in wrong if record.position == wrong[0].position]


def summarise(run: Run) -> dict[str, Any]:
    """The report, as plain JSON values."""
    breakdown, grid, habits = Breakdown(partial(Tally, run.samples)), Grid(), Habits()
    questions, thinking, errors, empty = Questions(run.settings), Thinking(), Counter[str](), 0
    failed_rows, varied = 0, False
    for _, pair in groupby(run, key=lambda record: record.pair):
        records = list(pair)
        cluster = Cluster(records, run.samples)
        for tally in breakdown.tallies(records[0]):
            tally.add(cluster)
        grid.add(records[0], cluster.values, cluster.rows)
        if wrong := _wrong_replies(records):
            habits.add([questions.completed(wrong[0]), *wrong[1:]])
        failed_rows += len({record.position for record in records}) - cluster.rows
        varied = varied or varies(records)
        for record in records:
            thinking.add(record)
            empty += record.status == "no_answer" and not (record.response or "").strip()
            if record.error and (record.error in errors or len(errors) < _ERRORS_KEPT):
                errors[record.error] += 1
    figures = breakdown.figures()
    overall = figures["overall"]
    return {
        "format": "trace-tasks-report",
        "version": REPORT_VERSION,
        "confidence": CONFIDENCE,
        "settings": run.settings,
        "samples": run.samples,
        "samples_identical": bool(overall["mixed"]) and not varied,
        "rows": _progress(run.rows, overall["answered"], failed_rows),
        "replies": _progress(run.rows * run.samples, overall["replies"], overall["statuses"]["failed"]),
        "damaged_lines": run.damaged,
        "errors": dict(errors.most_common()),
        "reasoning": thinking.figures(),
        "empty_replies": empty,
        "usage": overall["usage"],
        **({"predictions": run.header["predictions"]} if "predictions" in run.header else {}),
        **figures,
        "grid": grid.figures(),
        "shortcuts": habits.figures(),
    }


def _progress(planned: int, answered: int, failed: int) -> dict[str, int]:
    return {"planned": planned, "answered": answered, "failed": failed, "missing": planned - answered - failed}
