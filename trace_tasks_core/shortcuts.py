"""Every way that we know to answer a question without doing all of it."""

from collections.abc import Collection
from typing import Any

from .answers import Answer
from .fumbles import fumbled_answers, survey
from .question import Question
from .task import Guesses

GLANCE = "glance: "


def shortcuts(question: Question, names: Collection[str] | None = None) -> Guesses:
    """What the partial solvers answer: the task's own, its `solve` with a step gone wrong, and glances at the layout.

    A solver that does not apply to this question is left out. `names` saves running the others.
    """
    task, state, query = question.task, question.state, question.query

    def solve() -> Answer:
        return task.solve(state, query).answer

    def wanted(name: str) -> bool:
        return names is None or name in names

    run = survey(solve)
    guesses: dict[str, Any] = {fault: fumbled_answers(solve, fault) for fault in run.possible if wanted(fault)}
    guesses |= task.partial(state, query)
    if names is None or any(name.startswith(GLANCE) for name in names):
        from .glances import glances  # it draws, and naming a task should not load NumPy

        guesses |= {GLANCE + name: chosen for name, chosen in glances(question, run.places).items()}
    return {name: guess for name, guess in guesses.items() if wanted(name)}


def gives_way(question: Question, names: Collection[str]) -> bool:
    """Whether one of the named shortcuts leads to the right answer and to no other."""
    if not names:
        return False
    answer = question.solution.answer
    return any(guess in (answer, [answer]) for guess in shortcuts(question, names).values())
