"""What guessing scores: one over the number of values that a level offers."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from .sampling import Question, pose
from .task import Task

_SAMPLE = 40
_SAMPLE_WITHOUT_AIM = 400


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
    count = _SAMPLE if pose(task, 0, query, level).draws.offered else _SAMPLE_WITHOUT_AIM
    return chance_of([pose(task, seed, query, level) for seed in range(count)])
