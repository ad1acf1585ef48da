"""Finds the one final answer in a reply: reasoning is dropped, and the last statement of an answer wins."""

import json
import re
from bisect import bisect_right
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from .literals import Fields, NotALiteral, Parser
from .prose import heads_a_list, read_clause, read_last_line, read_unmarked, second_thought
from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, AnswerKey, Reading

_ANSWER_KEYS = ("answer", "final_answer", "final answer")
_ANNOTATION_KEYS = ("annotation", "annotations")
_STATEMENTS_READ = 16

_THINK_TAG = re.compile(r"[<◁\[](/?)(?:think|thinking|thought|reasoning)[>▷\]]", re.IGNORECASE)
_OBJECT_START = re.compile(r"""\{\s*+(?:["'“]|//|\w++\s*+:|\Z)""")
_ENCLOSED = re.compile(
    r"\\boxed\s?\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+)\}"
    r"|<answer>((?:[^<]++|<(?!/?answer>))*+)</answer>"
    r"|<\|begin_of_box\|>((?:[^<]++|<(?!\|))*+)<\|end_of_box\|>"
    r"|\\boxed\s?\{[^{}]*+\Z",
    re.IGNORECASE,
)
_ANNOUNCEMENT = re.compile(
    r"(?:(?<!this )(?<!of the )answer(?: to (?:the|this|your) \w++)?"
    r"(?:[\"'*]{0,3} ?[:：=]|\*{0,2} (?:is|(?:would|should|must|will) be)\b|\*{0,2}\r?\n|>)"
    r"|(?:correct|right|best) (?:option|choice|letter)(?::| is\b)|correct \w++ is\b"
    r"|(?=option \W?[a-z]\W? is (?:the )?(?:correct|right)(?: \w++)?(?:[.,!*\r\n]|$| because)))(?<!</answer>)"
    r"(?:\*\*(?=[\s:])|[\s:]|\$\$|\\\[|```\w*+)*+",
    re.IGNORECASE,
)
_ANNOTATION_LABEL = re.compile(r"annotations?[\"'*]{0,3} ?(?:[:=>]| is\b)[\s*`]*+(?=[\[({])", re.IGNORECASE)
_OR_BEFORE = re.compile(r"\bor\b\W*(?:(?:the|maybe|perhaps)\W+)*$", re.IGNORECASE)
_LETTER_OR = re.compile(r"\b[A-Z]\W{0,2} or \W{0,3}$")
_LIST_GOES_ON = re.compile(r"(?:[,/;]|\b(?:and|or|maybe|perhaps))\W*$", re.IGNORECASE)
_LIST_GAP = re.compile(r"[\s$]*(?:[,/;]|,? ?and)[\s$]*")
_AFTER_THE_END = re.compile(r"(?:[\s`$.]|</answer>|<\|\w+\|>)*+\Z")


class Statement(NamedTuple):
    """One place where a reply gives an answer. One in `prose` ends where its value begins."""

    start: int
    end: int
    form: Literal["object", "enclosed", "prose", "unfinished"]
    content: Any = None


class Final(NamedTuple):
    """A reply's final answer and annotation. `strict_keys` are set if it ends in an object of valid JSON."""

    reading: Reading = NOTHING
    annotation: Any = None
    strict_keys: frozenset[str] = frozenset()
    cut_off: bool = False


_CUT_OFF = Final(cut_off=True)


def read_reply(reply: str, key: AnswerKey, truncated: bool) -> Final:
    """What a reply finally says."""
    text, open_thought = _without_reasoning(reply)
    if open_thought is not None:
        # A model that forgets to close its reasoning still ends on its answer; one that was stopped does not.
        statements = _statements(open_thought)
        if not truncated and any(_ends(open_thought, statement) for statement in statements[-1:]):
            return _final(open_thought, statements, key, truncated)
        truncated = True
    return _final(text, _statements(text), key, truncated)


def _without_reasoning(reply: str) -> tuple[str, str | None]:
    """The text outside reasoning blocks, and the text of a last block that never closed."""
    kept: list[str] = []
    position, thinking = 0, False
    for tag in _THINK_TAG.finditer(reply):
        if not thinking:
            if tag[1]:  # the chat template opened this block, before the reply began
                kept.clear()
            else:
                kept.append(reply[position : tag.start()])
        position, thinking = tag.end(), not tag[1]
    return ("\n".join(kept), reply[position:]) if thinking else ("\n".join([*kept, reply[position:]]), None)


