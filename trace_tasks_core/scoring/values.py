"""What every answer type shares: a stated value is tidied, then normalised to one text for comparing."""

import re
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from .literals import Bare

MAX_VALUE_CHARS = 1000


class Reading(NamedTuple):
    """What a piece of text says. It is `plain` if it holds the value alone, and `leads` if it opens with it."""

    value: str | None = None
    hedged: bool = False
    plain: bool = False
    leads: bool = False


NOTHING = Reading()
HEDGE = Reading(hedged=True, leads=True)

SIGNS = str.maketrans("−–‐‑－“”‘’：⁄", "-----\"\"'':/")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\s?(?:\{(-?\d+)\}|(\d))\s?(?:\{(\d+)\}|(\d))")
_LATEX_WRAPPER = re.compile(r"\\(?:text|math|boxed)[a-z]*\s?\{([^{}]*)\}")
_MARKUP = re.compile(r"\*\*|`|\\[()\[\],;! ]|\\left|\\right|\\(?=[%$])|\^\{?\\circ\}?|</?\w+>|<\|\w+\|>")
_PAIRS = {'""', "''", "()", "[]", "{}", "**", "__", "$$"}
DENIAL = re.compile(r"\b(?:not|cannot|neither|unable|unknown|unclear|except)\b|n't\b", re.IGNORECASE)
_NULLS = {"null", "None", "NaN", "nan", "undefined"}


def tidy(text: str) -> str:
    """Text without Markdown, LaTeX, typographic signs, outer quotes, brackets and punctuation, or runs of spaces."""
    if text.isalnum():
        return text
    text = text.translate(SIGNS)
    if "\\" in text:
        text = _LATEX_FRACTION.sub(lambda found: f"{found[1] or found[2]}/{found[3] or found[4]}", text)
        text = _LATEX_WRAPPER.sub(r"\1", _LATEX_WRAPPER.sub(r"\1", text))
    text = " ".join(_MARKUP.sub("", text.replace("{,}", ",")).split())
    while True:
        inner = text.rstrip(" .,;:!?。").lstrip(" ,;:")
        if len(inner) > 2 and inner[0] + inner[-1] in _PAIRS and inner[-1] not in inner[1:-1]:
            inner = inner[1:-1]
        if inner in (text, ""):
            return text
        text = inner


class AnswerKey(ABC):
    """One row's true answer, normalised as `expected`, and the way to read a reply's answer of that type."""

    expected: str
    open_text = False

    def read(self, stated: Any) -> Reading:
        """The reading of a piece of text or of a parsed literal."""
        if isinstance(stated, list):
            return self._read_list(stated)
        if not isinstance(stated, str) or len(stated) > MAX_VALUE_CHARS:
            return NOTHING
        if isinstance(stated, Bare) and stated in _NULLS and stated.casefold() != self.expected:
            return NOTHING
        return self._read_text(text) if (text := tidy(stated)) else NOTHING

    def _read_list(self, stated: list[Any]) -> Reading:
        if len(stated) == 1:
            return self.read(stated[0])._replace(plain=False)
        return HEDGE if stated else NOTHING

    @abstractmethod
    def _read_text(self, text: str) -> Reading: ...

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.expected!r})"
