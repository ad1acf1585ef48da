"""Reads an answer that is given in sentences, with no JSON object, tag or box around it."""

import re

from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, AnswerKey, Reading

_SHORT_REPLY_CHARS = 400

_REASON = re.compile(
    r"[.!?][*\"')]{0,3}\s|\n|\s(?:because|since|which|where|given that|as (?:it|the|shown)|rather than|and not)\b"
    r"|(?:,| \(| but) ?not\b|[\"']?\bannotation\b",
    re.IGNORECASE,
)
_SECOND_THOUGHT = re.compile(
    r"[^\w\"]{0,12}(?:(?:and/)?or|alternatively|maybe|perhaps|possibly"
    r"|(?:(?:but|though|although) )?(?:it )?(?:could|might|may) (?:also )?be)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*")
_CONCLUSION = re.compile(r"\W{0,4}(?:so|therefore|thus|hence|in total|in conclusion)\b,?", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:or|either|maybe|perhaps|possibly|could|might)\b", re.IGNORECASE)
_REMARK = re.compile(r"(?:correct|above|below|final|unique|consistent|valid|clear|as follows)\W*", re.IGNORECASE)
_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")
_COPULA = re.compile(r"\b(?:is|are)\b:?")


def second_thought(text: str, position: int, key: AnswerKey) -> bool:
    """Whether the text goes on with "or", "maybe" or the like and another value, making what came before a hedge."""
    if not (found := _SECOND_THOUGHT.match(text, position)):
        return False
    rest = text[found.end() : found.end() + _SHORT_REPLY_CHARS].lstrip().partition("\n")[0]
    return key.read(rest) != NOTHING or key.read(f"or {rest}") != NOTHING


def read_clause(text: str, key: AnswerKey) -> Reading:
    """The answer that the text opens with, as after "The answer is". A reason that follows is left out."""
    reason = _REASON.search(text)
    if reason and second_thought(text, reason.end(), key):
        return HEDGE
    clause = text[: reason.start() + len(reason[0].rstrip()) * (reason[0][0] in ".!?")] if reason else text
    if not key.open_text:
        return key.read(clause)
    line = key.read(text.partition("\n")[0])  # a label may hold a full stop, as in "Dept. 4"
    if line.value == key.expected:
        return line
    if _REMARK.fullmatch(clause):
        return NOTHING
    if (bold := _BOLD.match(clause)) and clause.count("**") == 2 and not _DOUBT.search(clause):
        return key.read(bold[1])._replace(leads=True)
    return key.read(clause)


def heads_a_list(text: str, first: Reading, key: AnswerKey) -> bool:
    """Whether the second line opens with another value than the one read from the first."""
    following = key.read(text.partition("\n")[2].lstrip().removeprefix("- ").partition("\n")[0])
    return following.leads and following.value != first.value


def _read_sentence(sentence: str, key: AnswerKey) -> Reading:
    whole, bold = key.read(sentence), _BOLD.findall(sentence)
    if whole.value == key.expected or (whole.value is None and not whole.hedged and not key.open_text):
        return whole
    if _DOUBT.search(sentence):
        return HEDGE if key.open_text else whole
    if len(bold) == 1 and (marked := key.read(bold[0])).value and (key.open_text or marked.leads):
        return marked
    if not key.open_text:
        return whole
    parts = _COPULA.split(sentence)
    if len(parts) > 1:
        return read_clause(parts[-1].lstrip(), key)
    return whole if whole.hedged or whole.leads or len(sentence.split()) <= 4 else NOTHING


def _alone(line: str, key: AnswerKey) -> Reading:
    reading = key.read(line)
    if key.open_text:
        short = len(line.split()) <= 4 and not line.rstrip().endswith(".") and not _COPULA.search(line)
        stands_alone = (reading.leads or short) and not line.rstrip().endswith(":")
    else:
        stands_alone = reading.plain
    return reading if stands_alone and reading.value is not None else NOTHING


def read_last_line(text: str, key: AnswerKey) -> Reading:
    """The value that stands alone on the last line. Below another such line, it ends a list of candidates."""
    lines = [line for line in text[-MAX_VALUE_CHARS:].splitlines() if line.strip("`$\\[] \t")]
    last = _alone(lines[-1], key) if lines else NOTHING
    if last.value is None or len(lines) == 1:
        return last
    above = lines[-2]
    listed = _alone(above, key).value not in (None, last.value) or above.split()[-1].lower() == "or"
    return HEDGE if listed else last


def read_unmarked(text: str, key: AnswerKey) -> Reading:
    """The answer of a reply that never says "answer": a value on its own line, a conclusion, or its only value."""
    text = text.strip()
    if (last_line := read_last_line(text, key)) != NOTHING:
        return last_line
    sentences = _SENTENCE_END.split(text[-MAX_VALUE_CHARS:])
    last = sentences[-1]
    if len(sentences) == 1 and len(text) <= MAX_VALUE_CHARS:
        return _read_sentence(last, key)
    concludes = _CONCLUSION.match(last) or ("**" in last and not last.startswith(("-", "* ", "**")))
    if concludes and (conclusion := _read_sentence(last, key)) != NOTHING:
        return conclusion
    first, _, rest = text.partition("\n")
    if (opening := _alone(first, key)).value is not None and rest:
        return HEDGE if second_thought(rest, 0, key) or heads_a_list(text, opening, key) else opening
    if len(text) > _SHORT_REPLY_CHARS:
        return NOTHING
    whole = key.read(text)
    describes = whole.hedged and not whole.leads and not _DOUBT.search(text)
    if not key.open_text or whole.value == key.expected:
        return NOTHING if describes else whole
    return _read_sentence(last, key) if last.startswith("The ") and not _DOUBT.search(text) else NOTHING
