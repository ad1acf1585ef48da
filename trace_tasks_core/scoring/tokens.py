"""Letters, numbers and times: a statement must open with the value, or be working that ends in it."""

import re
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from ..answers import LETTERS
from .values import DENIAL, HEDGE, NOTHING, NOUNS, REMARK, AnswerKey, Reader, Reading, tidy, without_lead_in

_LETTER = re.compile(rf"(?:(?:the )?(?:{NOUNS}) (?:labell?ed )?)?[(\[\"']?([a-z])(?![\w]|'\w)[)\]\"']?", re.IGNORECASE)
_BOLD_LETTER = re.compile(r"^\*\*([A-Z])\*\* ")
_ANOTHER_LETTER = re.compile(
    rf"[\s,;/(]*+(?:(?:or|and|maybe|perhaps|{NOUNS})\W++)*+[(\[\"']?[a-z](?:$|[)\],;/\"']| (?:or|[a-z])\b)"
    r"|.*\bor (?:option |\()[a-z]\b",
    re.IGNORECASE,
)
_OPTION_TEXT = re.compile(
    r"[.:] | ?[-—] | ?\(|(?<=[)\]]),? (?!(?:is|was|has|shows|does)\b)|(?<![AaIi]),? \d"
    r"| is (?:the )?(?:correct|right|answer)(?: \w+)?$"
)
_VERDICT_AGAINST = re.compile(r"\W*(?:wrong|incorrect|ruled out|eliminated|let me|no, |not sure)\b", re.IGNORECASE)


@dataclass(frozen=True)
class LetterReader(Reader):
    """A letter, alone or set off from its option's text."""

    choices: tuple[str, ...]

    def read(self, stated: Any) -> Reading:
        """Bold type sets a letter off as brackets do."""
        return super().read(_BOLD_LETTER.sub(r"(\1) ", stated) if type(stated) is str else stated)

    def _read_text(self, text: str) -> Reading:
        stated, text = text, without_lead_in(text)
        if not (found := _LETTER.match(text)):
            return HEDGE if re.fullmatch("[A-H]{2,8}", text) else NOTHING
        letter, end = found[1].upper(), found.end()
        if end == len(text):
            return Reading(letter, plain=text == stated, leads=True)
        if _ANOTHER_LETTER.match(text, end):
            return HEDGE
        if letter in self.choices and _OPTION_TEXT.match(text, end) and not _VERDICT_AGAINST.match(text, end):
            return Reading(letter, leads=True)
        return NOTHING


_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_WORD = "|".join(_NUMBER_WORDS)
_ALTERNATIVE = re.compile(
    rf"\bor (?:maybe |perhaps |\w ?= ?)?(?:\W?\d|(?:more|less|fewer|so|later|earlier|{_WORD})\b)|±|\d\+$"
)
_ANOTHER_VALUE = re.compile(r"(?:[ ,;/-]|\.\.|and|of|to)++\d")
_ASIDE = re.compile(r" \([^()]*\)$")
_BRACKETED_PART = re.compile(r"(?<![\d./])(\d+) \( ?(\d+/\d+)\)")
_EQUALS = re.compile(r"(?<![<>!])([=≈])")
_WORDS = re.compile(r"(?:[ %°$€£/-]|[^\W\d²³¹π]++(?:[²³]|\^\{?[23]\}?)?+)++")
_COUNTED_AGAINST = re.compile(r" (?<=s )(?:are )?(?:above|below|exceed) \d+$")
_CHANGES_THE_VALUE = re.compile(
    rf"^[xyk]\b|^ ?(?:[xyk]$|in (?:{_WORD})|over|point(?= )|(?-i:and)|is|(?:more|less)$|of (?:the|its)|{_WORD})\b"
    rf"|[-/]$|{DENIAL.pattern}"
    r"|\b(?:than|most|least|plus|minus|times(?= )|below zero|negative|root|pi|squared|cubed|half|halves"
    r"|(?:hundred|thousand|[mb]illion|dozen|third|quarter|(?:four|fif|six|seven|eigh|nin|ten|twelf)th)s?)\b",
    re.IGNORECASE,
)


