"""A run's figures: overall, and for each group of its rows."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from math import prod
from statistics import fmean
from typing import Any, Generic, Protocol, TypeVar

from trace_tasks_core.scoring import STATUSES, Score

from .grid import Grid
from .habits import Habits
from .intervals import CONFIDENCE, Mean
from .questions import Questions, families_of
from .runs import Record, Run
from .samples import majority, mixed, pass_at, reported_ks

REPORT_VERSION = 1
BREAKDOWNS = ("domain", "scene", "task", "query", "reasoning", "level", "axis")
GROUNDED = 0.5
"""The least annotation score of a reply that counts as grounded."""
OUTCOMES = ("right_grounded", "right_ungrounded", "wrong_grounded", "wrong_ungrounded")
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


def _scores_by_row(cluster: Sequence[Record]) -> list[list[Score]]:
    rows = groupby((record for record in cluster if record.score), key=lambda record: record.position)
    return [[record.score for record in samples if record.score] for _, samples in rows]


def measures(cluster: Sequence[Record]) -> dict[str, list[float]]:
    """What the replies to a row, or to a row and its twin, add to each mean. A failed request adds nothing."""
    scored = [(record, record.score) for record in cluster if record.score]
    shares = [fmean(score.answer_correct for score in row) for row in _scores_by_row(cluster)]
    chances = {record.position: record.chance for record, _ in scored if record.chance is not None}
    return {
        "accuracy": [float(score.answer_correct) for _, score in scored],
        "chance": [record.chance for record, _ in scored if record.chance is not None],
        "pair_accuracy": [prod(shares)] if len(shares) == 2 else [],
        "pair_chance": [prod(chances.values())] if len(chances) == 2 else [],
        "grounding": [score.annotation_score for row, score in scored if row.truth["mode"] != "answer_only"],
        "reward": [score.reward for _, score in scored],
        "format_ok": [float(score.format_ok) for _, score in scored],
        "parse_failures": [float(score.status in UNREAD) for _, score in scored],
    }


class _Cluster:
    """All that a row, or a row and its twin, adds to a tally. It is worked out once for the many groups."""

    def __init__(self, records: Sequence[Record], samples: int) -> None:
        rows = _scores_by_row(records)
        self.rows, self.statuses = len(rows), Counter(record.status for record in records)
        self.values = measures(records) | {
            "majority": [majority(row) for row in rows],
            "mixed": [float(mixed(row)) for row in rows if len(row) > 1],
        }
        self.passes = {k: [pass_at(k, row) for row in rows if len(row) >= k] for k in reported_ks(samples)}
        self.outcomes = Counter(
            _outcome(one.score) for one in records if one.score and one.truth["mode"] != "answer_only"
        )
        self.usage = Counter[str]()
        for record in records:
            self.usage.update(record.usage)


def _outcome(score: Score) -> str:
    return OUTCOMES[2 * (not score.answer_correct) + (score.annotation_score < GROUNDED)]


class _Tally:
    def __init__(self, samples: int) -> None:
        self.samples, self.rows = samples, 0
        self.statuses, self.outcomes, self.usage = Counter[str](), Counter[str](), Counter[str]()
        self.means = {name: Mean() for name in _Cluster((), samples).values}
        self.passes = {k: Mean() for k in reported_ks(samples)}

    def add(self, cluster: _Cluster) -> None:
        self.rows += cluster.rows
        self.statuses.update(cluster.statuses)
        self.outcomes.update(cluster.outcomes)
        self.usage.update(cluster.usage)
        for name, mean in self.means.items():
            mean.add(cluster.values[name], cluster.rows)
        for k, mean in self.passes.items():
            # A row's estimate is at least as good as that of its samples cut into groups of k.
            mean.add(cluster.passes[k] * (self.samples // k), len(cluster.passes[k]))

    def figures(self) -> dict[str, Any]:
        shares: dict[str, Any] = {name: mean.share() for name, mean in self.means.items()}
        for chance, of in (("chance", "accuracy"), ("pair_chance", "pair_accuracy")):
            known = shares[chance] and shares[chance]["n"] == shares[of]["n"]
            shares[chance] = shares[chance]["mean"] if known else None
        statuses = {status: self.statuses[status] for status in (*STATUSES, "failed")}
        return {
            "answered": self.rows,
            "replies": self.statuses.total() - statuses["failed"],
            **shares,
            "pass_at_k": {
                str(k): (share := mean.share()) and share | {"n": int(mean.rows)} for k, mean in self.passes.items()
            },
            "outcomes": {name: self.outcomes[name] for name in OUTCOMES} if self.outcomes else None,
            "statuses": statuses,
            "usage": {name: round(amount, 3) for name, amount in self.usage.items()},
        }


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
    breakdown, grid, habits = Breakdown(partial(_Tally, run.samples)), Grid(), Habits()
    questions, thinking, errors, empty = Questions(run.settings), Thinking(), Counter[str](), 0
    failed_rows = 0
    for _, pair in groupby(run, key=lambda record: record.pair):
        records = list(pair)
        cluster = _Cluster(records, run.samples)
        for tally in breakdown.tallies(records[0]):
            tally.add(cluster)
        grid.add(records[0], cluster.values, cluster.rows)
        if wrong := _wrong_replies(records):
            habits.add([questions.completed(wrong[0]), *wrong[1:]])
        failed_rows += len({record.position for record in records}) - cluster.rows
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
