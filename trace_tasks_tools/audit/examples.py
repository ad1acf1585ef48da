"""Whether a prompt's format example could be a real reply: real solutions show how marks go with answers."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence, Sized
from operator import ge, le
from typing import Any, NamedTuple

from trace_tasks_core.annotations import split_type
from trace_tasks_core.answers import ABSENT, answer_json
from trace_tasks_core.format_example import answer_size
from trace_tasks_core.prompts import write_prompts
from trace_tasks_core.question import Question
from trace_tasks_core.registry import wording_of

from .findings import TaskAudit

_PROMPTS_READ = 24
_ANY_POINT = "[x, y]"
_LEAST_SIZES = 3
"""Any two answers lie on a line, so a relation needs three."""

_LEAST_REPEATS = 30
"""Answers that came before, and with the same number of marks, before the answer is held to fix that number."""


class Reply(NamedTuple):
    """An answer as JSON holds it, and how many marks go with it."""

    answer: Any
    marks: int


def check_examples(result: TaskAudit, questions: Sequence[Question]) -> None:
    """Fail if a query's example has a number of marks that its real solutions rule out."""
    if split_type(questions[0].task.annotation_type)[1] not in ("set", "sequence"):
        return
    by_query = defaultdict(list)
    for question in questions:
        by_query[question.query].append(question)
    for query, asked in by_query.items():
        real = [_reply(one, answer_json(one.solution.answer), one.solution.proof) for one in asked]
        shown = {repr(example): example for example in map(_example, asked[:_PROMPTS_READ])}
        for example in shown.values():
            if fault := next(contradictions(example, real), None):
                result.fail(
                    "example",
                    f"the example of {query} has the answer {example.answer!r} and {example.marks} marks, but {fault}. "
                    'Set "marks" in the bundle.',
                )
                break


def _example(question: Question) -> Reply:
    prompt = write_prompts(wording_of(question.task), question, "pixel")["answer_and_annotation"]
    shown, _ = json.JSONDecoder().raw_decode(prompt, prompt.rindex('{"answer"'))
    return _reply(question, shown["answer"], shown["annotation"])


def _reply(question: Question, answer: Any, marks: Sized) -> Reply:
    """All points are alike here: neither an id nor its coordinates say how many marks are due."""
    if question.task.answer_type == "point":
        answer = None if answer == ABSENT else _ANY_POINT
    return Reply(answer, len(marks))


def contradictions(example: Reply, real: Sequence[Reply]) -> Iterator[str]:
    """Each rule that all real replies keep and the example breaks, in words."""
    sized = [(size, reply.marks) for reply in real if (size := answer_size(reply.answer)) is not None]
    size = answer_size(example.answer)
    if size is not None and len(sized) == len(real) and (line := _line(sized)):
        if example.marks != line(size):
            yield f"real replies would have {line(size):g}"
        return
    counts = {reply.marks for reply in real}
    if len(counts) == 1 and example.marks not in counts:
        yield f"real replies always have {min(counts)}"
    if example.marks < min(counts):
        yield f"real replies have at least {min(counts)}"
    if example.marks % 2 and not any(count % 2 for count in counts):
        yield "real replies have an even number"
    if type(example.answer) is int and all(type(reply.answer) is int for reply in real):
        for holds, words in ((le, "at most"), (ge, "at least")):
            if all(holds(reply.marks, reply.answer) for reply in real) and not holds(example.marks, example.answer):
                yield f"real replies have {words} as many marks as their answer"
    pairs = {(repr(reply.answer), reply.marks) for reply in real}
    fixed = dict(pairs)
    is_fixed = len(fixed) == len(pairs) <= len(real) - _LEAST_REPEATS
    if is_fixed and fixed.get(repr(example.answer), example.marks) != example.marks:
        yield f"real replies with that answer have {fixed[repr(example.answer)]}"


def _line(points: Sequence[tuple[int, int]]) -> Callable[[int], float] | None:
    """The marks for each size of answer, if all the points lie on one line."""
    if len({size for size, _ in points}) < _LEAST_SIZES:
        return None
    (first, first_marks), (last, last_marks) = min(points), max(points)

    def marks_for(size: int) -> float:
        return first_marks + (size - first) * (last_marks - first_marks) / (last - first)

    return marks_for if all(marks_for(size) == marks for size, marks in points) else None
