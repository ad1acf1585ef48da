"""Labels in any order, of which there may be none."""

import json
import re
from dataclasses import dataclass
from typing import Any

from .labels import ListReader, are_labels, listed_labels
from .literals import Bare
from .values import NOTHING, NULLS, AnswerKey, Reading, tidy, without_lead_in

_EMPTY = re.compile(r"none|\[ ?\]|\{ ?\}|∅|\\(?:emptyset|varnothing)", re.IGNORECASE)
_EMPTY_IN_WORDS = re.compile(r"none of (?:them|these)|there are none|(?:(?:the|an) )?empty (?:set|list)", re.IGNORECASE)
_COMMA = re.compile(r"[,;](?![^(]*\))")
_COMMA_OR_AND = re.compile(r"(?:,? and | & |[,;])(?![^(]*\))")
_SPACED = re.compile(r"[A-Z](?: [A-Z])++|\d++(?: \d++)++")
_ONE_POINT = re.compile(r"[\s*$]*+\(-?[\d.]++(?:, ?-?[\d.]++)++\)[\s*$.]*+")


def _unordered(listed: str | None) -> str | None:
    return listed and json.dumps(sorted(set(json.loads(listed))), ensure_ascii=False)


@dataclass(frozen=True)
class SetReader(ListReader):
    """A list, or text with commas. Letters that run together, as in `AB`, are one label, since a set may have one."""

    def read(self, stated: Any) -> Reading:
        """`null` is no answer, and so is not the empty set."""
        if isinstance(stated, Bare) and stated in NULLS:
            return NOTHING
        if type(stated) is not str:
            return super().read(stated)
        if _ONE_POINT.fullmatch(stated):
            return self._read_list([stated])._replace(plain=False)
        return super().read(stated.replace("\\{", "{").replace("\\}", "}"))

    def _read_list(self, stated: list[Any]) -> Reading:
        reading = super()._read_list([] if stated in (["none"], ["None"]) else stated)
        return reading._replace(value=_unordered(reading.value), in_full=_unordered(reading.in_full))

    def _read_text(self, text: str) -> Reading:
        text = tidy(without_lead_in(text).removesuffix(" only"))
        if _EMPTY.fullmatch(text) or _EMPTY_IN_WORDS.fullmatch(text):
            return self._read_list([])._replace(plain=text.casefold() == "none")
        if text.startswith("["):
            return super()._read_text(text)
        entries = text.split() if _SPACED.fullmatch(text) else _COMMA_OR_AND.split(text)
        # A true label may have an "and" of its own.
        in_full = self._read_list(_COMMA.split(text) if " and " in text or " & " in text else entries).in_full
        reading = self._read_list(entries)
        return reading._replace(plain=False, leads=reading.leads and are_labels(entries), in_full=in_full)


class SetKey(AnswerKey):
    def __init__(self, truth: str) -> None:
        labels = listed_labels(truth)
        super().__init__(SetReader(), labels)
        if len(json.loads(self.expected)) != len(labels):
            raise ValueError(f'its answer {truth!r:.40} has a label twice, or the label "none"')
