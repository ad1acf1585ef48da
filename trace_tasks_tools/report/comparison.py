"""Runs, compared on the rows that all of them answered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from trace_tasks_core.phrases import listing

from .differences import Gains
from .intervals import CONFIDENCE, Mean
from .lineup import Lineup, view_of
from .pairing import answered_questions, shared_rows
from .runs import Record, Run, RunError
from .seeing import Diagnosis
from .summary import REPORT_VERSION, UNREAD, Breakdown, Thinking, measures

COMPARED = ("accuracy", "pair_accuracy", "grounding")

Values = Mapping[str, Sequence[float]]


def changed_settings(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    """The settings that differ, by name, looking inside nested ones."""
    return {name: (before, after) for name, (before, after) in _changes([first, second]).items()}


def _changes(settings: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    changes: dict[str, list[Any]] = {}
    for name in dict.fromkeys(name for one in settings for name in one):
        values: list[Any] = [one.get(name) for one in settings]
        if all(isinstance(value, Mapping) for value in values):
            changes |= {f"{name}.{inner}": each for inner, each in _changes(values).items()}
        elif any(value != values[0] for value in values):
            changes[name] = values
    return changes


def changed_tasks(changes: Mapping[str, Sequence[Any]], setting: str) -> dict[str, Sequence[Any]]:
    """Of some changed settings, both values of `editions` or `task_versions` for each task that is on both sides."""
    prefix = f"{setting}."
    return {name.removeprefix(prefix): both for name, both in changes.items() if name.startswith(prefix) and all(both)}


def paired(first: Run, second: Run) -> Iterator[tuple[Record, Record]]:
    """The first reply of each run to the rows that both answered."""
    return ((one[0], other[0]) for one, other in shared_rows([first, second]))


def _values(rows: Sequence[Sequence[Record]]) -> Values:
    """One run's values for a row, or a row and its twin. A row counts once, however many replies it has."""
    each = [measures(replies) for replies in rows]
    values = {
        name: [sum(row[name]) / len(row[name]) for row in each if row[name]]
        for name in ("accuracy", "grounding", "chance")
    }
    both = measures([reply for replies in rows for reply in replies])["pair_accuracy"] if len(rows) > 1 else []
    return {**values, "pair_accuracy": both}


class _Contrast:
    """One run against another."""

    def __init__(self) -> None:
        self.gains = {name: Gains() for name in COMPARED}
        self.worse = self.better = 0

    def add(self, before: Values, after: Values) -> None:
        for name, gains in self.gains.items():
            gains.add(before[name], after[name])
        for old, new in zip(before["accuracy"], after["accuracy"], strict=True):
            self.worse += new < old
            self.better += new > old

    def figures(self, comparisons: int = 1) -> dict[str, Any]:
        differences = {name: gains.difference(comparisons) for name, gains in self.gains.items()}
        return {**differences, "rows_worse": self.worse, "rows_better": self.better}


class _Tally:
    """A group's figures for each run and, if the runs have two ends, for the last against the first."""

    def __init__(self, samples: Mapping[str, int], has_ends: bool) -> None:
        self.samples, self.shared = samples, 0
        self.means = {name: {key: Mean() for key in samples} for name in COMPARED}
        self.chance = Mean()
        self.ends = _Contrast() if has_ends else None

    def add(self, values: Sequence[Values]) -> None:
        for name, means in self.means.items():
            if any(run[name] for run in values):
                for (key, mean), run in zip(means.items(), values, strict=True):
                    # A share stands for all of its row's samples, so the interval is that of the run's own report.
                    replies = 1 if name == "pair_accuracy" else self.samples[key]
                    mean.add([*run[name]] * replies, len(run[name]))
        self.shared += len(values[0]["accuracy"])
        self.chance.add(values[0]["chance"])
        if self.ends:
            self.ends.add(values[0], values[-1])

    def figures(self) -> dict[str, Any]:
        chance = round(self.chance.total / self.shared, 6) if self.chance.count == self.shared else None
        figures: dict[str, Any] = {"shared": self.shared, "chance": chance}
        for name, means in self.means.items():
            shares = {key: mean.share() for key, mean in means.items()}
            # Perhaps only one of the runs asked for annotations.
            figures[name] = shares if sum(map(bool, shares.values())) > 1 else None
        if self.ends:
            ends = self.ends.figures()
            for name in filter(figures.get, COMPARED):
                figures[name]["difference"] = ends[name]
            figures["only_a_right"], figures["only_b_right"] = ends["rows_worse"], ends["rows_better"]
            figures["p_value"] = ends["accuracy"]["p_value"]
        return figures


