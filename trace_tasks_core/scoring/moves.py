"""Reads a plan: its moves, in order."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .labels import SEPARATOR, ListReader, are_labels, spelled
from .values import HEDGE, MAX_VALUE_CHARS, NOTHING, Reader, Reading, tidy, without_lead_in

_NAMES_KEPT = 2048
_LETTERS = re.compile(r"[A-Z](?:[ -]*+[A-Z])*+")
_SPACED = re.compile(r"\d++(?: \d++)++")
_SWAP = re.compile(
    r"(?:swap ?)?(?:places? )?[(\[\"']*+(\d{1,4}) ?(?:-|,|<->|↔|\\leftrightarrow|and|with) ?(\d{1,4})(?!\d)[)\]\"']*+",
    re.IGNORECASE | re.ASCII,
)
_BETWEEN_SWAPS = re.compile(r"(?:[ ,;]|and\b|then\b|->|→)*+", re.IGNORECASE)
_DOUBT = re.compile(r"\b(?:or|maybe|perhaps)\b", re.IGNORECASE)


@lru_cache(maxsize=_NAMES_KEPT)
def move_name(text: str) -> str:
    """One spelling for a named move."""
    return spelled(tidy(text))


@dataclass(frozen=True)
class MovesReader(ListReader):
    """Named moves. If they are `lettered`, each is one letter, and `RRU` is three."""

    lettered: bool

    def _read_text(self, text: str) -> Reading:
        text = tidy(without_lead_in(text))
        if text.startswith("["):
            return super()._read_text(text)
        if self.lettered and _LETTERS.fullmatch(text):
            entries = re.findall("[A-Z]", text)
        else:
            entries = text.split() if _SPACED.fullmatch(text) else SEPARATOR.split(text)
        reading = self._read_list(entries)
        return reading._replace(plain=False, leads=reading.leads and are_labels(entries))


@dataclass(frozen=True)
class SwapsReader(Reader):
    """Pairs of places, each read as `2-5` with the lower first."""

    open_text = True  # so that a sentence is not cut at the comma in "2-5, then 1-3"

    def _read_list(self, stated: list[Any]) -> Reading:
        if not stated or len(stated) > MAX_VALUE_CHARS:
            return NOTHING
        pairs = [",".join(entry) if _is_pair(entry) else entry for entry in stated]
        if not all(isinstance(pair, str) for pair in pairs):
            return super()._read_list(stated)
        return self.read(", ".join(pairs))._replace(plain=all(_SWAP.fullmatch(pair) for pair in pairs))

    def _read_text(self, text: str) -> Reading:
        text, position, swaps = without_lead_in(text), 0, []
        while swap := _SWAP.match(text, position):
            swaps.append("{}-{}".format(*sorted(map(int, swap.groups()))))
            gap = _BETWEEN_SWAPS.match(text, swap.end())
            position = gap.end() if gap else swap.end()
        if swaps and position == len(text):
            return Reading(json.dumps(swaps), leads=True)
        return HEDGE if swaps and _DOUBT.search(text) else NOTHING


def _is_pair(entry: Any) -> bool:
    return isinstance(entry, list) and len(entry) == 2 and all(isinstance(at, str) and at.isdigit() for at in entry)
