"""Whether a solver's answer is right for a question. Sampling, twins, foils, the audit and reports all ask here."""

from collections.abc import Sequence
from typing import Any

from .answers import ABSENT, Answer, in_order, is_within
from .errors import DefinitionError
from .question import Question
from .task import Task

_AIMED_BY_SIZE = ("set", "plan")


def canonical(task: Task[Any], answer: Any) -> Any:
    """One form for answers that are the same: a set's labels are sorted."""
    return in_order(answer) if task.answer_type == "set" and isinstance(answer, tuple) else answer


def is_right(question: Question, guess: Any) -> bool:
    """Whether a guess would earn the reward. For a point, it is the id of a thing, or `ABSENT`."""
    if question.machine:
        return isinstance(guess, tuple) and question.machine.works(guess)
    return _is_like(question, guess, question.solution.answer)


def _is_like(question: Question, answer: Any, other: Any) -> bool:
    if question.tolerance:
        return is_within(answer, other, question.tolerance)
    return bool(canonical(question.task, answer) == canonical(question.task, other))


def meets(question: Question, answer: Any, aim: Answer) -> bool:
    """Whether an answer is what an aim asks for. A whole number asks a set or a plan for its size.

    It asks a point for any thing at all: the number is a zone of the picture, which only the sampler knows.
    """
    kind = question.task.answer_type
    if isinstance(aim, int) and kind in _AIMED_BY_SIZE:
        return len(canonical(question.task, answer)) == aim
    if isinstance(aim, int) and kind == "point":
        return bool(answer != ABSENT)
    return _is_like(question, answer, aim)


def is_offered(question: Question, answer: Any) -> bool:
    """Whether the sampler could have aimed at this answer. A plan that it never aims at may still work."""
    offered: Sequence[Any] = question.draws.offered
    if not offered or question.machine:
        return True
    if question.tolerance or question.task.answer_type in ("set", "point"):
        return any(meets(question, answer, aim) for aim in offered)
    return any(answer == aim for aim in offered) if isinstance(offered, str) else answer in offered


def finds_nothing(question: Question) -> bool:
    """Whether the answer is `ABSENT`, or the empty set."""
    return (question.task.answer_type, question.solution.answer) in (("point", ABSENT), ("set", ()))


def may_be_absent(question: Question) -> bool:
    """Whether the prompt offers `absent`. That follows from what the sampler offers, and never from the answer."""
    if question.task.answer_type != "point":
        return False
    offered = ABSENT in tuple(question.draws.offered)
    if question.solution.answer == ABSENT and not offered:
        raise DefinitionError(f"{question.task.task_id} answers ABSENT, so ABSENT must be among its draws.aim values.")
    return offered


def share_a_reply(first: Question, second: Question) -> bool:
    """Whether one reply could be right for both questions, which rules them out as twins."""
    one, other = first.solution.answer, second.solution.answer
    if first.machine and second.machine:
        return first.machine.shares_a_plan(second.machine)
    if first.tolerance:
        return is_within(one, other, first.tolerance, second.tolerance)
    if first.task.answer_type == "point" and ABSENT not in (one, other):
        from .regions import laid_out, overlap, region_of  # it draws, and naming a task should not load NumPy

        return overlap(region_of(laid_out(first), str(one)), region_of(laid_out(second), str(other)))
    return one == other