class _Replies:
    """Counts one run's replies to the shared rows."""

    def __init__(self) -> None:
        self.thinking, self.statuses = Thinking(), Counter[str]()

    def add(self, rows: Sequence[Sequence[Record]]) -> None:
        for replies in rows:
            for reply in replies:
                self.thinking.add(reply)
                self.statuses[reply.status] += 1

    def figures(self) -> dict[str, Any]:
        unread = sum(self.statuses[status] for status in UNREAD)
        replies = {"all": self.statuses.total(), "right": self.statuses["correct"], "unread": unread}
        return {"replies": replies, "reasoning": self.thinking.figures()}


def compare(first: Run, second: Run) -> dict[str, Any]:
    """The comparison of two runs, as plain JSON values. A difference is the second run (`b`) less the first (`a`)."""
    return compare_all(Lineup([first, second]))


def compare_all(lineup: Lineup) -> dict[str, Any]:
    """The comparison of any number of runs. Each is set against the first."""
    runs, keys = lineup.runs, lineup.keys
    _check_overlap(runs)
    has_ends = len(runs) == 2 or lineup.checkpoints
    samples = {key: run.samples for key, run in zip(keys, runs, strict=True)}
    breakdown, diagnosis = Breakdown(lambda: _Tally(samples, has_ends)), Diagnosis(lineup)
    contrasts, replies = [_Contrast() for _ in runs[1:]], [_Replies() for _ in runs]
    for _, cluster in groupby(shared_rows(runs), key=lambda row: row[0][0].pair):
        by_run = list(zip(*cluster, strict=True))
        record, values = by_run[0][0][0], [_values(rows) for rows in by_run]
        for tally in breakdown.tallies(record):
            tally.add(values)
        for contrast, later in zip(contrasts, values[1:], strict=True):
            contrast.add(values[0], later)
        for counts, rows in zip(replies, by_run, strict=True):
            counts.add(rows)
        diagnosis.add(record, [run["accuracy"] for run in values], values[0]["chance"])
    figures, seeing = breakdown.figures(), diagnosis.figures()
    # Checkpoints and a diagnosis ask questions that were fixed beforehand. Other runs are searched for a winner.
    comparisons = 1 if has_ends or seeing["seeing"] else len(contrasts)
    return {
        "format": "trace-tasks-comparison",
        "version": REPORT_VERSION,
        "confidence": CONFIDENCE,
        "runs": {
            key: {**_identity(lineup, index), "left_out": run.answered - figures["overall"]["shared"], **one.figures()}
            for index, (key, run, one) in enumerate(zip(keys, runs, replies, strict=True))
        },
        "checkpoints": lineup.checkpoints,
        "reordered": lineup.reordered,
        "changed_settings": _changes([run.settings for run in runs]),
        "corrected_for": comparisons,
        "against_first": {key: one.figures(comparisons) for key, one in zip(keys[1:], contrasts, strict=True)},
        **seeing,
        **figures,
    }


def _identity(lineup: Lineup, index: int) -> dict[str, Any]:
    run = lineup.runs[index]
    folders = [other.folder.resolve() for other in lineup.runs]
    earliest = folders.index(folders[index])
    return {
        "name": folders[index].name,
        "label": lineup.names[index],
        "view": view_of(run.settings),
        "step": lineup.steps[index] if lineup.steps else None,
        "samples": run.samples,
        "same_as": lineup.keys[earliest] if earliest < index else None,
        "settings": run.settings,
    }


def _check_overlap(runs: Sequence[Run]) -> None:
    """Raise an error that names the runs to blame, unless some row was answered by all."""
    questions = [answered_questions(run).keys() for run in runs]
    if set(questions[0]).intersection(*questions[1:]):
        return
    if empty := [run.folder for run, own in zip(runs, questions, strict=True) if not own]:
        raise RunError(
            f"The runs answered no question in common: no reply is in {listing(empty)}. Resume it or leave it out."
        )
    askers = Counter(question for own in questions for question in own)
    ((commonest, _),) = askers.most_common(1)
    fitting = [run for run, own in zip(runs, questions, strict=True) if commonest in own]
    strays = [run for run in runs if run not in fitting]
    changes = _changes([run.settings for run in (fitting[0], *strays)])
    named = dict.fromkeys(name.partition(".")[0] for name in changes)
    others = fitting[0].folder if len(fitting) == 1 else f"the other {len(fitting)} runs"
    raise RunError(
        f"{listing(run.folder for run in strays)} and {others} answered no question in common, so they cannot be "
        f"paired. Run all with the same config, split, seed and release. Settings that differ: {listing(named)}."
    )
