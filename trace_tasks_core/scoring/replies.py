"""Finds the one final answer in a reply: reasoning is dropped, and the last statement of an answer wins."""

import re
from typing import Any, NamedTuple

from ..reply_formats import JSON
from . import evidence
from .endings import strict_keys
from .prose import read_last_line, read_unmarked
from .stated import read_statement
from .statements import Statement, find_statements
from .values import HEDGE, NOTHING, Reader, Reading

_THINK_TAG = re.compile(r"[<◁\[](/?)(?:think|thinking|thought|reasoning)[>▷\]]", re.IGNORECASE)
_THINKING_AGAIN = re.compile(
    r"\b(?:wait|actually|hm+|no,|however|but\b|let me|mistake|re-?(?:check|count|consider))", re.IGNORECASE
)
_OR_BEFORE = re.compile(r"\bor\b\W*(?:(?:the|maybe|perhaps)\W+)*$", re.IGNORECASE)
_LIST_GAP = re.compile(r"[\s$]*(?:[,/;]|,? ?and)[\s$]*")
_AFTER_THE_END = re.compile(r"(?:[\s`$.]|</answer>|<\|\w+\|>)*+\Z")


class Final(NamedTuple):
    """A reply's final answer and annotation. `strict_keys` are set if it ends as its format asks."""

    reading: Reading = NOTHING
    annotation: Any = None
    strict_keys: frozenset[str] = frozenset()
    cut_off: bool = False


_CUT_OFF = Final(cut_off=True)


def read_reply(reply: str, key: Reader, truncated: bool, reply_format: str = JSON) -> Final:
    """What a reply finally says. It is given a reader and no truth, so it says the same whatever is true."""
    text, open_thought = _without_reasoning(reply)
    if open_thought is not None:
        # A model that forgets to close its reasoning still ends on its answer; one that was stopped does not.
        statements = find_statements(open_thought)
        if not truncated and statements and _ends(open_thought, statements[-1]):
            return _final(reply, open_thought, statements, key, truncated, reply_format)
        truncated = True
    return _final(reply, text, find_statements(text), key, truncated, reply_format)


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


def _offered_together(text: str, earlier: Statement, later: Statement) -> bool:
    if not 0 <= later.start - earlier.end <= 60:
        return False
    gap = text[earlier.end : later.start]
    side_by_side = earlier.form == later.form == "enclosed" and not gap.strip(" $")
    return bool(side_by_side or _OR_BEFORE.search(gap) or (earlier.form != "prose" and _LIST_GAP.fullmatch(gap)))


def _final(
    reply: str, text: str, statements: list[Statement], reader: Reader, truncated: bool, reply_format: str
) -> Final:
    remark = NOTHING
    while statements:
        last = statements.pop()
        reading = read_statement(text, last, reader)
        if last.form == "unfinished" or (truncated and last.form == "prose" and reading.leads):
            return _CUT_OFF
        if truncated and last.form != "prose" and _THINKING_AGAIN.search(text, last.end):
            return _CUT_OFF
        # "The answer is based on 3 bars", or a boxed number where a letter is due, takes no earlier answer back.
        if not reading.leads and last.form != "object":
            remark = remark if remark.value else reading
            continue
        if statements and _offered_together(text, statements[-1], last):
            reading = reading if read_statement(text, statements[-1], reader).value == reading.value else HEDGE
        # An object may be the prompt's example, with the real answer on a line below it.
        if last.form == "object" and not (truncated or reader.open_text) and ":" not in (after := text[last.end :]):
            below = read_last_line(after, reader) if "\n" in after.rstrip() else NOTHING
            if (below.plain or below.hedged) and below.value != reading.value:
                return Final(below)
        keys = strict_keys(reply, text, last, reply_format)
        return Final(reading, _annotation(text, [*statements, last], reading, reader), keys)
    if truncated:
        return _CUT_OFF
    unmarked = read_unmarked(text, reader)
    return Final(unmarked if unmarked.leads or not remark.value else remark, evidence.anywhere(text))


def _annotation(text: str, statements: list[Statement], final: Reading, reader: Reader) -> Any:
    """The annotation of the last object, or else one that stands apart. What went with another answer is dropped."""
    if objects := [statement for statement in statements if statement.form == "object"]:
        *drafts, last = objects
        if last is not statements[-1] and read_statement(text, last, reader).value != final.value:
            return evidence.anywhere(text[last.end :])
        if given := evidence.beside_answer(last.content):
            return given[0] if len(given) == 1 else None
        text = text[drafts[-1].end :] if drafts else text
    return evidence.anywhere(text)
