"""The figures of one group of rows."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import prod
from statistics import fmean
from typing import Any

from trace_tasks_core.scoring import STATUSES, Score

from .intervals import Mean
from .runs import Record
from .samples import majority, mixed, pass_at, reported_ks

GROUNDED = 0.5
"""The least annotation score of a reply that counts as grounded."""
OUTCOMES = ("right_grounded", "right_ungrounded", "wrong_grounded", "wrong_ungrounded")
UNREAD = ("no_answer", "ambiguous", "cut_off", "too_long")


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


class Cluster:
    """All that a row, or a row and its twin, adds to a tally. It is worked out once for the many groups."""

    def __init__(self, records: Sequence[Record], samples: int) -> None:
        rows = _scores_by_row(records)
        one_a_row = {record.position: record for record in records if record.score}
        keys = [record.key if samples > 1 else None for record in one_a_row.values()]
        self.rows, self.statuses = len(rows), Counter(record.status for record in records)
        self.values = measures(records) | {
            "majority": [majority(row, key) for row, key in zip(rows, keys, strict=True)],
            "mixed": [float(mixed(row)) for row in rows if len(row) > 1],
        }
        self.passes = {k: [pass_at(k, row) for row in rows if len(row) >= k] for k in reported_ks(samples)}
        self.outcomes = Counter(
            _outcome(one.score) for one in records if one.score and one.truth["mode"] != "answer_only"
        )
        self.metered = sum("completion_tokens" in record.usage for record in records)
        self.usage = Counter[str]()
        for record in records:
            self.usage.update(record.usage)


def _outcome(score: Score) -> str:
    answer = "right" if score.answer_correct else "wrong"
    return f"{answer}_{'grounded' if score.annotation_score >= GROUNDED else 'ungrounded'}"


class Tally:
    """Adds up the clusters of a run that has so many samples a row."""

    def __init__(self, samples: int) -> None:
        self.samples, self.rows, self.metered = samples, 0, 0
        self.statuses, self.outcomes, self.usage = Counter[str](), Counter[str](), Counter[str]()
        self.means = {name: Mean() for name in Cluster((), samples).values}
        self.passes = {k: Mean() for k in reported_ks(samples)}

    def add(self, cluster: Cluster) -> None:
        """Count a row, or a row and its twin."""
        self.rows += cluster.rows
        self.metered += cluster.metered
        self.statuses.update(cluster.statuses)
        self.outcomes.update(cluster.outcomes)
        self.usage.update(cluster.usage)
        for name, mean in self.means.items():
            mean.add(cluster.values[name], cluster.rows)
        for k, mean in self.passes.items():
            # A row's estimate is at least as good as that of its samples cut into groups of k.
            mean.add(cluster.passes[k] * (self.samples // k), len(cluster.passes[k]))

    def figures(self) -> dict[str, Any]:
        """The group's part of a report."""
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
            "replies_with_tokens": self.metered,
            "usage": {name: round(amount, 3) for name, amount in self.usage.items()},
        }
