"""Finds the one final answer in a reply: reasoning is dropped, and the last statement of an answer wins."""

import json
import re
from bisect import bisect_right
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from . import evidence
from .literals import NotALiteral, Parser, objects_in
from .prose import heads_a_list, read_clause, read_last_line, read_unmarked, second_thought
from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, Reader, Reading

_ANSWER_KEYS = ("answer", "final_answer", "final answer")
_STATEMENTS_READ = 16

_THINK_TAG = re.compile(r"[<◁\[](/?)(?:think|thinking|thought|reasoning)[>▷\]]", re.IGNORECASE)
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
    r"|(?:correct|right|best) (?:option|choice|letter)(?::| is\b)|correct \w++ is\b|\bans[:.]|final result(?::| is\b)"
    r"|####(?=[^\n#]{1,200}+\s*+\Z)"
    r"|(?=option \W?[a-z]\W? is (?:the )?(?:correct|right)(?: \w++)?(?:[.,!*\r\n]|$| because)))(?<!</answer>)"
    r"(?:\*\*(?=[\s:])|[\s:]|\$\$|\\\[|```\w*+)*+",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"(?:\b(?:if|whether|unless|suppose|assum\w+|doubt|not sure)|(?:n't|not) (?:think|believe|say))"
    r"(?: that)? \w+ (?:\w+ )?$"
    r"|\b(?:wrong|incorrect|tempting|example) $",
    re.IGNORECASE,
)
_OPENING_MARKUP = re.compile(r"\\[a-z]+\{|\\[(\[]|[$*`(]")
# A dash with a space after it is no sign at the start of a line, or after a word.
_BEFORE_A_BOX = re.compile(r"([-−–](?! )|(?:(?<=[=:#] )|(?<=is )|(?<=>))[-−–] |minus |negative )?(\d*) ?\Z")
_AFTER_A_BOX = re.compile(r"^ ?/ ?\d+")
_THINKING_AGAIN = re.compile(
    r"\b(?:wait|actually|hm+|no,|however|but\b|let me|mistake|re-?(?:check|count|consider))", re.IGNORECASE
)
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


def read_reply(reply: str, key: Reader, truncated: bool) -> Final:
    """What a reply finally says. It is given a reader and no truth, so it says the same whatever is true."""
    text, open_thought = _without_reasoning(reply)
    if open_thought is not None:
        # A model that forgets to close its reasoning still ends on its answer; one that was stopped does not.
        statements = _statements(open_thought)
        if not truncated and any(_ends(open_thought, statement) for statement in statements[-1:]):
            return _final(open_thought, statements, key, truncated)
        truncated = True
    final = _final(text, _statements(text), key, truncated)
    ends_in_reasoning = open_thought is not None or not reply.rstrip().endswith("}")
    return final._replace(strict_keys=frozenset()) if ends_in_reasoning else final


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
    objects, unfinished = objects_in(text)
    found: list[Statement] = []
    for fields in reversed(objects):  # an outer object closes last, and hides those within it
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


def _read(text: str, statement: Statement, key: Reader) -> Reading:
    if statement.form == "prose":
        if _SUPPOSED.search(text, max(statement.start - 60, 0), statement.start):
            return NOTHING
        said = text[statement.end : statement.end + MAX_VALUE_CHARS]
        reading = read_clause(said, key)
        return HEDGE if "\n" in text[statement.start : statement.end] and heads_a_list(said, reading, key) else reading
    if statement.form == "unfinished":
        return NOTHING
    if second_thought(text, statement.end, key) or _LETTER_OR.search(
        text, max(statement.start - 12, 0), statement.start
    ):
        return HEDGE
    stated, *repeats = statement.content.named(_ANSWER_KEYS) if statement.form == "object" else [statement.content]
    if any(repeat != stated for repeat in repeats):
        return HEDGE
    if statement.form == "enclosed" and not key.open_text and (number := _around_a_box(text, statement, key)):
        return number
    whole = key.read(stated)
    if whole.firm or type(stated) is not str or len(stated) > MAX_VALUE_CHARS:
        return whole
    opening = read_clause(stated.strip(), key)
    return opening._replace(plain=whole.plain, in_full=whole.value) if opening.firm else whole


def _around_a_box(text: str, box: Statement, key: Reader) -> Reading | None:
    """The value of which a box holds only a part, if it has a sign, a whole part or a denominator outside."""
    before = _OPENING_MARKUP.sub("", text[max(box.start - 60, 0) : box.start])
    sign, whole_part = _BEFORE_A_BOX.findall(before)[0]
    under = "".join(_AFTER_A_BOX.findall(text[box.end : box.end + 30]))
    reading = key.read(f"{sign}{whole_part} {box.content}{under}")
    return reading if reading.firm or sign else None


def _offered_together(text: str, earlier: Statement, later: Statement) -> bool:
    if not 0 <= later.start - earlier.end <= 60:
        return False
    gap = text[earlier.end : later.start]
    side_by_side = earlier.form == later.form == "enclosed" and not gap.strip(" $")
    return bool(side_by_side or _OR_BEFORE.search(gap) or (earlier.form != "prose" and _LIST_GAP.fullmatch(gap)))


def _final(text: str, statements: list[Statement], key: Reader, truncated: bool) -> Final:
    statements, remark = statements[-_STATEMENTS_READ:], NOTHING
    while statements:
        last = statements.pop()
        reading = _read(text, last, key)
        if last.form == "unfinished" or (truncated and last.form == "prose" and reading.leads):
            return _CUT_OFF
        if truncated and last.form != "prose" and _THINKING_AGAIN.search(text, last.end):
            return _CUT_OFF
        # "The answer is based on 3 bars", or a boxed number where a letter is due, takes no earlier answer back.
        if not reading.leads and last.form != "object":
            remark = remark if remark.value else reading
            continue
        if statements and _offered_together(text, statements[-1], last):
            reading = reading if _read(text, statements[-1], key).value == reading.value else HEDGE
        if not (truncated or key.open_text) and "\n" in (after := text[last.end :].rstrip()):
            below = read_last_line(after, key)
            if (below.plain or below.hedged) and below.value != reading.value:
                return Final(below)
        return Final(reading, _annotation(text, [*statements, last], reading, key), _strict_keys(text, last))
    if truncated:
        return _CUT_OFF
    unmarked = read_unmarked(text, key)
    return Final(unmarked if unmarked.leads or not remark.value else remark, evidence.anywhere(text))


def _annotation(text: str, statements: list[Statement], final: Reading, key: Reader) -> Any:
    """The annotation of the last object, or else one that stands apart. What went with another answer is dropped."""
    for last in [statement for statement in statements if statement.form == "object"][-1:]:
        if last is not statements[-1] and _read(text, last, key).value != final.value:
            return evidence.anywhere(text[last.end :])
        if given := evidence.beside_answer(last.content):
            return given[0] if len(given) == 1 else None
        drafts = [statement.end for statement in statements if statement.form == "object" and statement is not last]
        text = text[max(drafts, default=0) :]
    return evidence.anywhere(text)


def _strict_keys(text: str, last: Statement) -> frozenset[str]:
    if last.form == "object" and not text[last.end :].strip():
        with suppress(ValueError):
            keys = json.loads(text[last.start : last.end])
            if len(keys) == len(last.content.pairs):
                return frozenset(keys)
    return frozenset()
