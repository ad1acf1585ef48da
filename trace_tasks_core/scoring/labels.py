"""Open strings and ordered lists of them: the answer types in which any text could be a value."""

import json
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .literals import Bare, NotALiteral, Parser
from .values import (
    DENIAL,
    HEDGE,
    KINDS,
    MAX_VALUE_CHARS,
    NOTHING,
    NOUNS,
    REMARK,
    SIGNS,
    AnswerKey,
    Reader,
    Reading,
    tidy,
    without_lead_in,
)

_MOST_WORDS = 4
_LABELS_KEPT = 2048  # the truth and every rollout spell the same few labels
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_MONTH_ENDINGS = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember"
_NAMED_AXES = re.compile(r"^x ?= ?([^,]+), ?y ?= ?")
_SPELLINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r" ?([,;()\[\]]) ?", r"\1"),
        (r"(?<![\w)])- (?=\d)", "-"),
        (r"(?<![\w)])\+(?=\d)|(?<=\d)\.0+(?![\d.])", ""),
        (_NAMED_AXES, r"\1,"),
        (r"^([a-z])(?:_\{(\d+)\}|[_ ](\d+))$", r"\1\2\3"),
        (r"^(?=\d:\d\d$)", "0"),
        (r"^week w?(?=\d+$)", "w"),
        (rf"^({_MONTHS})(?:{_MONTH_ENDINGS})?\.?(?= \d)", r"\1"),
        (r"^(?:(n)orth|(s)outh)?[- ]?(?:(e)ast|(w)est)?$(?<![- ])", r"\1\2\3\4"),
    )
]
_DRESSED = re.compile(
    rf"(?:the |an? (?=\w{{3}}))?(?:(?:{NOUNS}) (?:labell?ed )?(?!\(|(?:{KINDS})$))?"
    rf"[\"']?(.+?)(?:[\"']|(?<=\w{{2}})')?(?: (?:{KINDS}))?(?:(?<=\w) \([^()]*\))?",
    re.IGNORECASE,
)
_NAME_AND_SYMBOL = re.compile(r"[A-Za-z]{3,} \(([A-Z][a-z]?)\)")
_POINT = re.compile(r"-?[\d.]+(?:,-?[\d.]+)+")
_ALTERNATIVES = re.compile(r"\b(?:or|and|maybe)\b|[,;/|]")
_DOUBT = re.compile(r"\b(?:or|maybe|perhaps)\b", re.IGNORECASE)
_NO_LABEL = re.compile(r" (?:is|are|has|because|since) |\. (?!\d)|\d ?%|\$\d")


@lru_cache(maxsize=_LABELS_KEPT)
def spelled(text: str) -> str:
    """One spelling for all the usual ways to write a label."""
    text = (text if text.isascii() else unicodedata.normalize("NFKC", text).translate(SIGNS)).casefold()
    for pattern, usual in _SPELLINGS:
        text = pattern.sub(usual, text)
    return text


@lru_cache(maxsize=_LABELS_KEPT)
def _bare_label(text: str) -> str:
    """The label without an article, a noun or an aside in brackets."""
    found = _NAME_AND_SYMBOL.fullmatch(text) or _DRESSED.fullmatch(without_lead_in(text))
    return spelled(tidy(found[1]) if found else text)


def _as_point(stated: Any) -> Any:
    """Coordinates that were written as a list, such as [3, -2], as text. Anything else stays as it is."""
    if isinstance(stated, list) and len(stated) > 1 and all(isinstance(part, Bare) for part in stated):
        return ",".join(stated)
    return stated


