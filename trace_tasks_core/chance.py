"""What guessing scores: one over the number of values that a level offers."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from .sampling import Question, pose
from .task import Task

_SAMPLE, _ROUGH_SAMPLE = 40, 6
_TIMES_AS_MANY_WITHOUT_AIM = 10


def chance_of(questions: Sequence[Question]) -> float:
    """Chance for questions of one task, query and level. A task that does not aim offers the answers seen."""
    offers = [question.draws.offered for question in questions]
    if not all(offers):
        return 1 / len({question.solution.answer for question in questions})
    if questions[0].task.answer_type in ("integer", "number", "fraction", "time"):
        return 1 / len({answer for offered in offers for answer in offered})
    # Labels differ from picture to picture, so each picture has its own set.
    return sum(1 / len(offered) for offered in offers) / len(offers)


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
