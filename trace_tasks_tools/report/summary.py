"""A run's figures: overall, and by domain, task, query, level and visual axis."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, Generic, Protocol, TypeVar

from trace_tasks_core.scoring import STATUSES

from .intervals import CONFIDENCE, Mean
from .questions import families_of
from .runs import Record, Run

REPORT_VERSION = 1
BREAKDOWNS = ("domain", "scene", "task", "query", "reasoning", "level", "axis")
GROUNDED = 0.5
"""The least annotation score of a reply that counts as grounded."""
UNREAD = ("no_answer", "ambiguous", "cut_off", "too_long")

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


def measures(cluster: Sequence[Record]) -> dict[str, list[float]]:
    """What a row, or a row and its twin, adds to each mean. A failed request adds nothing."""
    scored = [(record, record.score) for record in cluster if record.score]
    right = [float(score.answer_correct) for _, score in scored]
    chances = [record.chance for record, _ in scored if record.chance is not None]
    return {
        "accuracy": right,
        "chance": chances,
        "pair_accuracy": [min(right)] if len(right) == 2 else [],
        "pair_chance": [chances[0] * chances[1]] if len(chances) == 2 else [],
        "grounding": [score.annotation_score for row, score in scored if row.truth["mode"] != "answer_only"],
        "reward": [score.reward for _, score in scored],
        "format_ok": [float(score.format_ok) for _, score in scored],
        "parse_failures": [float(score.status in UNREAD) for _, score in scored],
    }


class _Tally:
    def __init__(self) -> None:
        self.statuses = Counter[str]()
        self.means = {name: Mean() for name in measures(())}

    def add(self, statuses: Sequence[str], values: Mapping[str, Sequence[float]]) -> None:
        self.statuses.update(statuses)
        for name, mean in self.means.items():
            mean.add(values[name])

    def figures(self) -> dict[str, Any]:
        shares: dict[str, Any] = {name: mean.share() for name, mean in self.means.items()}
        for chance, of in (("chance", "accuracy"), ("pair_chance", "pair_accuracy")):
            known = shares[chance] and shares[chance]["n"] == shares[of]["n"]
            shares[chance] = shares[chance]["mean"] if known else None
        statuses = {status: self.statuses[status] for status in (*STATUSES, "failed")}
        return {"answered": self.statuses.total() - statuses["failed"], **shares, "statuses": statuses}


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


def summarise(run: Run) -> dict[str, Any]:
    """The report, as plain JSON values."""
    breakdown, errors, usage = Breakdown(_Tally), Counter[str](), defaultdict[str, float](float)
    thinking, empty = Thinking(), 0
    for _, rows in groupby(run, key=lambda record: record.pair):
        cluster = list(rows)
        statuses, values = [record.status for record in cluster], measures(cluster)
        for tally in breakdown.tallies(cluster[0]):
            tally.add(statuses, values)
        for record in cluster:
            thinking.add(record)
            empty += record.status == "no_answer" and not (record.response or "").strip()
            if record.error and (record.error in errors or len(errors) < _ERRORS_KEPT):
                errors[record.error] += 1
            for name, amount in record.usage.items():
                usage[name] += amount
    figures = breakdown.figures()
    answered, failed = figures["overall"]["answered"], figures["overall"]["statuses"]["failed"]
    return {
        "format": "trace-tasks-report",
        "version": REPORT_VERSION,
        "confidence": CONFIDENCE,
        "settings": run.settings,
        "rows": {"planned": run.rows, "answered": answered, "failed": failed, "missing": run.rows - answered - failed},
        "damaged_lines": run.damaged,
        "errors": dict(errors.most_common()),
        "reasoning": thinking.figures(),
        "empty_replies": empty,
        "usage": {name: round(amount, 3) for name, amount in usage.items()},
        **({"predictions": run.header["predictions"]} if "predictions" in run.header else {}),
        **figures,
    }