@dataclass(frozen=True)
class LabelReader(Reader):
    """Any text. What looks like a hedge or a remark keeps its words, since a true label may look like one."""

    open_text = True

    def _read_text(self, text: str) -> Reading:
        in_full, value = spelled(text), _bare_label(text)
        if _DOUBT.search(text) or (_ALTERNATIVES.search(value) and not _POINT.fullmatch(value)):
            return Reading(in_full, hedged=True, plain=True, leads=not REMARK.match(text))
        if DENIAL.search(value) or REMARK.match(value) or _NO_LABEL.search(value) or value.count(" ") >= _MOST_WORDS:
            return Reading(in_full, plain=True)
        return Reading(value, plain=True, leads=True, in_full=in_full)

    def _read_list(self, stated: list[Any]) -> Reading:
        if isinstance(point := _as_point(stated), str):
            return self.read(point)._replace(plain=False)
        return super()._read_list(stated)


def are_labels(entries: list[str]) -> bool:
    """Whether the parts of some text read as labels, and not as the clauses of a remark."""
    return all(LabelReader().read(entry).leads for entry in entries)


SEPARATOR = re.compile(r"(?:,? (?:and )?then |,? and |[-=]>|→|[,;<>])(?![^(]*\))")
_NAME_OR_ASIDE = re.compile(
    r"^(?:(?:the )?point )?(?:[A-Z]'*+ ?=? ?)?(?=\(-?[\d.]+,)|(?<=[\w)\]]) \([^()\d]*\)$|(?<=\b[A-Z]) \([^(),]*\)"
)
_ONE_WORD = re.compile(r"\w++(?:-\w++)?")
_WORD_IN_DOUBT = re.compile(rf"{_ONE_WORD.pattern} \(?{_DOUBT.pattern}", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"[A-Z](?:[ -]*+[A-Z])*+|\d++(?: \d++)++|\d++(?: - \d++){2,}+")


@dataclass(frozen=True)
class ListReader(Reader):
    """Labels in order: a list, text with a separator, or one word."""

    open_text = True

    def _read_list(self, stated: list[Any]) -> Reading:
        entries = list(map(_as_point, stated))
        if not all(isinstance(entry, str) for entry in entries):
            return super()._read_list(stated)
        if sum(map(len, entries)) + len(entries) > MAX_VALUE_CHARS:
            return NOTHING
        entries = list(map(tidy, entries))
        value, in_full = (json.dumps(list(map(form, entries)), ensure_ascii=False) for form in (_bare_label, spelled))
        if _DOUBT.search(in_full):
            return Reading(in_full, hedged=True, plain=True, leads=True)
        return Reading(value, plain=True, leads=True, in_full=in_full)

    def _read_text(self, text: str) -> Reading:
        if _WORD_IN_DOUBT.match(text):
            return HEDGE
        text = tidy(_NAME_OR_ASIDE.sub("", without_lead_in(text)))
        if text.startswith("["):
            try:
                stated, end = Parser(text).value(0)
            except NotALiteral:
                return NOTHING
            return self._read_list(stated)._replace(plain=False) if end == len(text) else HEDGE
        text = _NAMED_AXES.sub(r"\1,", text)
        entries = re.findall(r"[A-Z]|\d+", text) if _RUN_TOGETHER.fullmatch(text) else SEPARATOR.split(text)
        wordy = any(entry.count(" ") > _MOST_WORDS for entry in entries)
        phrase = len(entries) == 1 and len(text) > 2 and not (_ONE_WORD.fullmatch(text) and are_labels(entries))
        if wordy or phrase or REMARK.match(text) or _NO_LABEL.search(text):
            return NOTHING
        return self._read_list(entries)._replace(plain=False)


class LabelKey(AnswerKey):
    def __init__(self, truth: str) -> None:
        super().__init__(LabelReader(), truth)


class OrderedListKey(AnswerKey):
    def __init__(self, truth: str) -> None:
        super().__init__(ListReader(), listed_labels(truth))


def listed_labels(truth: str) -> list[str]:
    """The entries of a true answer that is a list."""
    entries = json.loads(truth)
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise ValueError(f"its answer {truth!r:.40} is not a list of strings")
    return entries
