"""Finds the places where a reply states an answer: an object, a box or tag, or a phrase such as "the answer is"."""

import re
from bisect import bisect_right
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from .literals import NotALiteral, Parser, objects_in

ANSWER_KEYS = ("answer", "final_answer", "final answer")
_STATEMENTS_READ = 16

_ENCLOSED = re.compile(
    r"\\(?:boxed|fbox)\s?\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+)\}"
    r"|<answer>((?:[^<]++|<(?!/?answer>))*+)</answer>"
    r"|<\|begin_of_box\|>((?:[^<]++|<(?!\|))*+)<\|end_of_box\|>"
    r"|\\boxed\s?\{[^{}]*+\Z",
    re.IGNORECASE,
)
_ANNOUNCEMENT = re.compile(
    r"(?:(?<!this )(?<!of the )answer(?: choice| to (?:the|this|your) \w++(?: \"[^\"\n]{1,200}+\")?)?"
    r"(?:[\"'*_]{0,3} ?[:：=→]|\*{0,2} (?:is|(?:would|should|must|will) be)\b|\*{0,2}\r?\n|>)"
    r"|(?:correct|right|best) (?:option|choice|letter)(?::| is\b)"
    r"|correct \w++ is\b|\bans[:.]|答案[:：是]|final result(?::| is\b)"
    r"|####(?=[^\n#]{1,200}+\s*+\Z)"
    r"|(?=option \W?[a-z]\W? is (?:the )?(?:correct|right|answer)(?: \w++)?(?:[.,!*\r\n]|$| because)))(?<!</answer>)"
    r"(?:\*\*(?=[\s:])|[\s:}]|\$\$|\\\[|```\w*+)*+",
    re.IGNORECASE,
)
_IN_PASSING = re.compile(r"\b(?:if [^.!?\n]*|(?:got|verify|check|find|out|for|behind) the )\Z", re.IGNORECASE)
_CORRECT_THING = re.compile(r"correct (?!answer|option|choice|letter)", re.IGNORECASE)
_LIST_GOES_ON = re.compile(r"(?:[,/;]|\b(?:and|or|maybe|perhaps))\W*$", re.IGNORECASE)


class Statement(NamedTuple):
    """One place where a reply gives an answer. One in `prose` ends where its value begins."""

    start: int
    end: int
    form: Literal["object", "enclosed", "prose", "unfinished"]
    content: Any = None


def find_statements(text: str) -> list[Statement]:
    """The last statements, by where it starts, so that of two nested ones the inner is the later."""
    if closing := _closing_object(text):
        return [closing]
    objects = _objects(text)
    others = [Statement(found.start(), found.end(), "prose") for found in _ANNOUNCEMENT.finditer(text)]
    for found in _ENCLOSED.finditer(text):
        form: Literal["enclosed", "unfinished"] = "enclosed" if found.lastindex else "unfinished"
        others.append(Statement(found.start(), found.end(), form, found[found.lastindex or 0]))
    edges = [edge for statement in objects for edge in (statement.start, statement.end)]
    tags = {statement.start + 1 for statement in others if statement.form == "enclosed"}
    outside = [other for other in others if bisect_right(edges, other.start) % 2 == 0 and other.start not in tags]
    statements = sorted(objects + outside, key=lambda statement: statement.start)[-_STATEMENTS_READ:]
    return [statement for statement in statements if not _in_passing(text, statement)] or statements


def _objects(text: str) -> list[Statement]:
    objects, unfinished = objects_in(text)
    found: list[Statement] = []
    for fields in reversed(objects):  # an outer object closes last, and hides those within it
        if fields.named(ANSWER_KEYS) and (not found or fields.end <= found[-1].start):
            found.append(Statement(fields.start, fields.end, "object", fields))
    found.reverse()
    if unfinished is not None and (not found or found[-1].start < unfinished):
        found.append(Statement(unfinished, len(text), "unfinished"))
    return found


def _closing_object(text: str) -> Statement | None:
    """The object that ends a reply as the prompt asks. Nothing before it matters, unless it is one of a list."""
    start = text.rfind('{"answer"')
    if start >= 0 and not _LIST_GOES_ON.search(text, max(start - 30, 0), start):
        with suppress(NotALiteral):
            fields, end = Parser(text).value(start)
            if not text[end:].strip():
                return Statement(start, end, "object", fields)
    return None


def _in_passing(text: str, statement: Statement) -> bool:
    """Whether it is a phrase, such as "the correct amount is", that counts only in a reply with no other statement."""
    before = text[max(statement.start - 80, 0) : statement.start]
    return statement.form == "prose" and bool(_CORRECT_THING.match(text, statement.start) or _IN_PASSING.search(before))
