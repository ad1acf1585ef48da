"""Normalises what a reply states, by answer type, to the one text that is compared with the truth."""

import json
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..answers import LETTERS
from .literals import Bare, NotALiteral, Parser

MAX_VALUE_CHARS = 1000


class Reading(NamedTuple):
    """What a piece of text says. It is `plain` if it holds the value alone, and `leads` if it opens with it."""

    value: str | None = None
    hedged: bool = False
    plain: bool = False
    leads: bool = False


NOTHING = Reading()
HEDGE = Reading(hedged=True, leads=True)

_SIGNS = str.maketrans("−–‐‑－“”‘’：⁄", "-----\"\"'':/")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\s?(?:\{(-?\d+)\}|(\d))\s?(?:\{(\d+)\}|(\d))")
_LATEX_WRAPPER = re.compile(r"\\(?:text|math|boxed)[a-z]*\s?\{([^{}]*)\}")
_MARKUP = re.compile(r"\*\*|`|\\[()\[\],;! ]|\\left|\\right|\\(?=[%$])|\^\{?\\circ\}?|</?\w+>|<\|\w+\|>")
_PAIRS = {'""', "''", "()", "[]", "{}", "**", "__", "$$"}
_DENIAL = re.compile(r"\b(?:not|cannot|neither|unable|unknown|unclear|except)\b|n't\b", re.IGNORECASE)
_NULLS = {"null", "None", "NaN", "nan", "undefined"}


def tidy(text: str) -> str:
    """Text without Markdown, LaTeX, typographic signs, outer quotes, brackets and punctuation, or runs of spaces."""
    if text.isalnum():
        return text
    text = text.translate(_SIGNS)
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


class _Token(AnswerKey):
    """A type whose values can be told from the words around them, so that a second value shows as a hedge."""

    token: re.Pattern[str]
    hedge: re.Pattern[str]
    spoiler = _DENIAL

    @abstractmethod
    def _normalised(self, found: re.Match[str]) -> str | None: ...

    def _expect(self, truth: str) -> None:
        found = self.token.fullmatch(truth)
        if not found or (expected := self._normalised(found)) is None:
            raise ValueError(f"its answer {truth!r:.40} does not suit its type")
        self.expected = expected

    def _read_text(self, text: str) -> Reading:
        if whole := self.token.fullmatch(text):
            value = self._normalised(whole)
            return NOTHING if value is None else Reading(value, plain=True, leads=True)
        found = [(match.start(), value) for match in self.token.finditer(text) if (value := self._normalised(match))]
        leads = bool(found) and not text[: found[0][0]].strip("([\"'$* ")
        if self.hedge.search(text) or len({value for _, value in found}) > 1:
            return Reading(hedged=True, leads=leads or not found)
        return Reading(found[0][1], leads=leads) if found and not self.spoiler.search(text) else NOTHING


class _Letter(_Token):
    # "A" before an ordinary word is the article, and "I" the pronoun.
    token = re.compile(
        r"(?i:(?:option|choice|letter) [(\[]?([a-z])\b[)\]]?)|^\(?([a-z])(?:$|\)|[.:] )"
        r"|(?<![\w'.])(?![AI] (?!(?:is|or|and|shows|matches|has)\b)[a-z\d])([A-Z])(?![\w]|'\w|\.M\b|-[a-z])"
    )
    hedge = re.compile(
        r"^[A-H]{2,8}$|(?i:(?<![\w'])[a-z][)\]\"']?(?: or | and |, ?| ?/ ?)[(\[\"']?[a-z](?![\w']| (?!or|and)\w))"
    )

    def __init__(self, truth: str, choices: Sequence[str]) -> None:
        self.choices = tuple(choices or LETTERS)
        self._expect(truth)
        if self.expected not in self.choices:
            raise ValueError(f"its answer {truth!r} is not among its choices")

    def _normalised(self, found: re.Match[str]) -> str | None:
        letter = (found[1] or found[2] or found[3]).upper()
        return letter if letter in self.choices or found[0] == found.string else None


_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_WORD = "|".join(_NUMBER_WORDS)


