"""Finds the partial solver that a model's wrong answers follow more often than chance would have it."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, fsum, lgamma, log
from statistics import fmean
from typing import Any

from trace_tasks_core.answers import ABSENT
from trace_tasks_core.scoring.clicks import ClickKey
from trace_tasks_core.scoring.polygons import holds
from trace_tasks_core.scoring.tokens import NearNumberKey

from .intervals import CONFIDENCE
from .runs import Record

_SECONDS = (3600, 60, 1)


def _wrong_values(record: Record) -> int:
    """How many wrong answers the row offers."""
    values = len(record.truth["answer"]["choices"] or ()) or record.offered or round(1 / (record.chance or 1))
    return values - 1


def _turns(record: Record) -> dict[str, frozenset[str]]:
    """Each partial solver's wrong answers, as the scorer spells a reply's. One that fits any miss is left out."""
    turns = {
        solver: frozenset(filter(None, (_spelled(record, answer) for answer in answers)))
        for solver, answers in (record.shortcuts or {}).items()
    }
    return {solver: answers for solver, answers in turns.items() if 0 < len(answers) < _wrong_values(record)}


def _spelled(record: Record, turn: str) -> str | None:
    """A solver's answer, if it is wrong. Where the reply would be right had that been true, it is the reply's."""
    key, given = record.key, record.score.answer if record.score else None
    if isinstance(key, ClickKey) and turn != ABSENT:
        return given if record.click and holds(json.loads(turn), record.click) else turn
    reading = key.read(turn)
    if reading.value is None or key.accepts(reading):
        return None
    if isinstance(key, NearNumberKey) and given and abs(Fraction(given) - Fraction(reading.value)) <= key.tolerance:
        return given
    return reading.value


def agreeing(record: Record) -> list[str]:
    """The partial solvers that give this reply's wrong answer."""
    if not (record.score and record.status == "wrong"):
        return []
    return [solver for solver, answers in _turns(record).items() if record.score.answer in answers]


def _amount(answer: str, answer_type: str) -> Fraction | None:
    """An answer as a quantity, if it is one."""
    try:
        if answer_type == "time":
            return Fraction(sum(int(part) * unit for part, unit in zip(answer.split(":"), _SECONDS, strict=False)))
        return Fraction(answer) if answer_type in ("integer", "number", "fraction") else None
    except (ValueError, ZeroDivisionError):
        return None


@dataclass(frozen=True, slots=True)
class _Miss:
    answer: str
    truth: str
    answer_type: str
    wrong_values: int
    turns: Mapping[str, frozenset[str]]
    tolerance: Fraction

    def error(self, answer: str) -> Fraction | None:
        """With a tolerance, the middle of a band as wide as the range that one answer covers."""
        given, true = _amount(answer, self.answer_type), _amount(self.truth, self.answer_type)
        if given is None or true is None:
            return None
        band = 2 * self.tolerance
        return round(abs(given - true) / band) * band if band else abs(given - true)

    def ways_to_err(self, error: Fraction) -> int:
        """One, if the answer that far below the truth would be negative."""
        return 1 if 0 <= (_amount(self.truth, self.answer_type) or 0) < error else 2


class _Luck:
    """How often a model with no such habit would hit some answers, going by its other misses on the same query."""

    def __init__(self, misses: Sequence[_Miss]) -> None:
        self._others = len(misses) - 1
        self._answers = Counter(miss.answer for miss in misses)
        self._errors = Counter(miss.error(miss.answer) for miss in misses)

    def of(self, miss: _Miss, answers: frozenset[str]) -> tuple[float, float, float]:
        """If it guesses evenly, if it has favourite answers, and if it tends to miss by the same distances."""
        favoured = sum(self._answers[answer] for answer in answers) - (miss.answer in answers)
        own = miss.error(miss.answer)
        errors = [error for error in map(miss.error, answers) if error is not None]
        as_far = sum((self._errors[error] - (error == own)) / miss.ways_to_err(error) for error in errors)
        return (
            len(answers) / miss.wrong_values,
            favoured / max(1, self._others - self._answers[miss.truth]),
            min(1.0, as_far / max(1, self._others)),
        )


class Habits:
    """Collects one wrong answer from each row or pair, since samples and twins tend to repeat a mistake."""

    def __init__(self) -> None:
        self._misses = defaultdict[str, defaultdict[str, list[_Miss]]](lambda: defaultdict(list))
        self._steps = defaultdict[str, dict[str, str]](dict)

    def add(self, samples: Sequence[Record]) -> None:
        """Count the commonest answer among some wrong replies to one row."""
        given = [(str(one.score.answer), one) for one in samples if one.score]
        support = samples[0].key.support(Counter(answer for answer, _ in given))
        commonest, record = max(given, key=lambda reply: support[reply[0]])
        truth = record.truth["answer"]
        tolerance = Fraction(truth.get("tolerance", 0))
        miss = _Miss(commonest, record.key.expected, truth["type"], _wrong_values(record), _turns(record), tolerance)
        self._steps[record.task_id] = record.shortcut_steps | self._steps[record.task_id]
        self._misses[record.task_id][record.query_id].append(miss)

    def figures(self) -> dict[str, Any]:
        """The `shortcuts` part of a report: for each task where one stands out, the solver that fits best.

        Bonferroni's correction covers a task's solvers, and Benjamini and Hochberg's covers the tasks.
        """
        best = {task_id: fit for task_id, queries in self._misses.items() if (fit := _best_fit(queries))}
        ranked = sorted(fit["p_value"] for fit in best.values())
        passing = [p for rank, p in enumerate(ranked, 1) if p <= (1 - CONFIDENCE) * rank / len(ranked)]
        return {
            task_id: fit | {"step": self._steps[task_id].get(fit["solver"])}
            for task_id, fit in sorted(best.items())
            if fit["p_value"] <= max(passing, default=-1)
        }


def _trials(queries: Mapping[str, Sequence[_Miss]]) -> Iterator[tuple[str, bool, tuple[float, ...]]]:
    """For each miss and each solver that it could tell on: the solver, whether they agree, and the odds of that."""
    for misses in queries.values():
        luck = _Luck(misses)
        for miss in misses:
            for solver, answers in miss.turns.items():
                yield solver, miss.answer in answers, luck.of(miss, answers)


def _best_fit(queries: Mapping[str, Sequence[_Miss]]) -> dict[str, Any] | None:
    hits, odds = Counter[str](), defaultdict[str, list[tuple[float, ...]]](list)
    for solver, agrees, chances in _trials(queries):
        hits[solver] += agrees
        odds[solver].append(chances)
    if not odds:
        return None
    chance = {solver: max(map(fmean, zip(*rows, strict=True))) for solver, rows in odds.items()}
    surprise = {solver: -_log_tail(hits[solver], len(rows), chance[solver]) for solver, rows in odds.items()}
    solver = max(sorted(odds), key=surprise.__getitem__)
    return {
        "solver": solver,
        "rows": len(odds[solver]),
        "agree": hits[solver],
        "chance": round(chance[solver], 6),
        "p_value": min(1.0, len(odds) * exp(-surprise[solver])),
    }


def _log_tail(hits: int, trials: int, chance: float) -> float:
    """The logarithm of the binomial chance of so many hits or more. Uneven chances with that mean give less."""
    if hits <= trials * chance:
        return 0.0
    terms = [
        lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(chance) + (trials - k) * log(1 - chance)
        for k in range(hits, trials + 1)
    ]
    return terms[0] + log(fsum(exp(term - terms[0]) for term in terms))
