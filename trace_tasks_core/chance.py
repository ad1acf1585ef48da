"""What guessing scores: one over the number of values that a level offers."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from .answers import ABSENT
from .sampling import Question, pose
from .task import Task

_SAMPLE, _ROUGH_SAMPLE = 40, 6
_TIMES_AS_MANY_WITHOUT_AIM = 10
_FLOAT_ERROR = 1e-9


def chance_of(questions: Sequence[Question]) -> float:
    """Chance for questions of one task, query and level. A task that does not aim offers the answers seen."""
    offers = [question.draws.offered for question in questions]
    kind = questions[0].task.answer_type
    if any(question.tolerance for question in questions):
        return _chance_within_tolerance(questions)
    if not all(offers):
        return 1 / len({question.solution.answer for question in questions})
    if kind in ("set", "plan") and isinstance(offers[0][0], int):
        return _chance_by_size(questions)
    if kind == "point":  # `ABSENT` may be offered several times, to weigh as much as several things
        return fmean(max(1, list(offered).count(ABSENT)) / len(offered) for offered in offers)
    if kind in ("integer", "number", "fraction", "time"):
        return 1 / len({answer for offered in offers for answer in offered})
    # Labels differ from picture to picture, so each picture has its own set.
    return sum(1 / len(offered) for offered in offers) / len(offers)


def _chance_within_tolerance(questions: Sequence[Question]) -> float:
    """The share of the values that the best guess covers. A guesser knows the tolerance, since the prompt states it."""
    values = defaultdict[float, set[Any]](set)
    for question in questions:
        values[question.tolerance].update(question.draws.offered or [question.solution.answer])
    covered = {}
    for tolerance, found in values.items():
        rising = sorted(found)
        reach = 2 * tolerance + _FLOAT_ERROR
        covered[tolerance] = max(bisect_right(rising, low + reach) - at for at, low in enumerate(rising)) / len(rising)
    return fmean(covered[question.tolerance] for question in questions)


def _chance_by_size(questions: Sequence[Question]) -> float:
    """The best guess has a size that few answers share. Those of one size are taken to be equally likely."""
    seen: set[Any] = {question.solution.answer for question in questions}
    sizes = {size for question in questions for size in question.draws.offered}
    empty = (0 in sizes) / len(sizes) / (2 if questions[0].draws.zero_halved else 1)
    each_other = (1 - empty) / max(len(sizes - {0}), 1)
    answers_by_size = Counter(len(answer) for answer in seen if answer)
    return max([empty, *(each_other / answers for answers in answers_by_size.values())])


@cache
def chance(task: Task[Any], query: str, level: int) -> float:
    """Chance, from a fixed sample of questions."""
    return _sampled_chance(task, query, level, {}, _SAMPLE)


@cache
def rough_chance(task: Task[Any], query: str, level: int, pins: tuple[tuple[str, Any], ...]) -> float:
    """Chance under these `params`, from so few questions that a training step can wait for it."""
    return _sampled_chance(task, query, level, dict(pins), _ROUGH_SAMPLE)


def _sampled_chance(task: Task[Any], query: str, level: int, pins: Mapping[str, Any], count: int) -> float:
    if not pose(task, 0, query, level, pins).draws.offered:
        count *= _TIMES_AS_MANY_WITHOUT_AIM
    return chance_of([pose(task, seed, query, level, pins) for seed in range(count)])