class _Number(_Token):
    token = re.compile(
        r"(?<![\w.^])(?P<sign>[-+] ?|minus |negative )?[$€£]?"
        r"(?P<digits>(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d++|(?=\.\d))(?:\.\d++)?+(?:e[-+]?\d++)?+)"
        r"(?: ?/ ?(?P<under>\d++))?"
        rf"|(?:^|(?<=\bis )|(?<=\bare ))(?P<word>{_WORD})\b(?!-| of\b)",
        re.IGNORECASE,
    )
    hedge = re.compile(
        rf"\bor (?:maybe )?(?:more|less|fewer|so|{_WORD})\b|\b(?:{_WORD}) or\b|\d\+|±|\d\.\.+\d", re.IGNORECASE
    )
    spoiler = re.compile(
        rf"{_DENIAL.pattern}|\b(?:hundred|thousand|[mb]illion|dozen|squared|cubed|half|sqrt|root|pi)\b|[<>≤≥≠√π¼-¾⅐-⅞]"
        r"|\d(?:[²³^]|[km]?\.\d+\.\d|k\b|pi\b|[xe][\d-])|\b(?:than|at least|at most|up to) \W?\d",
        re.IGNORECASE,
    )

    def __init__(self, truth: str, as_fraction: bool) -> None:
        self.as_fraction = as_fraction
        self._expect(truth)

    def _normalised(self, found: re.Match[str]) -> str | None:
        if found["word"]:
            word = found["word"].lower()
            return str(_NUMBER_WORDS.index(word)) if word in _NUMBER_WORDS else None
        digits, under = found["digits"].replace(",", "").lower(), found["under"] or "1"
        if len(digits + under) > 60 or len(digits.partition("e")[2]) > 3 or not int(under):
            return None
        value = int(digits) if digits.isdigit() and under == "1" else Fraction(digits) / int(under)
        if found["sign"] and found["sign"][0] != "+":
            value = -value
        if value.denominator == 1 or self.as_fraction:
            return str(value)
        return repr(float(value)) if Fraction(repr(float(value))) == value else str(value)


class _Time(_Token):
    token = re.compile(
        r"(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d))?(?!:?\d)| o'clock|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b)?", re.IGNORECASE
    )
    hedge = re.compile(r"\bor (?:so|later|earlier|\d)", re.IGNORECASE)

    def __init__(self, truth: str) -> None:
        self.with_seconds = truth.count(":") == 2
        # A dial does not show a.m. or p.m., so they count only where the truth is plainly on the 24-hour clock.
        self.whole_day = not "01" <= truth.partition(":")[0].zfill(2) <= "12"
        self._expect(truth)

    def _normalised(self, found: re.Match[str]) -> str:
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if found[4] and self.whole_day and hour <= 12:
            hour = hour % 12 + (12 if found[4] in "pP" else 0)
        return f"{hour:02}:{minute:02}" + (f":{second:02}" if second or self.with_seconds else "")


_AROUND_SEPARATOR = re.compile(r" ?([,;()\[\]]) ?")
_ALTERNATIVES = re.compile(r"\b(?:or|and|maybe)\b|[,;/|]")


def _label(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return _AROUND_SEPARATOR.sub(r"\1", text.casefold())


class _Text(AnswerKey):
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
            if _DENIAL.search(value):
                return NOTHING
        return Reading(value, plain=True, leads=" " not in value)

    def _read_list(self, stated: list[Any]) -> Reading:
        if len(stated) > 1 and all(isinstance(part, Bare) for part in stated):  # coordinates, such as [3, -2]
            return self.read(",".join(stated))._replace(plain=False)
        return super()._read_list(stated)


_LIST_SEPARATOR = re.compile(r"(?:(?:,? (?:and )?then |,? and |->|→|\\to\b|\\rightarrow| - |[,;<>]))(?![^(]*\))")


class _OrderedList(AnswerKey):
    open_text = True

    def __init__(self, truth: str) -> None:
        entries = json.loads(truth)
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise ValueError(f"its answer {truth!r:.40} is not a list of strings")
        self.letters = all(len(entry) == 1 and entry.isalpha() for entry in entries)
        self.expected = self._joined(entries)

    @staticmethod
    def _joined(entries: Sequence[str]) -> str:
        return json.dumps([_label(tidy(entry)) for entry in entries], ensure_ascii=False)

    def _read_list(self, stated: list[Any]) -> Reading:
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


def answer_key(answer_type: str, truth: str, choices: Sequence[str]) -> AnswerKey:
    """The key for a true answer. It raises `ValueError` if the answer is not of its type."""
    if answer_type == "option_letter" or (answer_type == "string" and choices):
        return _Letter(truth, choices)
    if answer_type in ("integer", "number", "fraction"):
        return _Number(truth, as_fraction=answer_type == "fraction")
    if answer_type == "time":
        return _Time(truth)
    return _OrderedList(truth) if answer_type == "ordered_list" else _Text(truth)
