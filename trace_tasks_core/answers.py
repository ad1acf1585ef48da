"""Answer types, and how an answer is written in a row and in a reply."""

import json
import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Literal

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

ABSENT = "absent"
"""The answer of a `point` task when the picture has no such thing."""

AnswerType = Literal[
    "integer", "number", "fraction", "time", "option_letter", "string", "ordered_list", "set", "point", "plan"
]
LISTED_TYPES = ("ordered_list", "set", "point", "plan")
"""The types whose answer is a list in JSON."""

Answer = int | float | Fraction | str | tuple[str, ...]
"""`int` for integer, `float` for number, `Fraction` for fraction, a tuple for a list of any kind, else `str`."""

_DIGITS = re.compile(r"([0-9]+)")
_CLOSE_CALL = 1e-4


def answer_json(answer: Answer) -> int | float | str | list[str]:
    """The answer as it stands in a perfect reply."""
    if isinstance(answer, tuple):
        return list(answer)
    if isinstance(answer, Fraction):
        return str(answer)
    if isinstance(answer, float):
        return int(answer) if answer.is_integer() else round(answer, 6)
    return answer


def answer_text(answer: Answer) -> str:
    """The answer as `answer_gt.value`. A list is JSON text."""
    value = answer_json(answer)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)


def in_order(labels: Iterable[str]) -> tuple[str, ...]:
    """A set as rows write it: each label once, sorted, with `9` before `10`."""

    def rank(label: str) -> tuple[list[int | str], str]:
        return [int(part) if at % 2 else part for at, part in enumerate(_DIGITS.split(label))], label

    return tuple(sorted(set(labels), key=rank))


def is_within(first: Any, second: Any, *tolerances: float) -> bool:
    """Whether two numbers lie no further apart than the tolerances together, each taken as a row would write it."""
    excess = abs(first - second) - sum(tolerances)
    if not abs(excess) < _CLOSE_CALL:  # exact arithmetic is slow, and the audit asks millions of times
        return bool(excess < 0)
    one, other, *margins = (Fraction(answer_text(number)) for number in (first, second, *tolerances))
    return abs(one - other) <= sum(margins)


def for_people(stored: Mapping[str, Any]) -> str:
    """The `answer` of a ground truth, with a word on what else is right."""
    if "tolerance" in stored:
        return f"{stored['value']} ± {stored['tolerance']}"
    return f"{stored['value']}, or any plan that works" if "machine" in stored else str(stored["value"])
