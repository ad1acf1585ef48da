"""Reads an answer among other words. A value counts where it is put forward, never where it merely occurs."""

import re
from itertools import islice

from .values import DENIAL, HEDGE, MAX_VALUE_CHARS, NOTHING, Reader, Reading

_VERBS_TRIED = 3
_LINES_COMPARED = 40

_SENTENCE_OR_BOX = (
    r"(?<=[.!])[*\"')$]{0,3}(?P<stop>\s)|\n|<\|(?:box|object_ref)_start|(?: and the |[\"']|\b)annotation\b"
)
_REASON_WORDS = (
    r"\s(?:because|since|which|where|with|at(?! least| most)|given that|as (?:it|the|shown)|rather than|and not"
    r"|from \w+ to|in (?:\w+ )?order|[-—] (?=[a-z]{2}))\b"
    r"|(?:[,;:]| but) (?=(?:not|the|so|as|in|it|that|i\.e|but|though|although)\b)"
)
_LABELS_REASON = re.compile(rf"{_SENTENCE_OR_BOX}|(?:{_REASON_WORDS})(?![^()]*\))", re.IGNORECASE)
_REASON = re.compile(
    rf"{_SENTENCE_OR_BOX}|(?:{_REASON_WORDS}|, (?!and |plus |minus |times )(?=[a-z]{{3}}))(?![^()]*\))", re.IGNORECASE
)
_SECOND_THOUGHT = re.compile(
    r"[^\w\"]{0,12}(?:(?:and/)?or|alternatively|maybe|perhaps|possibly"
    r"|(?:(?:but|though|although) )?(?:it )?(?:could|might|may) (?:also )?be)\b(?: maybe| perhaps)?[ ,]*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*")
_CONCLUSION = re.compile(r"\W{0,4}(?:so|therefore|thus|hence|in total|in conclusion)\b", re.IGNORECASE)
_COPULA = re.compile(r"\b(?:is|are)\b:? *")
_VERB = re.compile(r"\b(?:is|are|equals|has|shows|reads|gives|get)\b:? *")
_UNSURE = re.compile(
    rf"{DENIAL.pattern}|\b(?:if|whether|suppose|either|maybe|perhaps|wrong|incorrect)\b", re.IGNORECASE
)
_WORDS_THEN_EQUALS = re.compile(r"(?<![\\a-z])[a-z]{2,} [^=]*=", re.IGNORECASE)


def _clause(text: str, key: Reader) -> tuple[str, int]:
    """The text up to its first reason or full stop, and where the rest begins."""
    reason = (_LABELS_REASON if key.open_text else _REASON).search(text)
    if reason is None:
        return text, len(text)
    return text[: reason.start("stop" if reason["stop"] else 0)], reason.end()


def second_thought(text: str, position: int, key: Reader) -> bool:
    """Whether the text goes on with "or", "maybe" or the like and another value, making what came before a hedge."""
    found = _SECOND_THOUGHT.match(text, position)
    return bool(found and key.read(_clause(text[found.end() : found.end() + MAX_VALUE_CHARS], key)[0]).leads)


def read_clause(text: str, key: Reader) -> Reading:
    """The answer that the text opens with, as after "The answer is". A reason that follows is left out."""
    clause, rest = _clause(text, key)
    if second_thought(text, rest, key):
        return HEDGE
    reading = NOTHING if "?" in clause else key.read(clause)
    if reading.firm and reading.in_full == reading.value:  # a label may run on past a full stop, as in "Dept. 4"
        line = key.read(text.partition("\n")[0])
        return reading._replace(in_full=line.in_full or line.value)
    return reading


def _alone(line: str, key: Reader) -> Reading:
    """The value that a line holds with no sentence around it."""
    reading, line = key.read(line), line.strip(" *\r")
    sentence = key.open_text and (line.endswith((":", "?")) or (" " in line and line.endswith((".", "!"))))
    return reading if reading.firm and not sentence and "=" not in line else NOTHING


def _listed(reading: Reading, lines: list[str], key: Reader) -> bool:
    """Whether the nearest of the lines is another value. Options with their texts are a list however far apart."""
    rivals = lines[: 1 if reading.plain or key.open_text else _LINES_COMPARED]
    return any(_alone(line.lstrip().removeprefix("- "), key).value not in (None, reading.value) for line in rivals)


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip("`$\\[] \t")]


def heads_a_list(text: str, first: Reading, key: Reader) -> bool:
    """Whether the lines below the first offer another value than the one read from it."""
    return _listed(first, _lines(text)[1:], key)


def read_last_line(text: str, key: Reader) -> Reading:
    """The value that stands alone on the last line. Below another such line, it ends a list of candidates."""
    *above, last = _lines(text) or [""]
    reading = _alone(last, key)
    if reading.firm and above and (above[-1].lower().split()[-1:] == ["or"] or _listed(reading, above[::-1], key)):
        return HEDGE
    return reading


def _conclusion(text: str, key: Reader) -> Reading:
    """The value of a last sentence like "So there are 7." or "It has **7** bars.", or of a lone "The sum is 7."."""
    *earlier, last = _SENTENCE_END.split(text[-MAX_VALUE_CHARS:])
    opening = _CONCLUSION.match(last)
    if opening and not key.open_text and (stated := read_clause(last[opening.end() :].lstrip(", "), key)).firm:
        return stated
    for verb in islice((_COPULA if key.open_text else _VERB).finditer(last), _VERBS_TRIED):
        subject, said = last[: verb.start()], last[verb.end() :]
        if _UNSURE.search(subject):
            break
        if opening or said.removeprefix("the ").startswith("**"):
            reading = read_clause(said, key)
        elif earlier or "?" in said:
            break
        elif subject == "There ":
            reading = NOTHING if key.open_text else key.read(said)
        else:
            reading = whole if (whole := key.read(said)).plain or key.open_text else NOTHING
        if reading.leads:
            return reading
    return NOTHING


def read_unmarked(text: str, key: Reader) -> Reading:
    """The answer of a reply that never says "answer": a conclusion, or a value alone on its last or first line."""
    text = text.strip()
    first, _, rest = text.partition("\n")
    whole = NOTHING if rest or "?" in text or _WORDS_THEN_EQUALS.search(text[:MAX_VALUE_CHARS]) else key.read(text)
    if whole.firm:
        return whole
    if (last := _conclusion(text, key)).leads or (rest and (last := read_last_line(text, key)).leads):
        return last
    if rest and (opening := _alone(first, key)).firm:
        return HEDGE if second_thought(rest, 0, key) or heads_a_list(text, opening, key) else opening
    return whole
