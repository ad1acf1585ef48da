"""Reads an answer among other words. A value counts where it is put forward, never where it merely occurs."""

import re
from itertools import islice

from .values import DENIAL, HEDGE, MAX_VALUE_CHARS, NOTHING, Reader, Reading

_VERBS_TRIED = 3
_LINES_COMPARED = 40

_SENTENCE_OR_BOX = (
    r"(?<=[.!])(?<!\b(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec|fig)\.(?= \d))(?<!dept\.)"
    r"[*\"')$]{0,3}(?P<stop>\s)|\n|<\|(?:box|object_ref)_start|(?: and the |[\"']|\b)annotation\b"
)
_REASON_WORDS = (
    r"\s(?:because|since|which|where|when|with|at(?! least| most)|given that|as (?:it|the|shown)|rather than|and not"
    r"|from \w+ to|in (?:\w+ )?order|— |- (?=[a-z]{2}))\b"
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
_SIGN_AFTERWARDS = re.compile(r" ?(?:a |but )?(?:negative|minus)(?: sign)? *(?:[.\n]|$)")
_BOLD_AFTER_A_WORD = re.compile(
    r"[^*]*[a-z](?<!minus)(?<!negative)(?<!twice)(?<! and)(?<!than)(?<! of) (\*\*[^*]+\*\*)[^*\d]*"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*")
_CONCLUSION = re.compile(r"\W{0,4}(?:so|therefore|thus|hence|in total|in conclusion)\b", re.IGNORECASE)
_COPULA = re.compile(r"\b(?:is|are)\b:? *")
_VERB = re.compile(r"\b(?:is|are|equals|has|shows|reads|gives|get|matches)\b:? *")
_UNSURE = re.compile(
    rf"{DENIAL.pattern}|\b(?:if|whether|suppose|either|maybe|perhaps|wrong|incorrect)\b", re.IGNORECASE
)
_NUMBER_IN_A_SENTENCE = re.compile(
    r"(?!\W*(?:\w+ )?\W?[a-z]\b)[^(]*? (?:the|is|are|was|were|has|have|can|seems?)\b", re.IGNORECASE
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
    return NOTHING if "?" in clause or _SIGN_AFTERWARDS.match(text, rest) else key.read(clause)


def read_sentence(text: str, key: Reader) -> Reading:
    """The answer in a sentence that follows "Answer:": what it has in bold, its subject, or what it concludes."""
    sentence = _SENTENCE_END.split(text, maxsplit=1)[0]
    if _UNSURE.search(sentence):
        return NOTHING
    if bold := _BOLD_AFTER_A_WORD.fullmatch(sentence):
        return key.read(bold[1] if key.open_text else sentence[bold.start(1) :])
    if not (verb := _VERB.search(sentence)):
        return NOTHING
    subject = sentence[: verb.start()]
    named = NOTHING if subject.startswith(("The ", "There ", "It ")) else key.read(subject)
    return named if named.firm else _conclusion(f"So {sentence}", key)


def _alone(line: str, key: Reader) -> Reading:
    """The value that a line holds with no sentence around it."""
    reading, line = _unsurrounded(line, key), line.strip(" *\r")
    sentence = key.open_text and (line.endswith((":", "?")) or (" " in line and line.endswith((".", "!"))))
    return reading if reading.firm and not sentence and "=" not in line else NOTHING


def _unsurrounded(text: str, key: Reader) -> Reading:
    """The reading of unmarked text, in which a number may have a unit but no sentence after it."""
    reading = key.read(text)
    return NOTHING if reading.value and not key.open_text and _NUMBER_IN_A_SENTENCE.match(text) else reading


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
            reading = NOTHING if key.open_text else _unsurrounded(said, key)
        else:
            reading = whole if (whole := key.read(said)).plain or key.open_text else NOTHING
        if reading.leads:
            return reading
    return NOTHING


def read_unmarked(text: str, key: Reader) -> Reading:
    """The answer of a reply that never says "answer": a conclusion, or a value alone on its last or first line."""
    text = text.strip()
    first, _, rest = text.partition("\n")
    is_one_phrase = not (rest or "?" in text or _WORDS_THEN_EQUALS.search(text[:MAX_VALUE_CHARS]))
    whole = _unsurrounded(text, key) if is_one_phrase else NOTHING
    if whole.firm:
        return whole
    if (last := _conclusion(text, key)).leads or (rest and (last := read_last_line(text, key)).leads):
        return last
    if rest and (opening := _alone(first, key)).firm:
        return HEDGE if second_thought(rest, 0, key) or heads_a_list(text, opening, key) else opening
    return whole
