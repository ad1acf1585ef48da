"""Answer types, and how an answer is written in a row and in a reply."""

import json
from fractions import Fraction
from typing import Literal

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

AnswerType = Literal["integer", "number", "fraction", "time", "option_letter", "string", "ordered_list"]
Answer = int | float | Fraction | str | tuple[str, ...]
"""`int` for integer, `float` for number, `Fraction` for fraction, a tuple for ordered_list, otherwise `str`."""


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
    """The answer as `answer_gt.value`. An ordered list is JSON text."""
    value = answer_json(answer)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list) else str(value)
