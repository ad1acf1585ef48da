"""Reads the value that one statement gives."""

import re
from itertools import takewhile

from .prose import heads_a_list, read_clause, read_sentence, second_thought
from .statements import ANSWER_KEYS, Statement
from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, Reader, Reading, unformatted

_NEARBY_CHARS = 60

_SUPPOSED = re.compile(
    r"(?:\b(?:if|whether|unless|suppose|assum\w+|doubt|not sure|hope|said|might think)"
    r"|(?:n't|not) (?:think|believe|say))"
    r"(?: that)? \w+ (?:\w+ )?$"
    r"|\b(?:wrong|incorrect|tempting|example) $",
    re.IGNORECASE,
)
_ITEM = re.compile(r"[ \t]*(?:\d+[.)]|[-*•]) +(.+)")
_LETTER_OR = re.compile(r"\b[A-Z]\W{0,2} or \W{0,3}$")
_DASH = re.compile(r"(?:^|\n|(?<![\\\w])[A-Za-z]{3,}[*]*) *- +\Z")  # a bullet, or one after a word: no sign
_OPENING = re.compile(r"\\[a-z]+\{|[($]")
_BEFORE_A_BOX = re.compile(r"(?:minus|negative|[-±/ ]|\d(?: and)?)*+\Z", re.IGNORECASE)
_AFTER_A_BOX = re.compile(r"(?:\.\d+| *(?:\d+ ?)?/ ?\d+)?")


def read_statement(text: str, statement: Statement, reader: Reader) -> Reading:
    """What a statement says, given the words just before and after it."""
    before = text[max(statement.start - _NEARBY_CHARS, 0) : statement.start]
    if statement.form == "prose":
        return NOTHING if _SUPPOSED.search(before) else _announced(text, statement, reader)
    if statement.form == "unfinished":
        return NOTHING
    if second_thought(text, statement.end, reader) or _LETTER_OR.search(before):
        return HEDGE
    if statement.form == "object":
        stated, *repeats = statement.content.named(ANSWER_KEYS)
        if any(repeat != stated for repeat in repeats):
            return HEDGE
        return reader.read(stated) if reader.open_text else _whole_or_opening(stated, reader)
    after = text[statement.end : statement.end + _NEARBY_CHARS]
    wider = None if reader.open_text else _around_a_box(before, statement.content, after, reader)
    return wider or _whole_or_opening(statement.content, reader)


def _whole_or_opening(stated: object, reader: Reader) -> Reading:
    whole = reader.read(stated)
    if whole.firm or type(stated) is not str or len(stated) > MAX_VALUE_CHARS:
        return whole
    opening = read_clause(stated.strip(), reader)
    return opening._replace(plain=False) if opening.firm else whole


def _around_a_box(before: str, boxed: str, after: str, reader: Reader) -> Reading | None:
    """The value of which a box holds only a part, if it has a sign, a whole part or a denominator outside."""
    if before.endswith(("}{", " not ")) or after.startswith("}{"):
        return NOTHING
    lead = _BEFORE_A_BOX.findall(_OPENING.sub("", _DASH.sub(" ", unformatted(before))))[0]
    reading = reader.read(f"{lead} {boxed}{_AFTER_A_BOX.findall(unformatted(after))[0]}")
    return reading if reading.firm or re.search(r"[-±/]|minus|negative", lead.lower()) else None


def _announced(text: str, phrase: Statement, reader: Reader) -> Reading:
    announcement, said = text[phrase.start : phrase.end], text[phrase.end : phrase.end + MAX_VALUE_CHARS]
    if said.startswith(("[\n", "[\r\n")):  # a list with an entry on each line
        return reader.read(said.partition("]")[0] + "]")
    reading = read_clause(said, reader)
    if "\n" in announcement:
        items = [item[1] for item in takewhile(bool, map(_ITEM.match, said.splitlines())) if item]
        if len(items) > 1 and (listed := reader.read(items)).firm and all(len(item.split()) < 3 for item in items):
            return listed
        if items and said[0].isdigit():  # steps of working
            return NOTHING
        if heads_a_list(said, reading, reader):
            return HEDGE
    if not reading.firm and ":" in announcement and (sentence := read_sentence(said, reader)).firm:
        return sentence
    return reading