def _ends(text: str, statement: Statement) -> bool:
    return statement.form in ("object", "enclosed") and bool(_AFTER_THE_END.match(text, statement.end))


def _objects(text: str) -> list[Statement]:
    parser, position = Parser(text), 0
    found: list[Statement] = []
    unfinished = None
    while opening := _OBJECT_START.search(text, position):
        try:
            _, position = parser.value(opening.start())
        except NotALiteral as stop:
            position = max(stop.position, opening.end())
            unfinished = opening.start() if stop.position == len(text) and text.rstrip()[-1] != "}" else None
    for fields in reversed(parser.objects):  # an outer object closes last, and hides those within it
        if fields.named(_ANSWER_KEYS) and (not found or fields.end <= found[-1].start):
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


def _statements(text: str) -> list[Statement]:
    """Every statement, by where it starts, so that of two nested ones the inner is the later."""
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
    return sorted(objects + outside, key=lambda statement: statement.start)


def _read(text: str, statement: Statement, key: AnswerKey) -> Reading:
    if statement.form == "prose":
        announcement, said = (
            text[statement.start : statement.end],
            text[statement.end : statement.end + MAX_VALUE_CHARS],
        )
        reading = read_clause(said, key)
        if "\n" in announcement and heads_a_list(said, reading, key):
            return HEDGE
        short_label = key.open_text and reading.value and reading.value.count(" ") < 4
        return reading._replace(leads=True) if short_label and ":" in announcement else reading
    if statement.form == "unfinished":
        return NOTHING
    if second_thought(text, statement.end, key):
        return HEDGE
    if statement.form == "enclosed":
        if _LETTER_OR.search(text[max(statement.start - 12, 0) : statement.start]):
            return HEDGE
        return key.read(statement.content)
    first, *repeats = statement.content.named(_ANSWER_KEYS)
    return HEDGE if any(repeat != first for repeat in repeats) else key.read(first)


def _offered_together(text: str, earlier: Statement, later: Statement) -> bool:
    if not 0 <= later.start - earlier.end <= 60:
        return False
    gap = text[earlier.end : later.start]
    side_by_side = earlier.form == later.form == "enclosed" and not gap.strip(" $")
    return bool(side_by_side or _OR_BEFORE.search(gap) or (earlier.form != "prose" and _LIST_GAP.fullmatch(gap)))


def _final(text: str, statements: list[Statement], key: AnswerKey, truncated: bool) -> Final:
    statements = statements[-_STATEMENTS_READ:]
    while statements:
        last = statements.pop()
        if last.form == "unfinished":
            return _CUT_OFF
        reading = _read(text, last, key)
        if last.form == "prose":
            # "The answer is based on 3 bars" after a JSON object is a remark, and no new answer.
            remark = not reading.leads and any(earlier.form != "prose" for earlier in statements)
            if remark or reading == NOTHING:
                continue
            if truncated:
                return _CUT_OFF
        if statements and _offered_together(text, statements[-1], last):
            other = _read(text, statements[-1], key)
            reading = reading if other.value == reading.value else HEDGE
        if not (truncated or key.open_text or _ends(text, last)):
            below = read_last_line(text[last.end :], key)
            if below != NOTHING and below.value != reading.value and "\n" in text[last.end :].rstrip():
                return Final(below)
        return Final(reading, _annotation(text, [*statements, last], reading, key), _strict_keys(text, last))
    return _CUT_OFF if truncated else Final(read_unmarked(text, key))


def _annotation(text: str, statements: list[Statement], final: Reading, key: AnswerKey) -> Any:
    """The annotation of the last object, unless that gave another answer; or else one that is labelled as such."""
    position = 0
    if objects := [statement for statement in statements if statement.form == "object"]:
        fields: Fields = objects[-1].content
        given = fields.named(_ANNOTATION_KEYS)
        if given and (objects[-1] is statements[-1] or _read(text, objects[-1], key).value == final.value):
            return given[0] if len(given) == 1 else None
        position = fields.end
    for label in list(_ANNOTATION_LABEL.finditer(text, position))[-1:]:
        with suppress(NotALiteral):
            return Parser(text).value(label.end())[0]
    return None


def _strict_keys(text: str, last: Statement) -> frozenset[str]:
    if last.form == "object" and not text[last.end :].strip():
        with suppress(ValueError):
            keys = json.loads(text[last.start : last.end])
            if len(keys) == len(last.content.pairs):
                return frozenset(keys)
    return frozenset()
