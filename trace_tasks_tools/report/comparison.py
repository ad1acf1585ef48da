"""Two runs, compared on the rows that both answered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from .intervals import CONFIDENCE, Mean, sign_flip_p
from .pairing import shared_rows
from .runs import Record, Run, RunError
from .summary import REPORT_VERSION, Breakdown, Thinking, measures

_COMPARED = ("accuracy", "pair_accuracy", "grounding")

Values = Mapping[str, Sequence[float]]


def changed_settings(first: Mapping[str, Any], second: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    """The settings that differ, by name, looking inside nested ones."""
    changes: dict[str, tuple[Any, Any]] = {}
    for name in {**first, **second}:
        before, after = first.get(name), second.get(name)
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            changes |= {f"{name}.{inner}": both for inner, both in changed_settings(before, after).items()}
        elif before != after:
            changes[name] = (before, after)
    return changes


def changed_tasks(changes: Mapping[str, Sequence[Any]], setting: str) -> dict[str, Sequence[Any]]:
    """Of some changed settings, both values of `editions` or `task_versions` for each task that is on both sides."""
    prefix = f"{setting}."
    return {name.removeprefix(prefix): both for name, both in changes.items() if name.startswith(prefix) and all(both)}


def paired(first: Run, second: Run) -> Iterator[tuple[Record, Record]]:
    """The first reply of each run to the rows that both answered."""
    return ((one[0], other[0]) for one, other in shared_rows([first, second]))


class _Tally:
    def __init__(self) -> None:
        self.means = {name: (Mean(), Mean(), Mean()) for name in _COMPARED}
        self.gains, self.flips = Counter[int](), Counter[float]()

    def add(self, first: Values, second: Values) -> None:
        for name, (before, after, change) in self.means.items():
            if len(first[name]) == len(second[name]):  # only one of the runs may have asked for annotations
                before.add(first[name])
                after.add(second[name])
                change.add([b - a for a, b in zip(first[name], second[name], strict=True)])
        flips = [b - a for a, b in zip(first["accuracy"], second["accuracy"], strict=True)]
        self.flips.update(flips)
        self.gains[round(sum(flips))] += 1

    def figures(self) -> dict[str, Any]:
        return {
            "shared": self.flips.total(),
            **{
                name: {"a": a.share(), "b": b.share(), "difference": change.difference()} if change.count else None
                for name, (a, b, change) in self.means.items()
            },
            "only_a_right": self.flips[-1],
            "only_b_right": self.flips[1],
            "p_value": sign_flip_p(self.gains),
        }


def compare(first: Run, second: Run) -> dict[str, Any]:
    """The comparison, as plain JSON values. A difference is the second run (B) less the first (A)."""
    breakdown, thinking = Breakdown(_Tally), {"a": Thinking(), "b": Thinking()}
    for _, rows in groupby(paired(first, second), key=lambda both: both[0].pair):
        a, b = zip(*rows, strict=True)
        values = measures(a), measures(b)
        for tally in breakdown.tallies(a[0]):
            tally.add(*values)
        for one, other in zip(a, b, strict=True):
            thinking["a"].add(one)
            thinking["b"].add(other)
    figures = breakdown.figures()
    changes = changed_settings(first.settings, second.settings)
    if not (shared := figures["overall"]["shared"]):
        raise RunError(
            f"{first.folder} and {second.folder} answered no question in common, so they cannot be paired. Run both "
            f"with the same config, split, seed and release. Settings that differ: {', '.join(changes) or 'none'}."
        )
    return {
        "format": "trace-tasks-comparison",
        "version": REPORT_VERSION,
        "confidence": CONFIDENCE,
        "runs": {
            key: {
                "name": run.folder.resolve().name,
                "settings": run.settings,
                "left_out": run.answered - shared,
                "reasoning": thinking[key].figures(),
            }
            for key, run in (("a", first), ("b", second))
        },
        "changed_settings": {name: list(both) for name, both in changes.items()},
        **figures,
    }
