"""Open strings and ordered lists of them: the answer types in which any text could be a value."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from .literals import Bare, NotALiteral, Parser
from .values import DENIAL, HEDGE, MAX_VALUE_CHARS, NOTHING, SIGNS, AnswerKey, Reading, tidy

_AROUND_SEPARATOR = re.compile(r" ?([,;()\[\]]) ?")
_ALTERNATIVES = re.compile(r"\b(?:or|and|maybe)\b|[,;/|]")


def _label(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(SIGNS)
    return _AROUND_SEPARATOR.sub(r"\1", text.casefold())


def _as_point(stated: Any) -> Any:
    """Coordinates that were written as a list, such as [3, -2], as text. Anything else stays as it is."""
    if isinstance(stated, list) and len(stated) > 1 and all(isinstance(part, Bare) for part in stated):
        return ",".join(stated)
    return stated


class LabelKey(AnswerKey):
    open_text = True

    def __init__(self, truth: str) -> None:
        self.expected = _label(tidy(truth))
        if not self.expected:
            raise ValueError("its answer is empty")

    def _read_text(self, text: str) -> Reading:
        value = _label(text)
        if value != self.expected:
            if len(_ALTERNATIVES.findall(value)) > len(_ALTERNATIVES.findall(self.expected)):
                return Reading(hedged=True, leads=len(text.split()) <= 3)
            if DENIAL.search(value):
                return NOTHING
        return Reading(value, plain=True, leads=" " not in value)

    def _read_list(self, stated: list[Any]) -> Reading:
        if isinstance(point := _as_point(stated), str):
            return self.read(point)._replace(plain=False)
        return super()._read_list(stated)


_LIST_SEPARATOR = re.compile(r"(?:(?:,? (?:and )?then |,? and |->|→|\\to\b|\\rightarrow| - |[,;<>]))(?![^(]*\))")


class OrderedListKey(AnswerKey):
    open_text = True

    def __init__(self, truth: str) -> None:
        entries = json.loads(truth)
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise ValueError(f"its answer {truth!r:.40} is not a list of strings")
        self.letters = all(len(entry) == 1 and entry.isalpha() for entry in entries)
        self.points = any("," in entry for entry in entries)
        self.expected = self._joined(entries)

    @staticmethod
    def _joined(entries: Sequence[str]) -> str:
        return json.dumps([_label(tidy(entry)) for entry in entries], ensure_ascii=False)

    def _read_list(self, stated: list[Any]) -> Reading:
        stated = list(map(_as_point, stated)) if self.points else stated
        if not all(isinstance(entry, str) for entry in stated):
            return super()._read_list(stated)
        if sum(map(len, stated)) > MAX_VALUE_CHARS:
            return NOTHING
        value = self._joined(stated)
        if value != self.expected and re.search(r"\bor\b", value):
            return HEDGE
        return Reading(value, plain=True, leads=True)

    def _read_text(self, text: str) -> Reading:
        if text.startswith("["):
            try:
                stated, end = Parser(text).value(0)
            except NotALiteral:
                return NOTHING
            return self._read_list(stated)._replace(plain=False) if end == len(text) else HEDGE
        spelled = self.letters and re.fullmatch(r"[A-Z](?:[ -]?[A-Z])*", text)
        entries = re.findall("[A-Z]", text) if spelled else _LIST_SEPARATOR.split(text)
        if len(entries) == 1 and self._joined(entries) != self.expected:
            return NOTHING
        return self._read_list(entries)._replace(plain=False, leads=" " not in entries[0].strip())