class _Quantity(Reader):
    """A value that may have a unit, an aside in brackets, and working before it."""

    pattern: ClassVar[re.Pattern[str]]

    @abstractmethod
    def _normalised(self, found: re.Match[str]) -> str | None: ...

    def _read_text(self, text: str) -> Reading:
        if (whole := self._term(text)).plain:
            return whole
        if _ALTERNATIVE.search(text.lower()):
            first, *others = (self._term(tidy(form)) for form in re.split(r" \(?or ", text))
            restated = first.firm and others and all(other.value == first.value for other in others)
            return first._replace(plain=False) if restated else HEDGE
        text = _BRACKETED_PART.sub(r"\1 \2", without_lead_in(text).removeprefix("the "))
        if (aside := _ASIDE.search(text)) and self._worked(text[: aside.start()]).firm:
            text = text[: aside.start()]
        return self._worked(text)._replace(plain=False)

    def _worked(self, text: str) -> Reading:
        """The end of a chain of equations, unless that only rounds the value before it, or expands the first."""
        *before, last = _EQUALS.split(text)
        if not before:
            return self._term(last)
        if DENIAL.search(text) or REMARK.match(text):
            return NOTHING
        previous, result = self._term(tidy(before[-2])), self._term(tidy(last))
        restated = (before[-1] == "≈" or last.endswith("%")) and previous.firm
        return previous if restated or (len(before) == 2 and previous.firm and not result.firm) else result

    def _term(self, text: str) -> Reading:
        if not (found := self.pattern.match(text)) or (value := self._normalised(found)) is None:
            return NOTHING
        tail = _COUNTED_AGAINST.sub(" counted", text[found.end() :])
        if not tail or (_WORDS.fullmatch(tail) and not _CHANGES_THE_VALUE.search(tail)):
            return Reading(value, plain=not tail, leads=True)
        return HEDGE if _ANOTHER_VALUE.match(tail) else NOTHING


_DECIMAL = r"(?:[1-9]\d{0,2}(?:,\d{3})++(?!\d)|\d++|(?=\.\d))(?:\.\d++)?+(?:e[-+]?\d{1,2}(?!\d))?+"


@dataclass(frozen=True)
class NumberReader(_Quantity):
    """An exact value. It is written as a fraction if `as_fraction`, and otherwise as a decimal where one is exact."""

    as_fraction: bool
    pattern = re.compile(
        r"[$€£]?(?P<sign>[-+] ?|minus |negative )?[$€£]? ?(?P<bracket>\( ?(?![-\d.]++\) ?/))?"
        rf"(?:(?P<word>{_WORD})\b(?!-| of\b)|(?:(?P<whole>\d++) (?:and )?(?=\d++ ?/ ?\d))?"
        rf"(?P<over>(?:(?<=[ (])-)?{_DECIMAL}|\(-?{_DECIMAL}\))(?: ?/ ?(?P<under>-?{_DECIMAL}|\(-?{_DECIMAL}\)))?)"
        r"(?(bracket) ?\))",
        re.IGNORECASE | re.ASCII,
    )

    def _normalised(self, found: re.Match[str]) -> str | None:
        if len(found[0]) > 60:
            return None
        if found["word"]:
            value = Fraction(_NUMBER_WORDS.index(found["word"].lower()))
        else:
            over, under = (
                Fraction(part.strip("()").replace(",", "")) for part in (found["over"], found["under"] or "1")
            )
            if not under or (found["whole"] and over >= under):
                return None
            value = int(found["whole"] or 0) + over / under
        if found["sign"] and found["sign"][0] != "+":
            value = -value
        if value.denominator == 1 or self.as_fraction:
            return str(value)
        return repr(float(value)) if Fraction(repr(float(value))) == value else str(value)


@dataclass(frozen=True)
class TimeReader(_Quantity):
    """A time of day. On a `dial`, a.m. and p.m. say nothing; elsewhere they give the hour of the 24."""

    dial: bool
    pattern = re.compile(
        r"(\d\d?)(?::(\d\d)(?::(\d\d))?(?!:?\d)| o'clock|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b\.?)?", re.IGNORECASE
    )

    def _normalised(self, found: re.Match[str]) -> str:
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if found[4] and not self.dial and hour <= 12:
            hour = hour % 12 + (12 if found[4] in "pP" else 0)
        return f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")


class LetterKey(AnswerKey):
    def __init__(self, truth: str, choices: Sequence[str]) -> None:
        super().__init__(LetterReader(tuple(choices or LETTERS)), truth)
        if self.expected not in (choices or LETTERS):
            raise ValueError(f"its answer {truth!r} is not among its choices")


class NumberKey(AnswerKey):
    def __init__(self, truth: str, as_fraction: bool) -> None:
        super().__init__(NumberReader(as_fraction), truth)


class NearNumberKey(NumberKey):
    """Any value within the tolerance, ends included. Decimals are compared exactly."""

    def __init__(self, truth: str, tolerance: str) -> None:
        super().__init__(truth, as_fraction=False)
        stated = self.reader.read(tolerance)
        if not stated.plain or stated.value is None or Fraction(stated.value) <= 0:
            raise ValueError(f"its tolerance {tolerance!r:.40} is not a positive number written as text")
        self.tolerance = Fraction(stated.value)

    def support(self, votes: Mapping[str, int]) -> Mapping[str, int]:
        """Values agree if they are within the tolerance of each other."""
        values = {answer: Fraction(answer) for answer in votes}
        return {
            answer: sum(votes[other] for other in votes if abs(values[other] - value) <= self.tolerance)
            for answer, value in values.items()
        }

    def accepts(self, reading: Reading) -> bool:
        """Whether a reading is near enough."""
        if not reading.firm or reading.value is None:
            return False
        return abs(Fraction(reading.value) - Fraction(self.expected)) <= self.tolerance


class TimeKey(AnswerKey):
    def __init__(self, truth: str, dial: bool = False) -> None:
        super().__init__(TimeReader(dial), truth)
