"""The made-up reply that ends a prompt. Its annotation has as many marks as its answer calls for."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import isqrt
from statistics import mode
from typing import Any

from .annotations import Item, project, split_type
from .answers import LETTERS
from .errors import DefinitionError
from .question import Question
from .sampling import pose
from .task import Task, answer_length_of

Marks = int | str | Sequence[int]
"""How many marks an example has: a number, the name of a rule, `{marks}`, or a number for each example."""

MOST_MARKS = 64

_RULES: Mapping[str, Callable[[int], int]] = {
    "answer": lambda size: size,
    "answer + 1": lambda size: size + 1,
    "2 * answer": lambda size: 2 * size,
}
_FROM_SLOT = "{marks}"
"""For a question that itself says how many marks there are. The task's slot `marks` holds that number."""
_UNDECLARED_MARKS = 2
_OBSERVED = 12
_SMALLEST_CANVAS = 224
_FEWEST_COLUMNS = 3
_STRIDE = 11
"""A prime above the number of columns: stepping by it visits each cell of the grid once, in no tidy order."""


def format_example(
    listed: Sequence[Any], question: Question, marks: Marks | None = None, side: int | None = None
) -> tuple[Any, Any]:
    """An answer and an annotation, drawn from the wording stream, so that they say nothing of the truth.

    `side` is the picture's shorter side, if the reply is in pixels.
    """
    task = question.task
    clicks = task.answer_type == "point"
    if clicks and listed:
        raise DefinitionError(f'{task.task_id} answers with a point, which the core makes up; remove its "examples".')
    examples = [None] if clicks else listed or LETTERS[: len(task.options(question.state))]
    if not examples:
        raise DefinitionError(f'{task.task_id} has an open answer, so its bundle entry needs "examples".')
    position = question.stream("wording/example").pick(_possible(examples, question))
    answer = examples[position]
    shape, container = split_type(task.annotation_type)
    if container in ("set", "sequence"):
        if marks is None:
            marks = _undeclared_marks(task, question.query)
        elif marks == _FROM_SLOT:
            marks = _slot_marks(question)
        roles: Sequence[str] = [""] * _count(marks, answer, position)
    elif marks is None:
        roles = task.roles or [""]
    else:
        raise DefinitionError(f'{task.task_id} has a {task.annotation_type}, so its "marks" have no use; remove them.')
    room = min(side or _SMALLEST_CANVAS, _SMALLEST_CANVAS)
    shapes = _shapes(shape, len(roles), room)
    if clicks:
        first, *_ = shapes or _shapes(shape, 1, room)
        answer = [(first[0] + first[-2]) // 2, (first[1] + first[-1]) // 2]
    items = [Item(role=role, coords=coords) for role, coords in zip(roles, shapes, strict=True)]
    return answer, project(task.annotation_type, items, "pixel", 0, 0)


def _slot_marks(question: Question) -> int:
    marks = question.task.slots(question.state).get("marks")
    if type(marks) is not int or not 0 <= marks <= MOST_MARKS:
        raise DefinitionError(f'{question.task.task_id} must return "marks", from 0 to {MOST_MARKS}, from slots().')
    return marks


def _undeclared_marks(task: Task[Any], query: str) -> Marks:
    if task.answer_type == "point":
        return 1
    return _UNDECLARED_MARKS if task.built_in else _observed_marks(task, query)


def _possible(examples: Sequence[Any], question: Question) -> Sequence[int]:
    """The positions of the examples to pick from.

    Where the prompt says how long the answer is, those of that length. Where the answers are orders, those that order
    the same things.
    """
    positions, offered = range(len(examples)), question.draws.offered
    if (length := answer_length_of(question.task, question.state)) is not None:
        if fitting := [at for at in positions if answer_size(examples[at]) == length]:
            return fitting
        raise DefinitionError(f'{question.task.task_id} asks for {length} items; add one that long to its "examples".')
    if not offered or not isinstance(offered[0], tuple):
        return positions
    return [at for at in positions if tuple(examples[at]) in offered] or positions


@cache
def _observed_marks(task: Task[Any], query: str) -> Marks:
    """The rule that a few fixed questions follow, since another package's bundle may be older than `marks`."""
    solutions = [pose(task, seed, query).solution for seed in range(_OBSERVED)]
    counts = [(answer_size(solution.answer), len(solution.proof)) for solution in solutions]
    for name, rule in _RULES.items():
        if all(size is not None and rule(size) == count for size, count in counts):
            return name
    return mode(count for _, count in counts)


def answer_size(answer: Any) -> int | None:
    """What a rule means by `answer`: a whole number itself, or the length of a list or a word."""
    if isinstance(answer, int):
        return answer
    return len(answer) if isinstance(answer, Sequence) else None


def checked_marks(declared: Any, examples: Sequence[Any], queries: Sequence[str], where: str) -> dict[str, Marks]:
    """A bundle entry's `marks` for each query. They are given once for all queries, or by query."""
    if declared is None:
        return {}
    by_query = declared if isinstance(declared, dict) else dict.fromkeys(queries, declared)
    if set(by_query) != set(queries):
        raise ValueError(f'{where} has "marks" for {sorted(by_query)}; give them for {sorted(queries)}.')
    for marks in by_query.values():
        if marks != _FROM_SLOT and not _fits(marks, examples):
            raise ValueError(
                f'{where} has the "marks" {marks!r}, which do not give each of its "examples" 0 to {MOST_MARKS} marks. '
                f"Give one number, a list with a number for each example, or one of {', '.join(map(repr, _RULES))}."
            )
    return by_query


def _fits(marks: Any, examples: Sequence[Any]) -> bool:
    if isinstance(marks, str):
        sizes = [answer_size(example) for example in examples]
        counts = [_RULES[marks](size) if marks in _RULES and size is not None else None for size in sizes]
    elif isinstance(marks, list):
        counts = marks if len(marks) == len(examples) else []
    else:
        counts = [marks]
    return bool(counts) and all(type(count) is int and 0 <= count <= MOST_MARKS for count in counts)


def _count(marks: Marks, answer: Any, position: int) -> int:
    if isinstance(marks, str):
        return _RULES[marks](answer_size(answer) or 0)
    return marks if isinstance(marks, int) else marks[position]


@cache
def _shapes(shape: str, count: int, room: int) -> list[list[int]]:
    """Shapes that lie apart, and inside a square of this side. Segments start together, as hands and edges can."""
    if shape == "segment":
        hub, *ends = _shapes("point", count + 1, room)
        return [hub + end for end in ends]
    columns = max(_FEWEST_COLUMNS, isqrt(max(count - 1, 0)) + 1)
    side, shapes = room // columns, []
    for turn in range(count):
        row, column = divmod((columns + 1 + turn * _STRIDE) % columns**2, columns)
        # Uneven margins keep the numbers from looking like a pattern to copy.
        left, top, right, bottom = (1 + (turn + 1) * prime % max(side // 4, 1) for prime in (7, 13, 5, 3))
        x, y = column * side, row * side
        box = [x + left, y + top, x + side - right, y + side - bottom]
        shapes.append(box if shape == "bbox" else box[2:])
    return shapes
