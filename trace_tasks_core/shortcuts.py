"""Every way that we know to answer a question without doing all of it."""

from functools import partial
from typing import Any

from .answers import Answer
from .fumbles import Outcomes, Run, fumbled_answers, survey
from .judging import canonical, is_offered, is_right
from .mentions import as_step
from .question import Question
from .task import Guesses

GLANCE = "glance: "


def _answer(question: Question) -> Answer:
    return question.task.solve(question.state, question.query).answer


def _glances(question: Question, run: Run) -> Guesses:
    from .glances import glances  # it draws, and naming a task should not load NumPy

    return {GLANCE + name: chosen for name, chosen in glances(question, run.places).items()}


def shortcuts(question: Question) -> Guesses:
    """What the partial solvers answer: its `solve` with a step gone wrong, the task's own, and glances at the layout.

    A solver that does not apply to this question is left out.
    """
    solve = partial(_answer, question)
    run = survey(solve)
    fumbled: dict[str, Any] = {fault: fumbled_answers(solve, fault) for fault in run.possible}
    return {**fumbled, **question.task.partial(question.state, question.query), **_glances(question, run)}


def steps_in_words(question: Question) -> dict[str, str]:
    """For a shortcut with a name such as `filter 1 skipped`, what that step does in this question."""
    about = survey(partial(_answer, question)).about
    return {fault: str(as_step(words)) for fault, words in about.items()}


def gives_way(question: Question, shortcut: str) -> bool:
    """Whether a shortcut leads to a right answer and to no wrong one."""
    solve = partial(_answer, question)
    if shortcut.startswith(GLANCE):
        guess = _glances(question, survey(solve)).get(shortcut)
    elif (guess := fumbled_answers(solve, shortcut)) is None:
        guess = question.task.partial(question.state, question.query).get(shortcut)
    left = candidates(question, guess)
    return bool(left) and all(is_right(question, answer) for answer in left)


def candidates(question: Question, guess: Any) -> set[Answer]:
    """The answers that a guess leaves open. A guesser knows which can occur at all, and drops the others.

    A fumbling solver cannot: it would have to work through every one of its outcomes, which is the whole task.
    """
    guesses = {canonical(question.task, item) for item in (guess if isinstance(guess, list) else [guess])}
    possible = {item for item in guesses if item is not None and is_offered(question, item)}
    return guesses if possible and isinstance(guess, Outcomes) else possible
